#pragma once

#include <cstdint>
#include <string_view>

/// The Adler-32 checksum of `bytes`.
std::uint32_t adler32(std::string_view bytes);
