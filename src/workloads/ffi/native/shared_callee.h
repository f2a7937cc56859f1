#pragma once

#include <cstdint>

/// `accumulate`, in a shared library and with an accumulator of its own.
extern "C" [[gnu::visibility("default")]] std::uint32_t twintick_shared_accumulate(std::uint32_t a,
                                                                                   std::uint32_t b,
                                                                                   std::uint32_t c);
