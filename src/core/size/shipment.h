#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

// What shell/size has read from the files that a program ships. These are facts, and overlap
// freely.

namespace twintick::size {

/// Signed, so that a change is one too.
using Bytes = std::int64_t;

struct AddressRange {
  Bytes start = 0;
  Bytes bytes = 0;
};

struct FileSection {
  std::string name;
  /// In the file, without its header.
  Bytes bytes = 0;
  /// Which addresses those bytes stand for. A module stores no long run of zeros, so its data has
  /// many. With none, they are the offsets in the section.
  std::vector<AddressRange> stored = {};
  /// Of functions, where the linker pads between them.
  Bytes alignment = 0;
};

/// A range of one section that has a name. Of two that overlap, the earlier in the list counts.
struct Piece {
  /// `Input` is a section of an object file, as the linker's map lists it.
  enum class Kind { Function, Data, Input };

  /// Demangled.
  std::string name;
  Kind kind = Kind::Function;
  std::uint32_t section = 0;
  Bytes start = 0;
  Bytes bytes = 0;
  /// A position in `ShippedFile::sources`.
  std::optional<std::uint32_t> source = {};
};

struct PieceSource {
  /// A source file, or else an object file.
  std::string file;
  /// The whole path of the static library that holds it; may be empty.
  std::string archive = {};
};

/// A function or a datum in the graph of references.
struct GraphNode {
  std::string name;
  Bytes bytes = 0;
};

struct GraphEdge {
  /// From the surest to the vaguest. `Constant` is a number that equals an address, and `Table` is
  /// a place in a module's table of functions.
  enum class Kind { Entry, Export, Initialiser, Call, Address, Constant, Table };

  /// Absent where the file itself keeps `to`.
  std::optional<std::uint32_t> from;
  std::uint32_t to = 0;
  Kind kind = Kind::Call;
};

struct ShippedFile {
  enum class Role { Wasm, Elf, Script, Data };
  /// `Unlike`: its twin has other code, so the twin's names were not taken.
  enum class Naming { Named, Nameless, Unlike };

  std::string name;
  Role role = Role::Data;
  Bytes bytes = 0;
  Bytes gzip_bytes = 0;
  Bytes brotli_bytes = 0;
  /// The names and debugging information that its link left, and that were taken out of `bytes`.
  Bytes stripped_bytes = 0;

  Naming naming = Naming::Named;
  std::vector<FileSection> sections = {};
  std::vector<Piece> pieces = {};
  std::vector<PieceSource> sources = {};
  /// What a module imports and exports; or the words of a script.
  std::vector<std::string> mentions = {};

  /// Only for `--why`.
  std::vector<GraphNode> nodes = {};
  std::vector<GraphEdge> edges = {};

  [[nodiscard]] bool is_program() const { return role == Role::Wasm || role == Role::Elf; }
};

/// All that one build ships for one target.
struct Shipment {
  std::string target;
  std::string build;
  std::vector<ShippedFile> files;
  /// twintick has built it, and so could try a remedy.
  bool from_sources = false;
  /// It is the old side of the shipment that follows it.
  bool is_old = false;
};

/// None for a side that is not there.
inline std::span<const ShippedFile> files_of(const Shipment* shipment) {
  return shipment == nullptr ? std::span<const ShippedFile>() : shipment->files;
}

}  // namespace twintick::size
