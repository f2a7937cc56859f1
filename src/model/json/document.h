#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/input_error.h"

namespace twintick::model {

inline constexpr std::size_t max_nesting = 64;

/// The text breaks JSON's grammar, or is not UTF-8.
class SyntaxError : public InputError {
 public:
  explicit SyntaxError(std::size_t offset);

  /// Of the first wrong byte or escape; the length of the text if it ends too early.
  [[nodiscard]] std::size_t offset() const { return offset_; }

 private:
  std::size_t offset_;
};

enum class Dialect {
  Strict,
  GoogleBenchmark,  ///< It writes NaN and Infinity, which read as null, and it repeats keys.
};

/// What RapidJSON has read, as one list of nodes. `Field` gives access to it.
class Document {
 public:
  enum class Kind { Null, False, True, Number, Text, Array, Object };

  /// A value or a key. The nodes of a container's keys and values follow its own.
  struct Node {
    Kind kind = Kind::Null;
    std::uint32_t offset = 0;
    /// The bytes of a number or a text, or the entries of a container.
    std::uint32_t size = 0;
    /// The first node after this one and its contents.
    std::uint32_t next = 0;
  };

  /// Gives a message its subject: the path of a node, and with `shown` also what it is.
  using Subject = std::string (*)(const Document& document, std::uint32_t node, bool shown);
  static std::string subject_by_path(const Document& document, std::uint32_t node, bool shown);

  /// Throws SyntaxError, or InputError for a repeated key or a number that no double holds.
  explicit Document(std::string_view bytes, Dialect dialect = Dialect::Strict,
                    Subject subject = subject_by_path);

  [[nodiscard]] const Node& operator[](std::uint32_t node) const { return nodes_[node]; }
  /// A number as it is written, or what a string stands for.
  [[nodiscard]] std::string_view token(std::uint32_t node) const {
    return {&bytes_[nodes_[node].offset], nodes_[node].size};
  }
  [[nodiscard]] std::string subject(std::uint32_t node, bool shown) const {
    return subject_(*this, node, shown);
  }

 private:
  class Handler;

  /// With its strings decoded in place.
  std::string bytes_;
  Subject subject_;
  std::vector<Node> nodes_;
};

}  // namespace twintick::model
