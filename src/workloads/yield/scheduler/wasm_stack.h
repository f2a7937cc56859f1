#pragma once

#include <emscripten/stack.h>

#include <cstddef>
#include <cstdint>
#include <span>

// NOLINTNEXTLINE(bugprone-reserved-identifier): Emscripten's name; it has no header.
extern "C" void _emscripten_stack_restore(std::uintptr_t pointer);

namespace twintick::workloads::yield::scheduler {

/// The part of a wasm context's stack that lies in linear memory: the locals whose address is
/// taken. Neither Asyncify nor JSPI switches it. These functions must have no frames of their own.
struct WasmStack {
  std::uintptr_t base = 0;
  std::uintptr_t end = 0;
  std::uintptr_t pointer = 0;

  static WasmStack empty_in(std::span<std::byte> memory) {
    const auto end = reinterpret_cast<std::uintptr_t>(memory.data());
    const std::uintptr_t base = (end + memory.size()) / 16 * 16;
    return {base, end, base};
  }

  [[gnu::always_inline]] static WasmStack current() {
    return {emscripten_stack_get_base(), emscripten_stack_get_end(),
            emscripten_stack_get_current()};
  }

  [[gnu::always_inline]] void make_current() const {
    emscripten_stack_set_limits(reinterpret_cast<void*>(base), reinterpret_cast<void*>(end));
    _emscripten_stack_restore(pointer);
  }
};

}  // namespace twintick::workloads::yield::scheduler
