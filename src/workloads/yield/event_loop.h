#pragma once

#include <twintick/twintick.h>

namespace twintick::workloads::yield {

/// How to ask JavaScript for the next turn.
enum class Turn { Microtask, MessageChannel, SetTimeout, SchedulerYield, SetImmediate };

/// One iteration: C++ returns to JavaScript, which asks for a turn and in it calls C++ again.
void yield_to_event_loop(State& state, Turn turn);

}  // namespace twintick::workloads::yield
