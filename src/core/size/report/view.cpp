// What the page draws. portable/size-view.js is the other side.

#include <algorithm>
#include <map>

#include "core/report/formats/derived_json.h"
#include "core/report/text/unicode.h"
#include "core/size/report/report.h"
#include "text/format.h"

namespace twintick::size {
namespace {

using Entries = std::vector<const Entry*>;
using Levels = std::span<std::string Part::*const>;

struct Box {
  std::string_view name;
  Entries entries = {};
  Amount bytes = {};
  /// All its bytes, or in a difference all that moved in either direction.
  Bytes area = 0;
  std::uint32_t count = 0;
};

std::vector<Box> boxes_of(const Entries& entries, std::string Part::*label) {
  std::map<std::string_view, Box> by_name;
  for (const Entry* entry : entries) {
    Box& box = by_name.try_emplace(entry->part.*label, Box{entry->part.*label}).first->second;
    box.entries.push_back(entry);
    box.bytes += entry->bytes;
    box.area += std::abs(entry->bytes.change());
    box.count += entry->part.count;
  }
  std::vector<Box> boxes;
  for (auto& [name, box] : by_name) {
    if (box.area > 0) {
      boxes.push_back(std::move(box));
    }
  }
  std::ranges::stable_sort(boxes, std::greater(), &Box::area);
  return boxes;
}

std::string box_text(const Box& box, const SizeColumn& column) {
  if (column.old_side == nullptr) {
    return text::format("{}, {}", size_text(box.bytes.after), share_text(box.bytes.after, column));
  }
  return text::format("{}, {}", signed_text(box.bytes.change()), movement_of(box.bytes));
}

model::JsonObject box_json(const Box& box, Levels levels, const SizeColumn& column) {
  model::JsonObject object;
  object.add("name", box.name).add("area", box.area).add("text", box_text(box, column));
  if (column.old_side != nullptr) {
    object.add("change", box.bytes.change());
  }
  for (; !levels.empty(); levels = levels.subspan(1)) {
    const std::vector<Box> inner = boxes_of(box.entries, levels.front());
    // A level that tells nothing apart is not worth a step.
    if (inner.size() != 1 || (levels.size() == 1 && inner.front().name != box.name)) {
      const auto inner_json = [&](const Box& each) {
        return box_json(each, levels.subspan(1), column);
      };
      return object.add("boxes", model::json_array(inner, inner_json));
    }
  }
  const Cause* cause = box.entries.front()->part.cause;
  const std::string count = box.count > 1 ? text::format("×{}", box.count) : "";
  return object.add(
      "remark", report::joined({count, cause == nullptr ? "" : std::string(cause->title)}, ", "));
}

model::JsonObject treemap_json(const SizeColumn& column) {
  static constexpr std::array by_origin{&Part::library, &Part::file, &Part::function};
  static constexpr std::array by_section{&Part::section, &Part::function};
  const std::string name = column.name();
  Box whole{name, {}, column.totals.raw};
  for (const Entry& entry : column.entries) {
    whole.entries.push_back(&entry);
    whole.area += std::abs(entry.bytes.change());
  }
  const Levels sections = Levels(by_section).first(column.is_named ? 2 : 1);
  return box_json(whole, column.by == model::Grouping::Section ? sections : by_origin, column);
}

}  // namespace

std::string write_view(const Account& account, bool verbose) {
  const auto section_json = [](const report::Section& section) {
    const auto below = [](const report::Item& item) { return model::json_array(item.below); };
    return report::text_table_json(section).add("below", model::json_array(section.items, below));
  };
  return model::JsonObject()
      .add("difference", account.is_difference())
      .add("sections", model::json_array(sections_of(account, verbose), section_json))
      .add("treemaps", model::json_array(account.columns, treemap_json))
      .encoded();
}

}  // namespace twintick::size
