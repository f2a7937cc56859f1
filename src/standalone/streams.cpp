#include "standalone/streams.h"

#include <sys/ioctl.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "model/input_error.h"
#include "runner/entry/process.h"
#include "text/format.h"

namespace twintick::standalone {

void print(const std::string& text) {
  std::fflush(stdout);
  std::FILE* const real_output = entry::real_output();
  if (real_output == nullptr) {
    throw model::InputError("standard output: cannot write it: it is not open for writing");
  }
  if (std::fwrite(text.data(), 1, text.size(), real_output) < text.size() ||
      std::fflush(real_output) != 0) {
    throw model::InputError(
        text::format("standard output: cannot write it: {}", std::strerror(errno)));
  }
}

options::Screen screen() {
  const auto variable = [](const char* name) {
    const char* const value = std::getenv(name);
    return value == nullptr ? "" : value;
  };
  std::FILE* const output = entry::real_output();
  winsize size{};
  const bool is_terminal = output != nullptr && ioctl(fileno(output), TIOCGWINSZ, &size) == 0;
  return {is_terminal, size.ws_col, variable("NO_COLOR"), variable("TERM"), variable("COLUMNS")};
}

void tell(const std::string& text) {
  std::fputs(text.c_str(), stderr);
}

std::filesystem::path as_launched(const std::string& path) {
  return std::filesystem::path(entry::launch_folder()) / path;
}

}  // namespace twintick::standalone
