#pragma once

#include <optional>
#include <string>

// The JavaScript that hosts a measuring module: `Module.host`, from portable/suite-module.js.

namespace twintick::platform::host {

/// The next request. It blocks only in a suite with its own `main`. Empty at the end.
std::optional<std::string> receive();
void send(const std::string& line);
/// Sends a reply, and blocks for the next request. Empty at the end.
std::optional<std::string> exchange(const std::string& line);

/// Runs the export `twintick_continue` as soon as the present JavaScript task is over.
void continue_soon();

/// Ends the module, if this is its main thread. Left to go on, std::async would run its task in
/// place, and the figure would be of other code.
void refuse_thread();

/// A timed span starts or ends; or a batch has ended, and the spans since the last one count or
/// not.
enum class Mark { Edge, Keep, Drop };
void mark(Mark kind);

/// CPU time of the engine's other threads, where the host can tell.
double background_ns();

}  // namespace twintick::platform::host
