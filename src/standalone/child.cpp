#include "standalone/child.h"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <utility>
#include <vector>

#include "model/input_error.h"
#include "model/protocol/message_fields.h"
#include "runner/entry/native.h"
#include "runner/platform/native/system.h"
#include "text/format.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every libc declares it.

namespace twintick::standalone {
namespace {

using Cause = session::Crash::Cause;

/// The numbers differ between systems, and no call that they share gives the names.
std::string signal_name(int signal) {
  constexpr auto names = std::to_array<std::pair<int, const char*>>({{SIGSEGV, "SIGSEGV"},
                                                                     {SIGBUS, "SIGBUS"},
                                                                     {SIGABRT, "SIGABRT"},
                                                                     {SIGFPE, "SIGFPE"},
                                                                     {SIGILL, "SIGILL"},
                                                                     {SIGTRAP, "SIGTRAP"},
                                                                     {SIGKILL, "SIGKILL"},
                                                                     {SIGTERM, "SIGTERM"}});
  const auto found = std::ranges::find(names, signal, &std::pair<int, const char*>::first);
  return found != names.end() ? found->second : strsignal(signal);
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size());
  for (std::string& text : texts) {
    pointers.push_back(text.data());
  }
  return pointers;
}

/// Zero, or why not. The child gets a process group of its own, so that Ctrl-C reaches the parent
/// alone.
int spawn(pid_t& pid, std::vector<std::string> variables) {
  std::vector<std::string> arguments = platform::own_arguments();
  std::vector<char*> argv = pointers_to(arguments);
  argv.push_back(nullptr);
  std::vector<char*> environment = pointers_to(variables);
  for (char** inherited = environ; *inherited != nullptr; ++inherited) {
    environment.push_back(*inherited);
  }
  environment.push_back(nullptr);

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error = posix_spawn(&pid, platform::own_executable().c_str(), nullptr, &attributes,
                                argv.data(), environment.data());
  posix_spawnattr_destroy(&attributes);
  return error;
}

}  // namespace

Child::Child(const std::string& clock, std::optional<std::uint32_t> memory_mib) {
  std::array<int, 2> ends{};
  int error = socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0 ? 0 : errno;
  if (error == 0) {
    channel_.emplace(ends[0]);
    error = spawn(pid_, {text::format("{}={}", entry::channel_variable, ends[1]),
                         text::format("{}={}", entry::clock_variable, clock),
                         text::format("{}={}", entry::memory_variable, memory_mib.value_or(0))});
    close(ends[1]);
  }
  if (error != 0) {
    throw model::InputError(
        text::format("cannot start a process for the next round: {}", std::strerror(error)));
  }
}

Child::~Child() {
  reap();
}

session::Crash Child::reap() {
  channel_.reset();
  int status = 0;
  const pid_t pid = std::exchange(pid_, 0);
  while (pid != 0 && waitpid(pid, &status, 0) < 0 && errno == EINTR) {
  }
  if (WIFSIGNALED(status)) {
    return {.cause = Cause::Signal, .detail = signal_name(WTERMSIG(status))};
  }
  return {.cause = Cause::Exit, .status = WEXITSTATUS(status)};
}

session::Outcome Child::perform(const session::Action& action) {
  const bool is_request = action.kind == session::Action::Kind::Request;
  if (is_request) {
    channel_->send(model::to_text(action.request));
  }
  const auto line = channel_->receive();
  if (!line) {
    return {.kind = session::Outcome::Kind::Crashed, .crash = reap()};
  }
  session::Outcome outcome;
  try {
    const model::Document document(*line);
    const model::Field message(document);
    if (const auto crash = message.find("crash")) {
      throw model::InputError(crash->text());
    }
    if (is_request) {
      model::decode(message, outcome.reply);
    } else {
      model::decode(message, outcome.hello);
    }
  } catch (const model::InputError& crash) {
    outcome.kind = session::Outcome::Kind::Crashed;
    outcome.message = crash.what();
  }
  return outcome;
}

}  // namespace twintick::standalone
