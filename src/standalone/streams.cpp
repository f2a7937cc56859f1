#include "standalone/streams.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>

#include "model/input_error.h"
#include "runner/platform/native/system.h"
#include "standalone/messages.h"
#include "text/format.h"

namespace twintick::app {
namespace {

std::FILE* real_output = nullptr;

const std::filesystem::path& launch_folder() {
  static const std::filesystem::path folder = [] {
    std::error_code ignored;
    return std::filesystem::current_path(ignored);
  }();
  return folder;
}

// The lowest priority that a program may use: before the static initialisers of benchmarks.
[[gnu::constructor(101)]] void prepare_process() {
  // Descriptor 3 stays free for the driver's channel.
  real_output = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 10), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);

  launch_folder();
  const std::filesystem::path bundle = platform::own_executable().parent_path();
  if (const std::string data = data_folder_in(bundle / "twintick.json"); !data.empty()) {
    std::error_code ignored;
    std::filesystem::current_path(bundle / data, ignored);
  }
}

}  // namespace

void print(const std::string& text) {
  std::fflush(stdout);
  if (real_output == nullptr ||
      std::fwrite(text.data(), 1, text.size(), real_output) < text.size() ||
      std::fflush(real_output) != 0) {
    throw model::InputError(text::format("standard output: {}", std::strerror(errno)));
  }
}

void tell(const std::string& text) {
  std::fputs(text.c_str(), stderr);
}

std::filesystem::path as_launched(const std::string& path) {
  return launch_folder() / path;
}

}  // namespace twintick::app
