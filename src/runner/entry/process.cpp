#include "runner/entry/process.h"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <climits>

#include "model/json/field.h"
#include "runner/platform/native/read_file.h"
#include "runner/platform/native/system.h"

namespace twintick::entry {
namespace {

std::FILE* original_output = nullptr;

/// The working folder that a bundle's manifest asks for; empty if there is none.
std::string data_folder_in(const std::string& manifest) {
  if (manifest.empty()) {
    return {};
  }
  try {
    const model::Document document(manifest);
    const auto data = model::Field(document).find("data");
    return data ? data->get("cwd").text() : "";
  } catch (const model::InputError&) {
    return {};
  }
}

// The lowest priority that a program may use: before the static initialisers of benchmarks.
[[gnu::constructor(101)]] void prepare_process() {
  // Descriptor 3 stays free for the driver's channel.
  original_output = fdopen(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 10), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);

  launch_folder();
  const std::string program = platform::own_executable();
  const std::string bundle = program.substr(0, program.rfind('/') + 1);
  const std::string data = data_folder_in(platform::read_file(bundle + "twintick.json"));
  if (!data.empty()) {
    [[maybe_unused]] const int ignored = chdir((bundle + data).c_str());
  }
}

}  // namespace

std::FILE* real_output() {
  return original_output;
}

const std::string& launch_folder() {
  static const std::string folder = [] {
    std::array<char, PATH_MAX> path{};
    return std::string(getcwd(path.data(), path.size()) == nullptr ? "" : path.data());
  }();
  return folder;
}

}  // namespace twintick::entry
