#include "standalone/posix_disk.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <random>

#include "standalone/streams.h"
#include "text/format.h"

namespace twintick::standalone {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

void require(bool succeeded) {
  if (!succeeded) {
    throw options::DiskError(std::strerror(errno));
  }
}

void require_no(const std::error_code& error) {
  if (error) {
    throw options::DiskError(error.message());
  }
}

File open_file(const std::string& path, const char* mode) {
  File file(std::fopen(as_launched(path).c_str(), mode), std::fclose);
  require(file != nullptr);
  return file;
}

void write_whole(const File& file, const std::string& text) {
  require(std::fwrite(text.data(), 1, text.size(), file.get()) == text.size() &&
          std::fflush(file.get()) == 0);
}

}  // namespace

options::FileFacts PosixDisk::examine(const std::string& path) {
  struct stat status {};
  if (stat(as_launched(path).c_str(), &status) != 0) {
    require(errno == ENOENT);
    return {};
  }
  options::FileFacts facts{.kind = options::FileFacts::Kind::Other,
                           .identity = text::format("{}:{}", status.st_dev, status.st_ino),
                           .permissions = status.st_mode & 0777U,
                           .bytes = static_cast<std::uint64_t>(status.st_size)};
  if (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)) {
    std::error_code error;
    facts.kind =
        S_ISREG(status.st_mode) ? options::FileFacts::Kind::File : options::FileFacts::Kind::Folder;
    facts.real_path = std::filesystem::canonical(as_launched(path), error);
    require_no(error);
  }
  return facts;
}

std::vector<std::string> PosixDisk::list(const std::string& folder) {
  std::error_code error;
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(as_launched(folder), error)) {
    names.push_back(entry.path().filename());
  }
  require_no(error);
  return names;
}

std::string PosixDisk::read_start(const std::string& path, std::size_t bytes) {
  const File file = open_file(path, "rb");
  std::string text;
  std::array<char, 65536> block{};
  for (std::size_t count = 1; count > 0;) {
    count = std::fread(block.data(), 1, std::min(block.size(), bytes - text.size()), file.get());
    text.append(block.data(), count);
  }
  require(std::ferror(file.get()) == 0);
  return text;
}

void PosixDisk::require_write_access(const std::string& path) {
  require(access(as_launched(path).c_str(), W_OK) == 0);
}

void PosixDisk::write(const std::string& path, const std::string& text) {
  write_whole(open_file(path, "w"), text);
}

void PosixDisk::create(const std::string& path, const std::string& text,
                       std::optional<std::uint32_t> permissions) {
  const File file = open_file(path, "wx");
  if (permissions) {
    fchmod(fileno(file.get()), static_cast<mode_t>(*permissions));
  }
  write_whole(file, text);
  require(fsync(fileno(file.get())) == 0);
}

void PosixDisk::rename(const std::string& from, const std::string& to) {
  require(std::rename(as_launched(from).c_str(), as_launched(to).c_str()) == 0);
}

void PosixDisk::remove(const std::string& path) {
  require(unlink(as_launched(path).c_str()) == 0 || errno == ENOENT);
}

std::string PosixDisk::unique_word() {
  return text::format("{:08x}", std::random_device()());
}

}  // namespace twintick::standalone
