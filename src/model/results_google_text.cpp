#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include "model/concat.h"
#include "model/results_google.h"

namespace twintick::model {
namespace {

/// With its quotes, or all of `rest` if it does not end.
std::string_view leading_string(std::string_view rest) {
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != '"') {
    end += rest[end] == '\\' ? 2 : 1;
  }
  return rest.substr(0, end + 1);
}

bool starts_with_colon(std::string_view rest) {
  const std::size_t next = rest.find_first_not_of(" \t\r\n");
  return next != std::string_view::npos && rest[next] == ':';
}

std::size_t non_finite_length(std::string_view rest) {
  for (const std::string_view word : {"NaN", "-NaN", "Infinity", "-Infinity"}) {
    if (rest.starts_with(word)) {
      return word.size();
    }
  }
  return 0;
}

}  // namespace

bool is_google_row_key(std::string_view key) {
  constexpr auto keys = std::to_array<std::string_view>({"name",
                                                         "family_index",
                                                         "per_family_instance_index",
                                                         "run_name",
                                                         "run_type",
                                                         "repetitions",
                                                         "repetition_index",
                                                         "threads",
                                                         "iterations",
                                                         "real_time",
                                                         "cpu_time",
                                                         "time_unit",
                                                         "label",
                                                         "bytes_per_second",
                                                         "items_per_second",
                                                         "warnings",
                                                         "aggregate_name",
                                                         "aggregate_unit",
                                                         "error_occurred",
                                                         "error_message",
                                                         "skipped",
                                                         "skip_message",
                                                         "big_o",
                                                         "rms",
                                                         "thread_rule"});
  return std::ranges::find(keys, key) != keys.end();
}

bool is_google_benchmark(std::string_view bytes) {
  const auto has = [&](std::string_view key) { return bytes.find(key) != std::string_view::npos; };
  return !has("\"format_version\"") && has("\"context\"") && has("\"benchmarks\"");
}

std::string as_strict_json(std::string_view bytes) {
  std::string strict;
  strict.reserve(bytes.size());
  std::vector<std::set<std::string_view>> open_objects;
  while (!bytes.empty()) {
    if (bytes.front() == '"') {
      const std::string_view quoted = leading_string(bytes);
      bytes.remove_prefix(quoted.size());
      const bool repeated = !open_objects.empty() && starts_with_colon(bytes) &&
                            !open_objects.back().insert(quoted).second;
      strict += concat('"', repeated ? google_counter_mark : "", quoted.substr(1));
    } else if (const std::size_t length = non_finite_length(bytes)) {
      strict += "null";
      bytes.remove_prefix(length);
    } else {
      if (bytes.front() == '{') {
        open_objects.emplace_back();
      } else if (bytes.front() == '}' && !open_objects.empty()) {
        open_objects.pop_back();
      }
      strict += bytes.front();
      bytes.remove_prefix(1);
    }
  }
  return strict;
}

}  // namespace twintick::model
