#pragma once

#include "core/options/disk.h"

namespace twintick::standalone {

class PosixDisk final : public options::Disk {
 public:
  options::FileFacts examine(const std::string& path) override;
  std::vector<std::string> list(const std::string& folder) override;
  std::string read_start(const std::string& path, std::size_t bytes) override;
  void require_write_access(const std::string& path) override;
  void write(const std::string& path, const std::string& text) override;
  void create(const std::string& path, const std::string& text,
              std::optional<std::uint32_t> permissions) override;
  void rename(const std::string& from, const std::string& to) override;
  void remove(const std::string& path) override;
  std::string unique_word() override;
};

}  // namespace twintick::standalone
