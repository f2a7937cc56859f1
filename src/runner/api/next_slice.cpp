#include "twintick/state.h"

#define TWINTICK_QUOTE(text) #text
#define TWINTICK_SYMBOL(prefix, name) TWINTICK_QUOTE(prefix) name

namespace twintick {

// Defined under another name, since the declaration's `const` holds only for the benchmark's
// memory. Never inlined, for the same reason: link-time optimisation must not look inside.
[[gnu::noinline, gnu::used]] std::uint64_t call_next_slice(State* state) noexcept
    __asm__(TWINTICK_SYMBOL(__USER_LABEL_PREFIX__, "twintick_next_slice"));

std::uint64_t call_next_slice(State* state) noexcept {
  return state->next_slice();
}

}  // namespace twintick
