#include "standalone/standalone.h"

#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <random>
#include <string_view>
#include <utility>

#include "core/phases/phases.h"
#include "core/report/text/unicode.h"
#include "core/session/load.h"
#include "model/results_fields.h"
#include "runner/platform/build_identity.h"
#include "runner/platform/native/memory_cap.h"
#include "runner/platform/native/native_machine.h"
#include "runner/platform/native/read_file.h"
#include "runner/platform/native/system.h"
#include "standalone/child.h"
#include "standalone/status_line.h"
#include "standalone/streams.h"
#include "text/format.h"

namespace twintick::standalone {
namespace {

using session::Action;
using session::Outcome;

volatile std::sig_atomic_t interrupted = 0;

void on_interrupt(int /*signal*/) {
  interrupted = 1;
  constexpr std::string_view text = "\nStopping after this sample; Ctrl-C again quits at once.\n";
  [[maybe_unused]] const auto ignored = write(STDERR_FILENO, text.data(), text.size());
}

void stop_gently_on_interrupt() {
  struct sigaction action {};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESETHAND | SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
}

std::string timestamp() {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &parts));
  return text.data();
}

double cpu_seconds(int who) {
  rusage usage{};
  getrusage(who, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

std::optional<session::LoadReading> read_load() {
  const std::optional<double> busy = platform::busy_seconds();
  if (!busy) {
    return std::nullopt;
  }
  const std::chrono::duration<double> now = std::chrono::steady_clock::now().time_since_epoch();
  return {{.wall_seconds = now.count(),
           .busy_seconds = *busy,
           .own_seconds = cpu_seconds(RUSAGE_SELF) + cpu_seconds(RUSAGE_CHILDREN),
           .processors = static_cast<std::uint32_t>(sysconf(_SC_NPROCESSORS_ONLN))}};
}

/// That of the bundle which this program is in, if it is in one.
std::optional<model::Provenance> own_provenance() {
  const std::filesystem::path program = platform::own_executable();
  const std::string manifest = platform::read_file(program.parent_path() / "twintick.json");
  std::optional<model::Provenance> provenance;
  if (!manifest.empty()) {
    const model::Document document(manifest);
    model::MemberReader{model::Field(document)}("provenance", provenance);
  }
  return provenance;
}

session::Setup setup_for(const options::Invocation& invocation) {
  session::Setup setup;
  setup.plan = invocation.plan;
  setup.columns = {{"native", {{platform::suite_name(), {"native"}}}}};
  setup.columns[0].provenance = own_provenance();
  setup.seed = std::random_device()();
  setup.generator = options::generator();
  setup.created = timestamp();
  setup.free_bytes = platform::free_memory_bytes();
  return setup;
}

/// Performs a session's actions.
class Host {
 public:
  explicit Host(const options::Invocation& invocation)
      : clock_(invocation.clock), machine_(clock_), agent_(machine_, api::rows()) {}

  Outcome perform(const Action& action) {
    Outcome outcome;
    if (action.kind == Action::Kind::Close) {
      child_.reset();
    } else if (action.round > 0U) {
      if (action.kind == Action::Kind::Launch) {
        child_.emplace(clock_, action.memory_mib);
      }
      outcome = child_->perform(action);
    } else if (action.kind == Action::Kind::Launch) {
      platform::cap_memory(action.memory_mib.value_or(0));
      outcome.hello = action.round ? agent_.hello() : listing();
    } else {
      outcome.reply = platform::answer(agent_, action.request);
    }
    return outcome;
  }

 private:
  /// `main` will come here again for a later pass. Rows of earlier ones are listed only so that
  /// those of this one get the names that they have under a driver.
  protocol::Hello listing() {
    static std::vector<protocol::Listed> earlier;
    protocol::Hello hello = agent_.hello();
    if (std::exchange(hello.may_have_passes, false)) {
      hello.benchmarks.insert(hello.benchmarks.begin(), earlier.begin(), earlier.end());
      earlier = hello.benchmarks;
      for (protocol::Listed& listed : earlier) {
        listed.hidden = true;
      }
    }
    return hello;
  }

  std::string clock_;
  platform::NativeMachine machine_;
  measure::Agent agent_;
  std::optional<Child> child_;
};

}  // namespace

Measured measure_standalone(const options::Invocation& invocation) {
  const auto first_load = read_load();
  const session::Setup setup = setup_for(invocation);
  session::Session session(setup, phases::phases_for(setup));
  Host host(invocation);
  StatusLine status;
  const bool classic = invocation.command == options::Invocation::Command::Classic;
  if (classic) {
    print(invocation.text);
  } else {
    stop_gently_on_interrupt();
  }
  if (invocation.ticker) {
    status.tick();
  }
  while (interrupted == 0) {
    const Action action = session.next();
    if (action.kind == Action::Kind::Done) {
      break;
    }
    if (!classic && action.kind == Action::Kind::Request && action.round) {
      status.show(
          text::format("{:3.0f}% {}", 100 * action.progress, report::printable(action.activity)));
    }
    session.accept(host.perform(action));
  }
  Measured measured{session.results(), session.selected()};
  if (const auto last_load = read_load(); first_load && last_load) {
    measured.results.targets.front().environment.other_load =
        session::other_load({{*first_load, *last_load}});
  }
  return measured;
}

}  // namespace twintick::standalone
