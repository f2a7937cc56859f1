#pragma once

#include <emscripten/val.h>

#include <cstdint>
#include <utility>

#include "core/module/core_fields.h"
#include "core/options/disk.h"

namespace twintick::module {

/// shell/disk.js, which answers each call with `{value}` or `{failure}`.
class NodeDisk final : public options::Disk {
 public:
  explicit NodeDisk(emscripten::val disk) : disk_(std::move(disk)) {}

  options::FileFacts examine(const std::string& path) override {
    return model::from_text<options::FileFacts>(call("examine", path).as<std::string>());
  }
  std::vector<std::string> list(const std::string& folder) override {
    return model::from_text<std::vector<std::string>>(call("list", folder).as<std::string>());
  }
  std::string read_start(const std::string& path, std::size_t bytes) override {
    return call("readStart", path, static_cast<double>(bytes)).as<std::string>();
  }
  void require_write_access(const std::string& path) override { call("requireWriteAccess", path); }
  void write(const std::string& path, const std::string& text) override {
    call("write", path, view_of(text));
  }
  void create(const std::string& path, const std::string& text,
              std::optional<std::uint32_t> permissions) override {
    using emscripten::val;
    call("create", path, view_of(text), permissions ? val(*permissions) : val::undefined());
  }
  void rename(const std::string& from, const std::string& to) override { call("rename", from, to); }
  void remove(const std::string& path) override { call("remove", path); }
  std::string unique_word() override { return call("uniqueWord").as<std::string>(); }

 private:
  /// Not an `emscripten::val` yet: memory may grow until the call, and that would empty the array.
  static emscripten::memory_view<std::uint8_t> view_of(const std::string& text) {
    return emscripten::typed_memory_view(text.size(),
                                         reinterpret_cast<const std::uint8_t*>(text.data()));
  }

  template <typename... Arguments>
  emscripten::val call(const std::string& name, const Arguments&... arguments) {
    const emscripten::val answer = disk_(name, arguments...);
    if (!answer["failure"].isUndefined()) {
      throw options::DiskError(answer["failure"].as<std::string>());
    }
    return answer["value"];
  }

  emscripten::val disk_;
};

}  // namespace twintick::module
