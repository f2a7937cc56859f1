#pragma once

#include <twintick/twintick.h>

#include <string>

namespace twintick::workloads::yield {

/// How to ask JavaScript for the next turn.
enum class Turn { Microtask, MessageChannel, SetTimeout, SchedulerYield, SetImmediate };

/// Why this engine cannot be asked in that way; empty if it can.
std::string why_no_turn(Turn turn);

/// One iteration: C++ returns to JavaScript, which asks for a turn and in it calls C++ again.
void yield_to_event_loop(State& state, Turn turn);

}  // namespace twintick::workloads::yield
