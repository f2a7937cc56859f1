#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/json/document.h"

namespace twintick::model {

/// The largest whole number that every JSON tool keeps exact.
inline constexpr std::int64_t max_whole = std::int64_t{1} << 53U;

/// A place in a JSON document. Asking for what is not there throws InputError, with the path.
class Field {
 public:
  explicit Field(const Document& document) : document_(&document) {}

  [[nodiscard]] bool is_object() const { return kind() == Kind::Object; }
  [[nodiscard]] bool is_text() const { return kind() == Kind::Text; }
  [[nodiscard]] bool is_number() const { return kind() == Kind::Number; }
  [[nodiscard]] bool is_null() const { return kind() == Kind::Null; }

  /// A member that must be there.
  [[nodiscard]] Field get(std::string_view key) const;
  /// A member that may be left out or null.
  [[nodiscard]] std::optional<Field> find(std::string_view key) const;
  [[nodiscard]] std::vector<std::pair<std::string, Field>> members() const;

  /// An array is a range of its entries, and an entry is its own iterator.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Field begin() const;
  [[nodiscard]] Field end() const { return {document_, (*document_)[node_].next}; }
  Field& operator++() { return *this = end(); }
  Field operator*() const { return *this; }
  bool operator==(const Field&) const = default;

  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] double number(double min, double max) const;
  /// 1.0 and 1e3 are whole numbers too. The bounds are within `max_whole`.
  [[nodiscard]] std::int64_t whole(std::int64_t min, std::int64_t max) const;
  /// The position of this text in `names`.
  [[nodiscard]] std::size_t choice(std::span<const char* const> names) const;

  /// Throws "PATH is VALUE, but must be `expected`".
  [[noreturn]] void must_be(std::string_view expected) const;
  /// Throws "PATH `problem`".
  [[noreturn]] void fail(std::string_view problem) const;

 private:
  using Kind = Document::Kind;

  Field(const Document* document, std::uint32_t node) : document_(document), node_(node) {}

  [[nodiscard]] Kind kind() const { return (*document_)[node_].kind; }

  const Document* document_;
  std::uint32_t node_ = 0;
};

}  // namespace twintick::model
