#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "model/json_write.h"

namespace twintick::model {

/// Parses strict JSON within the limits of results_file.h. Throws InputError with the cause.
std::shared_ptr<const Json> parse_json(std::string_view bytes);

/// A place in a JSON document. Asking for what is not there throws InputError, with the path.
class Field {
 public:
  /// The largest whole number that every JSON tool keeps exact.
  static constexpr std::uint64_t max_whole = std::uint64_t{1} << 53U;

  explicit Field(const Json& root) : root_(&root), value_(&root) {}

  [[nodiscard]] bool is_object() const;
  [[nodiscard]] bool is_null() const;

  /// A member that must be there.
  [[nodiscard]] Field get(const char* key) const;
  /// A member that may be left out or null.
  [[nodiscard]] std::optional<Field> find(const char* key) const;

  /// The length of an array.
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] Field at(std::size_t index) const;

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] double number(double min, double max) const;
  /// 1.0 and 1e3 are whole numbers too.
  [[nodiscard]] std::uint64_t whole(std::uint64_t min, std::uint64_t max) const;
  [[nodiscard]] std::uint32_t whole32() const;
  /// The position of this text in `names`.
  [[nodiscard]] std::size_t choice(std::span<const std::string_view> names) const;

  /// Members that may be left out.
  [[nodiscard]] std::string text_or_empty(const char* key) const;
  [[nodiscard]] bool flag_or(const char* key, bool otherwise) const;
  [[nodiscard]] std::optional<double> find_number(const char* key, double min, double max) const;

  /// Throws "PATH is VALUE, but must be `expected`".
  [[noreturn]] void must_be(std::string_view expected) const;
  /// Throws "PATH `problem`".
  [[noreturn]] void fail(std::string_view problem) const;

 private:
  Field(const Json* root, const Json* value) : root_(root), value_(value) {}

  const Json* root_;
  const Json* value_;
};

}  // namespace twintick::model
