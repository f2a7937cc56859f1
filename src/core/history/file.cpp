#include "core/history/file.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "core/history/record_fields.h"
#include "core/report/text/numbers.h"
#include "text/format.h"

namespace twintick::history {
namespace {

using model::InputError;

/// A machine that loses its power can leave zeros where a line was to be.
constexpr std::string_view blank(" \t\r\0", 4);
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Any line may have been the first of a file, before two were joined.
std::string_view trimmed(std::string_view line) {
  line.remove_prefix(line.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  line.remove_prefix(std::min(line.find_first_not_of(blank), line.size()));
  return line.substr(0, line.find_last_not_of(blank) + 1);
}

bool is_conflict_marker(std::string_view line) {
  constexpr std::array markers{"<<<<<<<", "|||||||", "=======", ">>>>>>>"};
  return std::ranges::any_of(markers, [&](const char* marker) { return line.starts_with(marker); });
}

bool starts_like_record(std::string_view line) {
  constexpr std::string_view start = R"({"format_version":)";
  return line.starts_with(start) || start.starts_with(line);
}

/// Nothing for a line that was cut short.
std::optional<Record> read_record(std::string_view line) {
  try {
    const model::Document document(line);
    const model::Field top(document);
    const std::int64_t version = top.get("format_version").whole(1, model::max_whole);
    if (std::cmp_greater(version, format_version)) {
      throw InputError(
          text::format("format_version {} is newer than this twintick ({}); upgrade it", version,
                       format_version));
    }
    Record record;
    model::decode(top, record);
    if (record.commits.empty() && !record.build && !record.comparison) {
      throw InputError("it has no commits, build or comparison, so this is no history file");
    }
    return record;
  } catch (const model::SyntaxError&) {
    if (starts_like_record(line)) {
      return std::nullopt;
    }
    throw InputError("not a line of a history file; remove it, or name another file with --file");
  }
}

}  // namespace

File read_file(const std::string& name, std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw InputError(name + ": the file is in UTF-16; save it as UTF-8");
  }
  std::map<std::pair<std::string, std::string>, Record> distinct;
  std::vector<std::size_t> torn;
  std::vector<std::size_t> markers;
  for (std::size_t number = 1; !bytes.empty(); ++number) {
    const std::size_t end = std::min(bytes.find_first_of("\r\n"), bytes.size());
    const std::string_view line = trimmed(bytes.substr(0, end));
    const std::size_t next = end + (bytes.substr(end).starts_with("\r\n") ? 2 : 1);
    bytes.remove_prefix(std::min(next, bytes.size()));
    try {
      if (line.empty()) {
        continue;
      }
      if (is_conflict_marker(line)) {
        markers.push_back(number);
      } else if (std::optional<Record> record = read_record(line)) {
        std::pair key(record->created, line_of(*record));
        distinct.emplace(std::move(key), std::move(*record));
      } else {
        torn.push_back(number);
      }
    } catch (const InputError& error) {
      throw InputError(text::format("{}:{}: {}", name, number, error.what()));
    }
  }
  File file;
  for (auto& [key, record] : distinct) {
    file.records.push_back(std::move(record));
  }
  if (!torn.empty()) {
    file.notes.push_back(text::format("{}:{}: passed over {} cut short or damaged.", name,
                                      torn.front(), report::counted(torn.size(), "line")));
  }
  if (!markers.empty()) {
    file.notes.push_back(
        text::format("{}:{}: both sides of git's conflict count. To spare you the next one, give "
                     "the file merge=union in .gitattributes.",
                     name, markers.front()));
  }
  return file;
}

std::string line_of(const Record& record) {
  return model::to_text(record) + '\n';
}

}  // namespace twintick::history
