// What portable/program/module.js asks of a program's module. That times `main` from outside.

#include <emscripten.h>
#include <emscripten/heap.h>

#include <cstdlib>

#include "runner/measure/allocation_count.h"

EM_JS_DEPS(twintick_program, "$twintickProgram");

using twintick::measure::AllocationCount;

extern "C" {

/// Counts from now on. False if the program has an allocator of its own.
EMSCRIPTEN_KEEPALIVE bool twintick_count_allocations() {
  AllocationCount::running = AllocationCount::sees(std::malloc, std::free);
  return AllocationCount::running;
}

EMSCRIPTEN_KEEPALIVE double twintick_allocations() {
  return static_cast<double>(AllocationCount::requests);
}

EMSCRIPTEN_KEEPALIVE double twintick_allocated_bytes() {
  return static_cast<double>(AllocationCount::bytes);
}

EMSCRIPTEN_KEEPALIVE double twintick_heap_top() {
  return static_cast<double>(*emscripten_get_sbrk_ptr());
}
}
