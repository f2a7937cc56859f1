#pragma once

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "model/json/field.h"
#include "model/json_text.h"

// Structs to and from JSON: results files, the protocol, and what the core tells JavaScript.
// A struct lists its members once, in a specialisation of `fields`, and an enum its names in one of
// `names`. Reading checks every type and bound, and ignores keys that it does not know.

namespace twintick::model {

/// A function of the struct and `visit`, which calls `visit(key, member, rule, description)` for
/// each member, in the order of writing. The last two may be left out. The description is for the
/// schema, which `npm run generate` makes of these lists, as it does the types for JavaScript.
template <typename T>
inline constexpr auto fields = nullptr;
/// An array, in the order of the enum's values.
template <typename T>
inline constexpr auto names = nullptr;
/// For a struct whose lists are long: they are written as an array per member, not an object per
/// entry. This is the key of the array that gives the length.
template <typename T>
inline constexpr const char* leading_column = nullptr;

/// How a member is written and read. By default it is always written, and it keeps its value if the
/// key is missing or null.
struct Rule {
  bool must_be_there = false;
  bool left_out_if_usual = false;
  /// Of a number or a flag. The usual text, list or optional is the empty one.
  double usual = 0;
  /// Of a number, or of each one in a list.
  double min = std::numeric_limits<double>::lowest();
  double max = std::numeric_limits<double>::max();
  Layout layout = Layout::OneLine;

  [[nodiscard]] constexpr Rule within(double low, double high) const {
    return {must_be_there, left_out_if_usual, usual, low, high, layout};
  }
  [[nodiscard]] constexpr Rule usually(double value) const {
    return {must_be_there, left_out_if_usual, value, min, max, layout};
  }
  [[nodiscard]] constexpr Rule line_per_entry() const {
    return {must_be_there, left_out_if_usual, usual, min, max, Layout::LinePerEntry};
  }
};

inline constexpr Rule always{};
inline constexpr Rule required{.must_be_there = true};
inline constexpr Rule sparse{.left_out_if_usual = true};

template <typename T>
inline constexpr bool is_optional = false;
template <typename T>
inline constexpr bool is_optional<std::optional<T>> = true;
template <typename T>
inline constexpr bool is_vector = false;
template <typename T>
inline constexpr bool is_vector<std::vector<T>> = true;
template <typename T>
inline constexpr bool is_table = false;
template <typename T>
inline constexpr bool is_table<std::vector<T>> = leading_column<T> != nullptr;

/// Calls `visit(key, member, rule)`. It is inlined, so that no description gets into a program.
template <typename T, typename Visit>
void for_each_field(T& value, const Visit& visit) {
  fields<std::remove_const_t<T>>(
      value, [&](const char* key, auto& member, const Rule& rule = always,
                 const char* /*description*/ = nullptr)
                 __attribute__((always_inline)) { visit(key, member, rule); });
}

template <typename T>
JsonText encode(const T& value, const Rule& rule = always);
/// Throws InputError.
template <typename T>
void decode(const Field& field, T& value, const Rule& rule = always);

template <typename T>
bool is_left_out(const T& value, const Rule& rule) {
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    return rule.left_out_if_usual && value == static_cast<T>(rule.usual);
  } else if constexpr (is_optional<T>) {
    return rule.left_out_if_usual && !value;
  } else if constexpr (is_vector<T> || std::is_same_v<T, std::string>) {
    return rule.left_out_if_usual && value.empty();
  } else {
    return false;
  }
}

/// The visitors are types of their own, so that there is one copy of them per type of member.
struct MemberWriter {
  JsonObject& object;

  template <typename T>
  void operator()(const char* key, const T& member, const Rule& rule) const {
    if (!is_left_out(member, rule)) {
      object.add(key, encode(member, rule));
    }
  }
};

inline std::optional<Field> member_of(const Field& object, const char* key, const Rule& rule) {
  return rule.must_be_there ? object.get(key) : object.find(key);
}

struct MemberReader {
  const Field& object;

  template <typename T>
  void operator()(const char* key, T& member, const Rule& rule = always) const {
    if (const auto found = member_of(object, key, rule)) {
      decode(*found, member, rule);
    }
  }
};

/// Writes the same member of all rows as an array, unless every entry would be left out.
template <typename T>
struct ColumnWriter {
  JsonObject& object;
  const std::vector<T>& rows;
  /// The row whose members are visited. Each lies as far into the others as into this one.
  const T& blank;

  template <typename Member>
  void operator()(const char* key, const Member& member, const Rule& rule) const {
    const auto offset =
        reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(&blank);
    const auto entry = [offset](const T& row) -> const Member& {
      return *reinterpret_cast<const Member*>(reinterpret_cast<const char*>(&row) + offset);
    };
    const auto usual = [&](const T& row) { return is_left_out(entry(row), rule); };
    if (!rule.left_out_if_usual || !std::all_of(rows.begin(), rows.end(), usual)) {
      object.add(key, json_array(rows, [&](const T& row) { return encode(entry(row)); }));
    }
  }
};

template <typename T>
JsonText encode_table(const std::vector<T>& rows) {
  JsonObject object;
  const T blank;
  for_each_field(blank, ColumnWriter<T>{object, rows, blank});
  return object;
}

template <typename T>
void decode_table(const Field& object, std::vector<T>& rows) {
  const std::size_t length = object.get(leading_column<T>).size();
  std::vector<std::optional<Field>> entries;
  const T blank;
  for_each_field(blank, [&](const char* key, const auto& /*member*/, const Rule& rule) {
    const auto column = member_of(object, key, rule);
    if (column && column->size() != length) {
      column->fail("has " + number_text(column->size()) + " entries, but \"" + leading_column<T> +
                   "\" beside it has " + number_text(length));
    }
    entries.push_back(column ? std::optional(column->begin()) : std::nullopt);
  });
  rows = std::vector<T>(length);
  for (T& row : rows) {
    auto column = entries.begin();
    for_each_field(row, [&](const char* /*key*/, auto& member, const Rule& rule) {
      if (std::optional<Field>& entry = *column++) {
        decode(*entry, member, rule);
        ++*entry;
      }
    });
  }
}

template <typename T>
JsonText encode(const T& value, const Rule& rule) {
  if constexpr (is_optional<T>) {
    return value ? encode(*value, rule) : std::nullopt;
  } else if constexpr (is_table<T>) {
    return encode_table(value);
  } else if constexpr (is_vector<T>) {
    return json_array(
        value, [](const auto& entry) { return encode(entry); }, rule.layout);
  } else if constexpr (std::is_enum_v<T>) {
    return names<T>.at(static_cast<std::size_t>(value));
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string>) {
    return value;
  } else {
    JsonObject object;
    for_each_field(value, MemberWriter{object});
    return object;
  }
}

/// A whole number also lies within its type, and within what JSON keeps exact.
template <typename T>
constexpr Rule bounded(const Rule& rule) {
  constexpr auto exact = static_cast<double>(max_whole);
  constexpr auto min = std::max(static_cast<double>(std::numeric_limits<T>::min()), -exact);
  constexpr auto max = std::min(static_cast<double>(std::numeric_limits<T>::max()), exact);
  return std::is_integral_v<T> ? rule.within(std::max(min, rule.min), std::min(max, rule.max))
                               : rule;
}

template <typename T>
void decode(const Field& field, T& value, const Rule& rule) {
  if constexpr (is_optional<T>) {
    if (!field.is_null()) {
      decode(field, value.emplace(), rule);
    }
  } else if constexpr (is_table<T>) {
    decode_table(field, value);
  } else if constexpr (is_vector<T>) {
    value.clear();
    for (const Field entry : field) {
      decode(entry, value.emplace_back(), rule);
    }
  } else if constexpr (std::is_enum_v<T>) {
    value = static_cast<T>(field.choice(names<T>));
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = field.text();
  } else if constexpr (std::is_same_v<T, bool>) {
    value = field.flag();
  } else if constexpr (std::is_floating_point_v<T>) {
    value = field.number(rule.min, rule.max);
  } else if constexpr (std::is_integral_v<T>) {
    const Rule bounds = bounded<T>(rule);
    value = static_cast<T>(
        field.whole(static_cast<std::int64_t>(bounds.min), static_cast<std::int64_t>(bounds.max)));
  } else {
    for_each_field(value, MemberReader{field});
  }
}

template <typename T>
std::string to_text(const T& value) {
  return encode(value).encoded();
}

/// Throws InputError.
template <typename T>
T from_text(std::string_view text) {
  T value;
  decode(Field(Document(text)), value);
  return value;
}

}  // namespace twintick::model
