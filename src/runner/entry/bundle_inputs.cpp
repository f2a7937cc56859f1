#include "runner/entry/bundle_inputs.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "model/json/field.h"
#include "runner/entry/native.h"
#include "runner/platform/native/read_file.h"

namespace twintick::entry {
namespace {

void require_for_data(bool succeeded, const std::string& path) {
  if (!succeeded) {
    std::fprintf(stderr, "cannot make a fresh copy of the bundle's data: %s: %s\n", path.c_str(),
                 std::strerror(errno));
    _exit(2);
  }
}

/// A crash runs no clean-up, so a shell waits until the system closes this process's end of a pipe.
/// It is nobody's child and in a session of its own, where no `wait` or signal meant for us finds
/// it.
void remove_at_end(const std::string& folder) {
  constexpr const char* script = R"(exec 9<&0; (read -r _ <&9; command -p rm -rf -- "$0") &)";
  std::array<int, 2> ends{};
  require_for_data(pipe(ends.data()) == 0, folder);
  fcntl(ends[1], F_SETFD, FD_CLOEXEC);
  const pid_t shell = fork();
  if (shell == 0) {
    setsid();
    dup2(ends[0], STDIN_FILENO);
    execl("/bin/sh", "sh", "-c", script, folder.c_str(), nullptr);
    _exit(1);
  }
  require_for_data(shell > 0, folder);
  close(ends[0]);
  waitpid(shell, nullptr, 0);
}

/// Those up to the last slash.
void make_folders(const std::string& path) {
  for (std::size_t end = path.find('/', 1); end != std::string::npos;
       end = path.find('/', end + 1)) {
    mkdir(path.substr(0, end).c_str(), 0700);
  }
}

void copy_file(const std::string& from, const std::string& to) {
  struct stat status {};
  const int source = open(from.c_str(), O_RDONLY);
  require_for_data(source >= 0 && fstat(source, &status) == 0, from);
  make_folders(to);
  const int copy = open(to.c_str(), O_WRONLY | O_CREAT | O_TRUNC, (status.st_mode & 0700U) | 0600U);
  require_for_data(copy >= 0, to);
  std::array<char, 65536> block{};
  while (const ssize_t count = read(source, block.data(), block.size())) {
    require_for_data(count > 0, from);
    errno = ENOSPC;  // A short write sets none.
    require_for_data(write(copy, block.data(), static_cast<std::size_t>(count)) == count, to);
  }
  close(source);
  close(copy);
}

void enter_copy_of(const model::Field& data, const std::string& bundle) {
  const char* temporary = std::getenv("TMPDIR");
  std::string copy = temporary != nullptr && *temporary != 0 ? temporary : "/tmp";
  copy += "/twintick-data-XXXXXX";
  require_for_data(mkdtemp(copy.data()) != nullptr, copy);
  remove_at_end(copy);
  copy += '/';
  for (const model::Field entry : data.get("files")) {
    const std::string file = entry.get("file").text();
    copy_file(bundle + file, copy + file);
  }
  const std::string working_folder = copy + data.get("cwd").text() + '/';
  make_folders(working_folder);
  require_for_data(chdir(working_folder.c_str()) == 0, working_folder);
}

}  // namespace

void take_bundle_inputs(const std::string& folder) {
  const std::string text = platform::read_file(folder + "twintick.json");
  // A first exception is slow, and most programs are in no bundle.
  if (text.empty()) {
    return;
  }
  try {
    const model::Document document(text);
    const model::Field manifest(document);
    if (const auto data = manifest.find("data")) {
      enter_copy_of(*data, folder);
    }
    // A driver has set them already, and its own `--env` over them.
    const auto kept =
        std::getenv(channel_variable) == nullptr ? manifest.find("env") : std::nullopt;
    if (kept) {
      for (const auto& [name, value] : kept->members()) {
        setenv(name.c_str(), value.text().c_str(), 1);
      }
    }
  } catch (const model::InputError& error) {
    std::fprintf(stderr, "%stwintick.json: %s; build the bundle again\n", folder.c_str(),
                 error.what());
    _exit(2);
  }
}

}  // namespace twintick::entry
