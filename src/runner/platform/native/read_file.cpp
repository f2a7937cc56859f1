#include "runner/platform/native/read_file.h"

#include <array>
#include <cstdio>

namespace twintick::platform {

std::string read_file(const std::string& path) {
  std::string bytes;
  if (std::FILE* const file = std::fopen(path.c_str(), "r")) {
    std::array<char, 4096> block{};
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file)) {
      bytes.append(block.data(), count);
    }
    std::fclose(file);
  }
  return bytes;
}

}  // namespace twintick::platform
