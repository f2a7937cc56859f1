#pragma once

#include <string>
#include <string_view>

#include "core/size/shipment.h"

namespace twintick::size {

struct Library {
  std::string name;
  /// It comes with the compiler.
  bool is_runtime = false;
};

/// Finds the library of each piece of one file.
class Libraries {
 public:
  explicit Libraries(const ShippedFile& file);

  /// By its source where that is known, and else by its folded name.
  [[nodiscard]] Library of(const Piece& piece, std::string_view name) const;
  /// By a position in `ShippedFile::sources`.
  [[nodiscard]] const Library& of_source(std::size_t at) const { return of_sources_.at(at); }

 private:
  [[nodiscard]] Library runtime(std::string_view name) const;

  std::string_view standard_library_;
  std::vector<Library> of_sources_;
};

}  // namespace twintick::size
