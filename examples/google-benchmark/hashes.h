#pragma once

#include <cstdint>
#include <string_view>

/// The 64-bit FNV-1a hash, which takes a byte at a time.
std::uint64_t fnv1a(std::string_view bytes);

/// A hash that takes eight bytes at a time, and folds each 128-bit product in half.
std::uint64_t fold(std::string_view bytes);
