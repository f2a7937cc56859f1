#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace twintick::options {

/// What a path leads to, through any links.
struct FileFacts {
  enum class Kind { Missing, File, Folder, Other };

  Kind kind = Kind::Missing;
  /// The same for every path to one file, hard links included.
  std::string identity;
  /// Absolute, and without links. Only for a file or a folder.
  std::string real_path;
  std::uint32_t permissions = 0;
  std::uint64_t bytes = 0;
};

/// Its message is the system's own, such as "Permission denied".
struct DiskError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The system's calls on files, as a host offers them: src/standalone/posix_disk.cpp and
/// shell/disk.js. Paths are as on the command line. All throw DiskError.
class Disk {
 public:
  virtual ~Disk() = default;

  virtual FileFacts examine(const std::string& path) = 0;
  virtual std::vector<std::string> list(const std::string& folder) = 0;
  virtual std::string read_start(const std::string& path, std::size_t bytes) = 0;
  virtual void require_write_access(const std::string& path) = 0;
  /// Into whatever is there, such as a device or a pipe.
  virtual void write(const std::string& path, const std::string& text) = 0;
  /// Makes a file that is not there yet, and returns once it is on the disk.
  virtual void create(const std::string& path, const std::string& text,
                      std::optional<std::uint32_t> permissions) = 0;
  virtual void rename(const std::string& from, const std::string& to) = 0;
  /// A file that is not there is no error.
  virtual void remove(const std::string& path) = 0;
  /// Differs between processes that run at the same time.
  virtual std::string unique_word() = 0;
};

}  // namespace twintick::options
