#include "core/options/saving.h"

#include "model/input_error.h"
#include "text/format.h"

namespace twintick::options {
namespace {

/// Where the bytes go first, and the file that they then replace.
struct Destination {
  std::string draft;
  std::string file;
  std::optional<std::uint32_t> permissions;
};

/// With its last slash.
std::string folder_of(const std::string& path) {
  return path.substr(0, path.rfind('/') + 1);
}

/// Empty for a device or a pipe, which is written to and not replaced.
std::optional<Destination> destination_of(Disk& disk, const std::string& path) {
  using Kind = FileFacts::Kind;
  const FileFacts found = disk.examine(path);
  if (found.kind == Kind::Folder || path.ends_with('/')) {
    throw DiskError("it is a directory");
  }
  if (found.kind != Kind::Missing) {
    disk.require_write_access(path);
  }
  if (found.kind == Kind::Other) {
    return std::nullopt;
  }
  Destination to{.file = found.real_path, .permissions = found.permissions};
  if (found.kind == Kind::Missing) {
    const FileFacts folder = disk.examine(folder_of(path) + '.');
    if (folder.kind != Kind::Folder) {
      throw DiskError("no such file or directory");
    }
    to = {.file = folder.real_path + '/' + path.substr(folder_of(path).size())};
  }
  to.draft = text::format("{}.twintick-{}.tmp", folder_of(to.file), disk.unique_word());
  return to;
}

/// Leaves no draft behind, whatever `work` does with it.
template <typename Work>
void with_draft(Disk& disk, const Destination& to, const std::string& text, Work work) {
  try {
    disk.create(to.draft, text, to.permissions);
    work();
  } catch (const DiskError&) {
    disk.remove(to.draft);
    throw;
  }
}

[[noreturn]] void refuse_to_write(const std::string& path, const DiskError& error) {
  throw model::InputError(text::format("{}: cannot write it: {}", path, error.what()));
}

}  // namespace

std::string check_writable(Disk& disk, const std::string& path) {
  try {
    const auto to = destination_of(disk, path);
    if (!to) {
      return {};
    }
    with_draft(disk, *to, "", [&] { disk.remove(to->draft); });
    return to->file;
  } catch (const DiskError& error) {
    refuse_to_write(path, error);
  }
}

void save(Disk& disk, const std::string& path, const std::string& text) {
  try {
    if (const auto to = destination_of(disk, path)) {
      with_draft(disk, *to, text, [&] { disk.rename(to->draft, to->file); });
    } else {
      disk.write(path, text);
    }
  } catch (const DiskError& error) {
    refuse_to_write(path, error);
  }
}

}  // namespace twintick::options
