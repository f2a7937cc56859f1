// For scripts, and for the page. portable/history-view.js is the other side.

#include <algorithm>

#include "core/history/report/report.h"
#include "core/history/rows.h"
#include "core/report/formats/derived_json.h"

namespace twintick::history {
namespace {

using model::json_array;
using model::JsonArray;
using model::JsonObject;
using report::lines;

JsonObject& add_ratio(JsonObject& object, const analysis::Ratio& ratio) {
  return object.add("ratio", ratio.value)
      .add("ratio_low", ratio.interval.value().low)
      .add("ratio_high", ratio.interval.value().high);
}

class JsonWriter {
 public:
  JsonWriter(const Account& account, bool for_page) : account_(account), for_page_(for_page) {}

  JsonObject write() {
    const auto commit_json = [](const model::Commit& commit) {
      return JsonObject().add("hash", commit.hash).add("subject", commit.subject);
    };
    const auto series_json = [&](const Series& each) { return series(each); };
    JsonObject all(lines);
    all.add("history_format_version", 1)
        .add("least_step", account_.least_step)
        .add("notes", json_array(account_.notes))
        .add("commits", json_array(account_.line.commits(), commit_json, lines))
        .add("curves", json_array(account_.series, series_json, lines));
    if (for_page_) {
      const auto comparison_json = [&](const Record* record) {
        return report::text_table_json(comparison_section(account_, *record));
      };
      all.add("sections", json_array(sections_of(account_, false), report::text_table_json))
          .add("comparisons", json_array(comparisons_, comparison_json));
    }
    return all;
  }

 private:
  void add_comparison(JsonObject& object, const Record* record) {
    if (for_page_ && record != nullptr) {
      const auto [found, is_new] = positions_.emplace(record, comparisons_.size());
      if (is_new) {
        comparisons_.push_back(record);
      }
      object.add("comparison", found->second);
    }
  }

  JsonObject point(const Series& series, std::size_t commit) {
    const Entry& entry = series.entries[commit];
    const Point& own = series.curve.points[commit];
    JsonObject object;
    object.add("commit", commit).add("basis", name_of(entry.basis));
    if (entry.ratio) {
      add_ratio(object, *entry.ratio);
    }
    for (const std::string_view name : kept_figures) {
      if (const auto value = figure_of(own.side, name)) {
        object.add(name, value);
      }
    }
    if (!own.failure.empty()) {
      object.add("reason", own.failure);
    }
    add_comparison(object, own.record);
    return object;
  }

  JsonObject finding(const Finding& own) {
    JsonObject object;
    object.add("finding", name_of(own.kind))
        .add("old_commit", own.ends.first)
        .add("new_commit", own.ends.second);
    const analysis::Ratio ratio = ratio_of(own.change);
    add_ratio(object, ratio)
        .add("rounds", own.link.ratios.size())
        .add("other_work", own.link.row->other_work);
    if (for_page_) {
      object.add("change", report::change_text(ratio.value))
          .add("place", place_text(account_.line, own));
    }
    add_comparison(object, own.link.record);
    return object;
  }

  JsonObject series(const Series& own) {
    JsonArray points(lines);
    for (std::size_t commit = 0; commit < own.entries.size(); ++commit) {
      if (own.entries[commit].basis != Basis::Untried) {
        points.add(point(own, commit));
      }
    }
    return JsonObject()
        .add("benchmark", own.curve.benchmark)
        .add("target", own.curve.target)
        .add("findings", json_array(own.findings, [&](auto& each) { return finding(each); }))
        .add("points", points);
  }

  const Account& account_;
  bool for_page_;
  /// Those that a click can open.
  std::vector<const Record*> comparisons_;
  std::map<const Record*, std::size_t> positions_;
};

}  // namespace

std::string write_json(const Account& account) {
  return JsonWriter(account, false).write().encoded() + '\n';
}

std::string write_view(const Account& account) {
  return JsonWriter(account, true).write().encoded();
}

}  // namespace twintick::history
