#include "standalone/files.h"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "model/input_error.h"
#include "model/results_file.h"
#include "standalone/streams.h"
#include "text/format.h"

namespace twintick::app {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

[[noreturn]] void refuse(const std::string& path, const char* verb, int error) {
  throw model::InputError(text::format("{}: cannot {} it: {}", path, verb, std::strerror(error)));
}

/// Where the bytes go first, and the file that they then replace.
struct Destination {
  fs::path draft;
  fs::path file;
  fs::file_status status;
};

Destination destination_of(const std::string& path) {
  std::error_code error;
  const fs::path given = as_launched(path);
  const fs::file_status status = fs::status(given, error);
  if (fs::is_directory(status) || !given.has_filename()) {
    refuse(path, "write", EISDIR);
  }
  if (fs::exists(status) && access(given.c_str(), W_OK) != 0) {
    refuse(path, "write", errno);
  }
  // A device or a pipe is written to, not replaced.
  if (fs::is_other(status)) {
    return {given, given, status};
  }
  const fs::path file = fs::weakly_canonical(given, error);
  if (error) {
    refuse(path, "write", error.value());
  }
  return {file.parent_path() / text::format(".twintick-{}.tmp", getpid()), file, status};
}

/// Zero, or why not.
int write_whole(const Destination& to, const std::string& text) {
  const File file(std::fopen(to.draft.c_str(), "w"), std::fclose);
  const bool written = file &&
                       std::fwrite(text.data(), 1, text.size(), file.get()) == text.size() &&
                       std::fflush(file.get()) == 0;
  if (written && fs::is_regular_file(to.status)) {
    fchmod(fileno(file.get()), static_cast<mode_t>(to.status.permissions()));
  }
  return written && (to.draft == to.file || fsync(fileno(file.get())) == 0) ? 0 : errno;
}

}  // namespace

model::Results load_results(const std::string& path) {
  const File file(std::fopen(as_launched(path).c_str(), "rb"), std::fclose);
  if (!file) {
    refuse(path, "read", errno);
  }
  std::string bytes;
  std::array<char, 65536> block{};
  // Past the limit, the reader has seen enough to refuse it.
  for (std::size_t count = 1; count > 0 && bytes.size() <= model::max_results_bytes;) {
    count = std::fread(block.data(), 1, block.size(), file.get());
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get()) != 0) {
    refuse(path, "read", errno);
  }
  return model::read_results(path, bytes);
}

void check_writable(const std::string& path) {
  const Destination to = destination_of(path);
  if (to.draft == to.file) {
    return;
  }
  const int error = write_whole(to, "");
  std::remove(to.draft.c_str());
  if (error != 0) {
    refuse(path, "write", error);
  }
}

void save(const std::string& path, const std::string& text) {
  const Destination to = destination_of(path);
  int error = write_whole(to, text);
  if (to.draft != to.file) {
    if (error == 0 && std::rename(to.draft.c_str(), to.file.c_str()) != 0) {
      error = errno;
    }
    std::remove(to.draft.c_str());
  }
  if (error != 0) {
    refuse(path, "write", error);
  }
}

}  // namespace twintick::app
