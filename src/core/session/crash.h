#pragma once

#include <cstdint>
#include <string>

namespace twintick::session {

/// What a host saw of the end of a measuring process.
struct Crash {
  enum class Cause {
    Told,                 ///< The process gave its own account, as `Outcome::message`.
    Signal,               ///< `detail` is its name, such as "SIGSEGV".
    Exit,                 ///< With `status`.
    NotStarted,           ///< `detail` is the system's reason.
    ChannelMisused,       ///< What came on the channel was no message.
    StackOverflow,        ///< Of a module's stack in its memory.
    EngineStackOverflow,  ///< Of the stack that the engine runs it on.
    MainReturned,         ///< Before its hello or a reply.
    NothingToResume,      ///< The event loop ran dry while a call was waiting.
    CppException,
    DataChanged,  ///< It wrote to the original of the `--data` file that `detail` names.
    // With these, `detail` is what the engine or the browser said.
    Trap,
    Abort,
    ScriptError,
    WorkerFailed,
    BrowserFailed,
    // With `memory_mib`, its cap.
    OutOfMemory,
    FilesTooLarge,
    NoThread,  ///< A module could not start one.
    // Of a program that is timed as a whole.
    MainUnseen,     ///< It ended well, and was not seen to enter `main`, or not to leave it.
    NoTimes,        ///< `--times` matches nothing; `detail` is the start of its output.
    BadTime,        ///< `detail` is a match of `--times` that holds no time.
    TooMuchOutput,  ///< For `--times`; `detail` is the limit.
  };

  Cause cause = Cause::Told;
  std::string detail;
  std::int32_t status = 0;
  /// The end of what it printed since its last message.
  std::string last_output;
  std::uint32_t memory_mib = 0;
};

/// `greeted`: whether the process had said hello. Empty for `Told`.
std::string describe(const Crash& crash, bool greeted);
/// The same for a program that is timed as a whole, with the end of its standard error. `told` is
/// the process's own account, if it gave one.
std::string describe_invocation(const Crash& crash, const std::string& told);

}  // namespace twintick::session
