#include "core/options/check_outputs.h"

#include <algorithm>
#include <array>
#include <set>
#include <string_view>

#include "core/options/saving.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::options {
namespace {

using FileKind = FileFacts::Kind;

/// People save results beside a bundle's files, so its folder does not count as a whole.
bool is_part_of_bundle(std::string_view name) {
  constexpr auto parts =
      std::to_array<std::string_view>({"twintick.json", ".twintick-files.json", "package.json",
                                       "index.html", "bench", "bench.js", "wasm", "data"});
  const auto has = [name](std::string_view text) { return name.find(text) != name.npos; };
  const bool program = name.starts_with("bench_") && !has(".");
  const bool library = name.ends_with(".so") || has(".so.") || name.ends_with(".dylib");
  return program || library || std::ranges::find(parts, name) != parts.end();
}

/// Looks for one existing file among inputs. Each answer is the input's path, or empty.
class InputSearch {
 public:
  InputSearch(Disk& disk, FileFacts wanted) : disk_(disk), wanted_(std::move(wanted)) {}

  /// A file, or a folder with all that is below it.
  std::string in_tree(const std::string& path) {
    const FileFacts found = examine(path);
    if (found.identity == wanted_.identity) {
      return path;
    }
    const bool unseen_folder =
        found.kind == FileKind::Folder && seen_.insert(found.identity).second;
    return unseen_folder ? in_entries(path, [](std::string_view) { return true; }) : "";
  }

  /// A file, a bundle or a project.
  std::string in_input(const std::string& path) {
    const FileFacts found = examine(path);
    if (found.kind != FileKind::Folder) {
      return in_tree(path);
    }
    if (examine(path + "/twintick.json").kind == FileKind::File) {
      return in_entries(path, is_part_of_bundle);
    }
    // Any file of a project may go into its build, or be read by a benchmark.
    return holds_nothing_but_results() ? "" : in_tree(path);
  }

 private:
  /// What cannot be read is no input, or else is refused where it is needed.
  FileFacts examine(const std::string& path) {
    try {
      return disk_.examine(path);
    } catch (const DiskError&) {
      return {};
    }
  }

  std::string in_entries(const std::string& folder, bool (*counts)(std::string_view name)) {
    std::vector<std::string> names;
    try {
      names = disk_.list(folder);
    } catch (const DiskError&) {
      return {};
    }
    const std::string prefix = folder.ends_with('/') ? folder : folder + '/';
    for (const std::string& name : names) {
      if (std::string input = counts(name) ? in_tree(prefix + name) : ""; !input.empty()) {
        return input;
      }
    }
    return {};
  }

  bool holds_nothing_but_results() {
    try {
      const std::string start = disk_.read_start(wanted_.real_path, 64);
      return start.empty() || start.find("\"format_version\"") != std::string::npos;
    } catch (const DiskError&) {
      return false;
    }
  }

  Disk& disk_;
  FileFacts wanted_;
  std::set<std::string> seen_;
};

void refuse_input(Disk& disk, std::string_view option, const std::string& output,
                  const Invocation& invocation, const std::vector<std::string>& further_inputs) {
  const FileFacts found = disk.examine(output);
  if (found.kind != FileKind::File) {
    return;
  }
  InputSearch search(disk, found);
  const auto refuse_if = [&](const std::string& input) {
    if (!input.empty()) {
      throw model::InputError(text::format(
          "{} {}: it would replace the input {}; name another file", option, output, input));
    }
  };
  if (!invocation.config.empty()) {
    refuse_if(search.in_tree(invocation.config));
  }
  for (const std::string& path : invocation.data) {
    refuse_if(search.in_tree(path));
  }
  for (const auto* paths : {&invocation.inputs, &further_inputs}) {
    for (const std::string& path : *paths) {
      refuse_if(search.in_input(path));
    }
  }
}

}  // namespace

void check_outputs(Disk& disk, const Invocation& invocation,
                   const std::vector<std::string>& further_inputs) {
  std::set<std::string> files;
  const char* const report_option =
      invocation.command == Invocation::Command::Explain ? "--profile" : "--benchmark_out";
  for (const auto& [option, output] :
       {std::pair("--out", invocation.out), std::pair(report_option, invocation.report_out)}) {
    const std::string file = output.empty() ? "" : check_writable(disk, output);
    if (file.empty()) {
      continue;
    }
    if (!files.insert(file).second) {
      throw model::InputError(
          text::format("{} {}: --out names the same file; name another", option, output));
    }
    refuse_input(disk, option, output, invocation, further_inputs);
  }
}

}  // namespace twintick::options
