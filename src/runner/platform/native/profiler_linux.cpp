// A timer's signal needs no permission and no PMU, and the unwinder of exceptions needs no frame
// pointers, so the code that is sampled is the code that was timed.

#include <dlfcn.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <unwind.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csetjmp>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <map>
#include <utility>

#include "model/json_text.h"
#include "runner/platform/native/slots.h"
#include "runner/platform/native/system.h"

// glibc before 2.37 has only the member behind this name.
#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid  // NOLINT(readability-identifier-naming)
#endif

namespace twintick::platform {
namespace {

/// On the wall clock, which is what is timed. A CPU clock's timer fires only at the kernel's ticks.
constexpr long mean_interval_ns = 400'000;
constexpr std::size_t most_depth = 128;
constexpr std::size_t most_frames = std::size_t{1} << 19U;

struct StackFrame {
  /// Within the instruction that was interrupted, or within a call. 0 ends a stack.
  std::uintptr_t address;
  std::uintptr_t function;
};

/// What the signal handlers share with the profiler.
struct Recording {
  std::array<StackFrame, most_frames> frames;
  std::array<char, 1U << 17U> handler_stack;
  std::size_t count;
  std::size_t stack_start;
  std::atomic<bool> timed;
  timer_t timer;
  std::uint32_t random;
  sigjmp_buf escape;
  struct sigaction fault_action;
};

/// It is never freed, since a signal may be under way.
Recording* recording = nullptr;
thread_local volatile std::sig_atomic_t unwinding = 0;

/// The intervals vary, so that they cannot fall in step with a loop.
void set_timer() {
  recording->random = recording->random * 1664525U + 1013904223U;
  itimerspec once{};
  once.it_value.tv_nsec = mean_interval_ns / 2 + (recording->random >> 8U) % mean_interval_ns;
  timer_settime(recording->timer, 0, &once, nullptr);
}

/// The handler's own frames come first; the interrupted one is marked.
_Unwind_Reason_Code add_frame(_Unwind_Context* context, void* /*unused*/) {
  int interrupted = 0;
  const std::uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
  const std::size_t depth = recording->count - recording->stack_start;
  if (address > 1 && (depth > 0 || interrupted != 0)) {
    recording->frames[recording->count++] = {interrupted != 0 ? address : address - 1,
                                             _Unwind_GetRegionStart(context)};
  }
  return depth + 1 < most_depth ? _URC_NO_REASON : _URC_END_OF_STACK;
}

void on_timer(int /*signal*/) {
  const int saved_errno = errno;
  if (recording->timed && recording->count + most_depth < most_frames) {
    recording->stack_start = recording->count;
    if (sigsetjmp(recording->escape, 1) == 0) {
      unwinding = 1;
      _Unwind_Backtrace(add_frame, nullptr);
    }
    unwinding = 0;
    recording->frames[recording->count++] = {};
  }
  set_timer();
  errno = saved_errno;
}

/// Code that switches stacks can lead the unwinder astray. The frames so far then stand. Any other
/// fault happens again, and takes its usual course.
void on_unwinding_fault(int signal) {
  if (unwinding != 0) {
    siglongjmp(recording->escape, 1);
  }
  sigaction(signal, &recording->fault_action, nullptr);
}

void install_handler(int signal, void (*handler)(int), struct sigaction* previous) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART | SA_ONSTACK;
  sigaction(signal, &action, previous);
}

/// The C library picks among unnamed versions of `memcpy` or `sin`; the slot that leads to one
/// names it.
std::string exported_name(std::uintptr_t function, const Dl_info& nearest,
                          const std::vector<Slot>& slots) {
  for (const Slot& slot : slots) {
    if (reinterpret_cast<std::uintptr_t>(*slot.place) == function) {
      return std::string(slot.name);
    }
  }
  return nearest.dli_sname == nullptr ? "" : nearest.dli_sname;
}

/// Where the file that has this address is loaded; null if there is none.
const void* base_of(std::uintptr_t address) {
  Dl_info found{};
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return dladdr(reinterpret_cast<void*>(address), &found) != 0 ? found.dli_fbase : nullptr;
}

/// A whole program has the profiler in a library, which calls its `main`.
bool is_in_probe(std::uintptr_t address) {
  static const void* const own = base_of(reinterpret_cast<std::uintptr_t>(&on_timer));
  return own != base_of(getauxval(AT_ENTRY)) && own == base_of(address);
}

model::JsonObject place_json(StackFrame frame, const std::vector<Slot>& slots) {
  Dl_info nearest{};
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const bool loaded = dladdr(reinterpret_cast<void*>(frame.address), &nearest) != 0;
  const auto* const header = static_cast<const ElfW(Ehdr)*>(nearest.dli_fbase);
  const bool moved = loaded && header->e_type == ET_DYN;
  const bool in_program = !loaded || nearest.dli_fbase == base_of(getauxval(AT_ENTRY));
  return model::JsonObject()
      .add("file", in_program ? own_executable() : nearest.dli_fname)
      .add("address", frame.address - (moved ? reinterpret_cast<std::uintptr_t>(header) : 0))
      .add("name", in_program ? "" : exported_name(frame.function, nearest, slots));
}

std::string recording_json(std::size_t count) {
  const std::vector<Slot> slots = all_slots();
  std::map<std::uintptr_t, std::size_t> positions;
  model::JsonArray places;
  model::JsonArray stacks;
  model::JsonArray stack;
  bool above_main = false;
  for (std::size_t index = 0; index < count; ++index) {
    const StackFrame frame = recording->frames[index];
    if (frame.address == 0) {
      stacks.add(std::exchange(stack, model::JsonArray()));
      above_main = false;
      continue;
    }
    above_main = above_main || (!positions.contains(frame.address) && is_in_probe(frame.address));
    if (above_main) {
      continue;
    }
    const auto [entry, added] = positions.emplace(frame.address, positions.size());
    if (added) {
      places.add(place_json(frame, slots));
    }
    stack.add(entry->second);
  }
  return model::JsonObject().add("places", places).add("stacks", stacks).encoded();
}

class Profiler final : public measure::Instrument {
 public:
  explicit Profiler(std::FILE* file) : file_(file) {
    // A fiber's own stack may be too small for the unwinder.
    stack_t stack{};
    stack.ss_sp = recording->handler_stack.data();
    stack.ss_size = recording->handler_stack.size();
    sigaltstack(&stack, nullptr);
    // The unwinder's first call sets it up, which a handler must not do.
    _Unwind_Backtrace([](_Unwind_Context*, void*) { return _URC_END_OF_STACK; }, nullptr);
    install_handler(SIGSEGV, on_unwinding_fault, &recording->fault_action);
    install_handler(SIGPROF, on_timer, nullptr);
    set_timer();
  }
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;

  ~Profiler() override {
    timer_delete(recording->timer);
    sigaction(SIGSEGV, &recording->fault_action, nullptr);
    std::fputs(recording_json(kept_).c_str(), file_);
    std::fclose(file_);
  }

  [[nodiscard]] std::string id() const override { return "profiler"; }
  void start() override { recording->timed = true; }
  void stop() override { recording->timed = false; }
  void end_batch(bool is_sample) override {
    kept_ = is_sample ? recording->count : kept_;
    recording->count = kept_;
  }
  std::map<std::string, measure::Reading> take_measurements() override { return {}; }

 private:
  std::FILE* file_;
  std::size_t kept_ = 0;
};

}  // namespace

std::unique_ptr<measure::Instrument> make_profiler() {
  const char* const path = std::getenv("TWINTICK_PROFILE");
  recording = static_cast<Recording*>(std::calloc(1, sizeof(Recording)));
  sigevent event{};
  event.sigev_notify = SIGEV_THREAD_ID;
  event.sigev_signo = SIGPROF;
  event.sigev_notify_thread_id = static_cast<pid_t>(syscall(SYS_gettid));
  if (path == nullptr || recording == nullptr ||
      timer_create(CLOCK_MONOTONIC, &event, &recording->timer) != 0) {
    return nullptr;
  }
  std::FILE* const file = std::fopen(path, "we");
  return file == nullptr ? nullptr : std::make_unique<Profiler>(file);
}

}  // namespace twintick::platform
