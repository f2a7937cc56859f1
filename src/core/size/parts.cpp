#include "core/size/parts.h"

#include <algorithm>
#include <bit>
#include <map>

#include "core/explain/names.h"
#include "core/size/libraries.h"
#include "core/size/names.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::size {
namespace {

constexpr std::string_view code_and_data =
    "code data .text* .rodata* .data* .tdata* .l*data .sdata";
constexpr std::string_view unattributed_row = "(unattributed)";
constexpr std::string_view structure_row = "(file structure)";

/// The addresses of a section that no piece has claimed, so that no byte counts twice.
class Unclaimed {
 public:
  explicit Unclaimed(const FileSection& section) {
    if (section.stored.empty()) {
      ends_.emplace(0, section.bytes);
    }
    // Where segments overlap, what the later ones store again is left to the section.
    for (const auto [start, bytes] : section.stored) {
      claim(start, bytes);
      ends_[start] = std::max(ends_[start], start + bytes);
    }
    stored_ = bytes();
  }

  /// Gives how many of these were still there.
  Bytes claim(Bytes start, Bytes bytes) {
    const Bytes end = start + bytes;
    auto range = ends_.upper_bound(start);
    if (range != ends_.begin() && std::prev(range)->second > start) {
      --range;
    }
    Bytes claimed = 0;
    while (bytes > 0 && range != ends_.end() && range->first < end) {
      const auto [low, high] = *range;
      range = ends_.erase(range);
      claimed += std::min(high, end) - std::max(low, start);
      if (low < start) {
        ends_.emplace(low, start);
      }
      if (high > end) {
        ends_.emplace(end, high);
      }
    }
    return claimed;
  }

  /// Claims each gap that only leads up to an aligned address.
  Bytes claim_padding(Bytes alignment) {
    const Bytes before = bytes();
    std::erase_if(ends_, [&](const auto& range) {
      const Bytes gap = range.second - range.first;
      const auto step = static_cast<Bytes>(std::bit_ceil(static_cast<std::uint64_t>(gap) + 1));
      return gap < alignment && range.second % step == 0;
    });
    return before - bytes();
  }

  [[nodiscard]] Bytes bytes() const {
    Bytes sum = 0;
    for (const auto& [start, end] : ends_) {
      sum += end - start;
    }
    return sum;
  }

  [[nodiscard]] Bytes stored() const { return stored_; }

 private:
  /// By start.
  std::map<Bytes, Bytes> ends_;
  Bytes stored_ = 0;
};

class Attribution {
 public:
  explicit Attribution(const ShippedFile& file) : file_(file), libraries_(file) {
    for (const FileSection& section : file.sections) {
      unclaimed_.emplace_back(section);
    }
  }

  std::vector<Part> take_parts() && {
    // Padding lies inside the sections of object files too.
    add_pieces(false);
    for (std::size_t at = 0; at < unclaimed_.size(); ++at) {
      const FileSection& section = file_.sections[at];
      add_structure("(padding)", section.name, unclaimed_[at].claim_padding(section.alignment));
    }
    add_pieces(true);
    Bytes outside = file_.bytes;
    for (std::size_t at = 0; at < unclaimed_.size(); ++at) {
      add_rest(file_.sections[at], unclaimed_[at]);
      outside -= file_.sections[at].bytes;
    }
    const char* name = file_.role == ShippedFile::Role::Elf ? "(headers and padding)" : "(headers)";
    add_structure(name, name, outside);
    return std::move(parts_);
  }

 private:
  void add(Part part) {
    if (part.bytes < 0) {
      throw model::InputError(file_.name + ": its sections overlap, so the file is damaged");
    }
    if (part.bytes > 0) {
      parts_.push_back(std::move(part));
    }
  }

  void add_structure(std::string name, std::string section, Bytes bytes) {
    const Cause* cause = cause_of_section(section);
    const std::string group(cause == &cause_with("debugging") ? "(debugging)" : structure_row);
    add({std::move(name), group, group, std::move(section), cause, bytes});
  }

  void add_pieces(bool inputs) {
    for (const Piece& piece : file_.pieces) {
      if ((piece.kind == Piece::Kind::Input) == inputs) {
        add_piece(piece, unclaimed_.at(piece.section).claim(piece.start, piece.bytes));
      }
    }
  }

  void add_piece(const Piece& piece, Bytes bytes) {
    if (bytes == 0) {
      return;
    }
    const bool is_input = piece.kind == Piece::Kind::Input;
    Part part{
        .function = is_input ? std::string(contents_of_input(piece.name)) : folded_name(piece.name),
        .section = file_.sections[piece.section].name,
        .bytes = bytes,
        .is_code = piece.kind == Piece::Kind::Function};
    const PieceSource source = piece.source ? file_.sources.at(*piece.source) : PieceSource{};
    part.count = part.function.empty() || part.function.starts_with('(') ? 0 : 1;
    const bool is_pooled = part.function.starts_with('(') && !piece.source;
    const Library library =
        is_pooled ? Library{part.function} : libraries_.of(piece, part.function);
    part.library = library.name;
    part.is_runtime = library.is_runtime;
    part.file = source.archive.empty() ? source.file
                                       : text::format("{} ({})", source.file,
                                                      libraries_.of_source(*piece.source).name);
    if (part.file.empty()) {
      part.file = is_pooled ? part.function : text::format("(unknown file of {})", library.name);
    }
    part.cause = cause_of_name(part.function, source.file, library.is_runtime);
    if (part.function.empty()) {
      part.function = text::format("({} of {})", part.section,
                                   source.file.empty() ? part.library : base_name(source.file));
      part.unattributed = true;
    } else if (part.cause == nullptr && piece.kind == Piece::Kind::Data &&
               bytes >= large_table_bytes) {
      part.cause = &cause_with("large_table");
    }
    add(std::move(part));
  }

  void add_rest(const FileSection& section, const Unclaimed& unclaimed) {
    add_structure("(segment headers)", section.name, section.bytes - unclaimed.stored());
    const Bytes bytes = unclaimed.bytes();
    if (!explain::matches_any(section.name, code_and_data)) {
      add_structure(text::format("(section {})", section.name), section.name, bytes);
      return;
    }
    const bool is_code = explain::matches_any(section.name, "code .text*");
    const bool is_large = !is_code && bytes >= std::max(2 * large_table_bytes, file_.bytes / 10);
    add({.function = text::format("(unattributed in {})", section.name),
         .file = std::string(unattributed_row),
         .library = std::string(unattributed_row),
         .section = section.name,
         .cause = is_large ? &cause_with("large_table") : nullptr,
         .bytes = bytes,
         .is_code = is_code,
         .unattributed = true});
  }

  const ShippedFile& file_;
  Libraries libraries_;
  std::vector<Unclaimed> unclaimed_;
  std::vector<Part> parts_;
};

}  // namespace

std::vector<Part> parts_of(const ShippedFile& file) {
  if (file.is_program()) {
    return Attribution(file).take_parts();
  }
  const std::string library(file.role == ShippedFile::Role::Script ? script_library : "data files");
  return {{file.name, file.name, library, file.name, nullptr, file.bytes}};
}

}  // namespace twintick::size
