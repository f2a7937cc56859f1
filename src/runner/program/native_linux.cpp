// The probe: a library that shell/targets/native-program.js preloads into a program. It comes
// between the C library and `main`, so the program itself is just as its build has linked it.

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <ctime>

#include "model/protocol/agent_side.h"
#include "runner/entry/native.h"
#include "runner/entry/startup.h"
#include "runner/measure/tally.h"
#include "runner/platform/instruments.h"
#include "runner/platform/native/channel.h"
#include "runner/platform/native/memory_cap.h"
#include "runner/platform/native/stack_watch.h"
#include "runner/platform/native/system.h"

namespace twintick::program {
namespace {

using Main = int (*)(int, char**, char**);

/// What LD_PRELOAD would be without this library, whose file is the descriptor after the channel.
constexpr const char* preload_variable = "TWINTICK_PRELOAD";
/// Programs take the lowest descriptors, and some take them by number.
constexpr int least_own_descriptor = 100;
/// Output goes to a file, which an endless loop would have fill the disk.
constexpr rlim_t most_file_bytes = rlim_t{4} << 30U;
/// Less than starting a thread costs, and more than reading two CPU clocks can be off by.
constexpr double least_thread_ns = 10'000;

double read_ns(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) * 1e9 + static_cast<double>(time.tv_nsec);
}

bool has_had_helpers() {
  const double own_ns = read_ns(CLOCK_THREAD_CPUTIME_ID);
  const double others_ns = read_ns(CLOCK_PROCESS_CPUTIME_ID) - own_ns;
  rusage children{};
  getrusage(RUSAGE_CHILDREN, &children);
  return others_ns > least_thread_ns || children.ru_maxrss > 0;
}

measure::Instruments instruments_for(const model::Procedure& procedure) {
  measure::Instruments instruments;
  if (procedure.counters) {
    instruments = platform::make_instruments();
  } else if (auto meter = procedure.allocations ? platform::make_allocation_meter()
                          : procedure.profile   ? platform::make_profiler()
                                                : nullptr) {
    instruments.push_back(std::move(meter));
  }
  return instruments;
}

class Invocation {
 public:
  explicit Invocation(int channel) : channel_(channel) {}

  /// Greets the driver, and waits for its word. One that only lists the program gives none.
  void enter(double startup_ns) {
    channel_.send(protocol::write_hello(
        {.environment = {.engine = "native", .clock = "clock_gettime"}, .startup_ns = startup_ns}));
    const auto request = protocol::read_request(channel_.receive());
    if (!request) {
      _exit(0);
    }
    const model::Procedure& procedure = request->procedure;
    if (procedure.pin_cpu && procedure.calibration && procedure.calibration->one_thread &&
        platform::pin_thread(*procedure.pin_cpu)) {
      reply_.round.pinned_cpu = procedure.pin_cpu;
    }
    instruments_ = instruments_for(procedure);
    std::ranges::for_each(instruments_, &measure::Instrument::start);
    process_ = getpid();
    cpu_ns_ = read_ns(CLOCK_PROCESS_CPUTIME_ID);
    entered_ns_ = read_ns(CLOCK_MONOTONIC_RAW);
  }

  /// The first way out counts. A process that the program has forked takes none.
  void leave() {
    const double elapsed_ns = read_ns(CLOCK_MONOTONIC_RAW) - entered_ns_;
    const double cpu_ns = read_ns(CLOCK_PROCESS_CPUTIME_ID) - cpu_ns_;
    if (pid_t own = getpid(); !process_.compare_exchange_strong(own, 0)) {
      return;
    }
    std::for_each(instruments_.rbegin(), instruments_.rend(), [](auto& each) { each->stop(); });
    measure::Tally tally;
    for (const auto& instrument : instruments_) {
      instrument->end_batch(true);
      tally.add(instrument->id(), instrument->take_measurements(), 1);
    }
    reply_.round.peak_memory_bytes = platform::peak_resident_bytes();
    reply_.calibration.one_thread = !has_had_helpers();
    instruments_.clear();
    tally.write_to(reply_.round);
    reply_.round.samples = {{.iterations = 1, .elapsed_ns = elapsed_ns, .cpu_ns = cpu_ns}};
    reply_.done = true;
    channel_.send(protocol::write_reply(reply_));
  }

 private:
  platform::Channel channel_;
  measure::Instruments instruments_;
  protocol::Reply reply_;
  /// While `main` runs.
  std::atomic<pid_t> process_ = 0;
  double cpu_ns_ = 0;
  double entered_ns_ = 0;
};

constinit entry::Startup startup;
constinit Main program_main = nullptr;
/// Never destroyed, since the program may end from any thread.
constinit Invocation* invocation = nullptr;

void leave_main() {
  if (invocation != nullptr) {
    invocation->leave();
  }
}

int timed_main(int argc, char** argv, char** /*environment*/) {
  const int saved_errno = errno;
  invocation->enter(startup.ns());
  // For the ways out that the C library takes by itself, as err() does.
  std::atexit(leave_main);
  errno = saved_errno;
  const int status = program_main(argc, argv, environ);
  leave_main();
  return status;
}

/// Leaves the process as it would be without this library, and so the programs that it starts.
void take_over(int channel) {
  // Its libraries may have used these before the restart.
  if (const char* const restarted = std::getenv(entry::restart_variable);
      restarted != nullptr && *restarted == 0) {
    [[maybe_unused]] const int ignored = ftruncate(STDOUT_FILENO, 0);
    lseek(STDOUT_FILENO, 0, SEEK_SET);
    lseek(STDIN_FILENO, 0, SEEK_SET);
  }
  startup.note_loaded();
  const int own = fcntl(channel, F_DUPFD_CLOEXEC, least_own_descriptor);
  close(channel);
  close(channel + 1);
  if (const char* const others = std::getenv(preload_variable)) {
    setenv("LD_PRELOAD", others, 1);
  } else {
    unsetenv("LD_PRELOAD");
  }
  if (const char* const mib = std::getenv(entry::memory_variable)) {
    platform::cap_memory(static_cast<std::uint32_t>(std::strtoul(mib, nullptr, 10)));
  }
  for (const char* name : {preload_variable, entry::channel_variable, entry::memory_variable}) {
    unsetenv(name);
  }
  if (rlimit limit{}; getrlimit(RLIMIT_FSIZE, &limit) == 0) {
    limit.rlim_cur = std::min(limit.rlim_cur, most_file_bytes);
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  platform::confine_to_driver();
  platform::report_exhaustion_to(own);
  invocation = new Invocation(own);
  startup.resume();
}

template <typename Function>
Function* next(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

[[noreturn]] void leave_by(const char* name, int status) {
  leave_main();
  next<void(int)>(name)(status);
  __builtin_unreachable();
}

}  // namespace
}  // namespace twintick::program

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

/// This runs the program's static initialisers, and then its `main`.
int __libc_start_main(twintick::program::Main main, int argc, char** argv, void* initialise,
                      void* finish, void* finish_loader, void* stack_end) {
  namespace program = twintick::program;
  const auto start = program::next<decltype(__libc_start_main)>("__libc_start_main");
  if (const char* const channel = std::getenv(twintick::entry::channel_variable)) {
    program::take_over(static_cast<int>(std::strtol(channel, nullptr, 10)));
    program::program_main = main;
    main = program::timed_main;
  }
  return start(main, argc, argv, initialise, finish, finish_loader, stack_end);
}

void exit(int status) noexcept {
  twintick::program::leave_by("exit", status);
}

void quick_exit(int status) noexcept {
  twintick::program::leave_by("quick_exit", status);
}

void _Exit(int status) noexcept {
  twintick::program::leave_by("_Exit", status);
}

void _exit(int status) {
  twintick::program::leave_by("_exit", status);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
