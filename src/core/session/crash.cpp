#include "core/session/crash.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "model/memory.h"
#include "text/format.h"

namespace twintick::session {
namespace {

struct SignalMeaning {
  std::string_view signal;
  std::string_view meaning;
};

constexpr auto signal_meanings = std::to_array<SignalMeaning>({
    {"SIGSEGV", "segmentation fault"},
    {"SIGBUS", "bus error"},
    {"SIGABRT", "aborted"},
    {"SIGFPE", "arithmetic fault, such as a division by zero"},
    {"SIGILL", "illegal instruction or trap"},
    {"SIGTRAP", "trap"},
    {"SIGXFSZ", "it wrote more than a file may hold, which for a program is 4 GiB"},
    {"SIGKILL", "killed, most likely for running out of memory"},
});

std::string describe_signal(const std::string& name) {
  const auto found = std::ranges::find(signal_meanings, name, &SignalMeaning::signal);
  return text::format("{} ({})", found == signal_meanings.end() ? "killed" : found->meaning, name);
}

std::string with_detail(const std::string& words, std::string_view detail) {
  return detail.empty() ? words : text::format("{}: {}", words, detail);
}

std::string_view last_line_of(std::string_view output) {
  constexpr std::string_view blank = " \t\r\n";
  output = output.substr(0, output.find_last_not_of(blank) + 1);
  output.remove_prefix(output.rfind('\n') + 1);
  return output.substr(std::min(output.find_first_not_of(blank), output.size()));
}

/// Its lines that are not blank, on one.
std::string on_one_line(std::string_view output) {
  std::string text;
  while (!output.empty()) {
    const std::size_t end = std::min(output.find_first_of("\r\n"), output.size());
    if (const std::string_view line = last_line_of(output.substr(0, end)); !line.empty()) {
      text += text::format("{}{}", text.empty() ? "" : " | ", line);
    }
    output.remove_prefix(std::min(end + 1, output.size()));
  }
  return text;
}

}  // namespace

std::string describe(const Crash& crash, bool greeted) {
  using Cause = Crash::Cause;
  // A failed assertion or start says why just before the end. Other output is only chatter.
  const std::string_view last_words =
      !greeted || crash.detail == "SIGABRT" ? last_line_of(crash.last_output) : "";
  switch (crash.cause) {
    case Cause::Told:
      break;
    case Cause::Signal:
      return with_detail(describe_signal(crash.detail), last_words);
    case Cause::Exit:
      return with_detail(greeted ? text::format("called exit({})", crash.status)
                                 : text::format("exited with status {}", crash.status),
                         last_words);
    case Cause::NotStarted:
      return with_detail("cannot be started", crash.detail);
    case Cause::ChannelMisused:
      return "it wrote to descriptor 3, which is the driver's channel";
    case Cause::StackOverflow:
      return "stack overflow";
    case Cause::EngineStackOverflow:
      return "stack overflow (the engine's stack)";
    case Cause::MainReturned:
      return "main returned without running the benchmarks";
    case Cause::NothingToResume:
      return "it deferred its end, but nothing is left to end it";
    case Cause::CppException:
      return "uncaught C++ exception";
    case Cause::DataChanged:
      return text::format(
          "it changed {}, so later processes would not start from the original; give --data a "
          "relative path, and open the file by that",
          crash.detail);
    case Cause::OutOfMemory:
      return "out of memory; " + model::memory_cap_remedy(crash.memory_mib);
    case Cause::FilesTooLarge:
      return "out of memory, where wasm keeps the files that it writes; " +
             model::memory_cap_remedy(crash.memory_mib);
    case Cause::NoThread:
      return "a thread could not be started; under wasm, threads need --threads, and more than 8 "
             "need own_threads(N) on the benchmark";
    case Cause::MainUnseen:
      return "its main could not be timed; it must be linked dynamically, and neither replace "
             "itself nor close descriptors that it has not opened";
    case Cause::NoTimes:
      return crash.detail.empty()
                 ? "--times matches nothing, since it has printed nothing"
                 : "--times matches nothing in its output: " + on_one_line(crash.detail);
    case Cause::BadTime:
      return text::format("--times has matched '{}', which is no time in ns, us, ms or s",
                          on_one_line(crash.detail));
    case Cause::TooMuchOutput:
      return text::format("--times reads at most {}; have it print less", crash.detail);
    case Cause::Trap:
      return with_detail("wasm trap", crash.detail);
    case Cause::Abort:
      return with_detail("aborted", crash.detail);
    case Cause::ScriptError:
      return with_detail("JavaScript error", crash.detail);
    case Cause::WorkerFailed:
      return with_detail("the Worker failed", crash.detail);
    case Cause::BrowserFailed:
      return with_detail("the browser or its tab failed", crash.detail);
  }
  return {};
}

std::string describe_invocation(const Crash& crash, const std::string& told) {
  Crash silent = crash;
  silent.last_output.clear();
  return with_detail(told.empty() ? describe(silent, false) : told, on_one_line(crash.last_output));
}

}  // namespace twintick::session
