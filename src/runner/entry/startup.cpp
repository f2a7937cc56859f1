#include "runner/entry/startup.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <string>
#include <vector>

#include "runner/platform/native/system.h"

namespace twintick::entry {
namespace {

/// Returns only if it has failed.
void restart() {
  const std::string program = platform::own_executable();
  std::vector<std::string> arguments = platform::own_arguments();
  std::vector<char*> argv(arguments.size() + 1);
  std::ranges::transform(arguments, argv.begin(), [](std::string& each) { return each.data(); });
  setenv(restart_variable, std::to_string(std::clock()).c_str(), 1);
  execv(program.c_str(), argv.data());
}

}  // namespace

void Startup::note_loaded() {
  const std::clock_t now = std::clock();
  const char* const before = std::getenv(restart_variable);
  const long long inherited = before == nullptr ? 0 : std::strtoll(before, nullptr, 10);
  if (before != nullptr && *before == 0) {
    restart();
  }
  unsetenv(restart_variable);
  loading_ns_ = static_cast<double>(now - inherited) * 1e9 / CLOCKS_PER_SEC;
}

double Startup::ns() const {
  const auto since = std::chrono::steady_clock::now() - resumed_at_;
  return loading_ns_ + std::chrono::duration<double, std::nano>(since).count();
}

}  // namespace twintick::entry
