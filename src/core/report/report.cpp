#include "core/report/report.h"

#include <algorithm>
#include <array>

#include "core/report/formats/formats.h"
#include "core/report/sections/sections.h"
#include "core/report/text/unicode.h"
#include "model/input_error.h"
#include "text/format.h"

namespace twintick::report {
namespace {

struct Format {
  std::string_view name;
  std::string (*write)(const analysis::Analysis&, const Style&);
  bool shows_verdicts;
  bool listed = true;
};

constexpr auto all_formats = std::to_array<Format>({
    {"table", write_table, true},
    {"percentiles", write_percentiles, false},
    {"csv", write_csv, true},
    {"md", write_markdown, true},
    {"json", write_json, true},
    {"gbench", write_gbench, false},
    {"speedscope", write_speedscope, false},
    {"change", write_change, true, false},
    {"view", write_view, true, false},
});

constexpr auto scales = std::to_array<Scale>({{"none", 1}, {"K", 1e3}, {"M", 1e6}});

const Format& find_format(const std::string& name, bool comparison) {
  std::vector<std::string> choices;
  for (const Format& format : all_formats) {
    if (format.shows_verdicts || !comparison) {
      if (format.name == name) {
        return format;
      }
      choices.emplace_back(format.listed ? format.name : "");
    }
  }
  throw model::InputError(
      text::format("--format {}: not a format {}; use one of {}", printable(name),
                   comparison ? "of comparisons" : "of reports", joined(choices, ", ")));
}

const Scale& find_scale(const std::string& name) {
  for (const Scale& scale : scales) {
    if (scale.name == name) {
      return scale;
    }
  }
  throw model::InputError(text::format("--scale {}: use none, K or M", printable(name)));
}

}  // namespace

std::size_t find_baseline(const model::Results& results, const std::string& asked) {
  const std::string& name = asked.empty() ? results.baseline : asked;
  const std::string wanted = name.empty() ? "native" : name;
  const std::vector<model::Target>& targets = results.targets;
  auto found = std::ranges::find(targets, wanted, &model::Target::name);
  if (found == targets.end()) {
    // The run has stepped over builds that failed.
    found = std::ranges::find_if(targets, [&](const model::Target& t) {
      return t.runs_on == wanted && t.name == results.baseline;
    });
  }
  if (found == targets.end()) {
    // Joined runs call it "native (file)", and builds "native/label".
    found = std::ranges::find_if(targets, [&](const model::Target& t) {
      return t.runs_on == wanted || t.name.starts_with(wanted + " (") ||
             t.runs_on.starts_with(wanted + " (");
    });
  }
  if (found != targets.end()) {
    return static_cast<std::size_t>(found - targets.begin());
  }
  if (asked.empty()) {
    return 0;
  }
  throw model::InputError(printable(text::format("--baseline {}: no such target; use one of {}",
                                                 asked, listed(targets, &model::Target::name))));
}

std::vector<std::string> formats() {
  std::vector<std::string> names;
  for (const Format& format : all_formats) {
    if (format.listed) {
      names.emplace_back(format.name);
    }
  }
  return names;
}

void check_options(const Options& options, bool comparison) {
  find_format(options.format, comparison);
  find_scale(options.scale);
}

Report render(const model::Results& results, const Options& options) {
  const Format& format = find_format(options.format, results.comparison.has_value());
  const Scale& scale = find_scale(options.scale);
  if (results.comparison && !options.relative_to.empty()) {
    throw model::InputError("--relative-to: a comparison divides NEW by OLD; leave it out");
  }
  const bool as_saved = options.baseline.empty() && options.relative_to.empty();
  const analysis::Analysis derived =
      analysis::analyse(results, find_baseline(results, options.baseline),
                        as_saved ? results.relative_to : options.relative_to);
  std::string diagnostics;
  // That format has no place for them.
  for (const std::string& note : results.notes) {
    diagnostics += options.format == "csv" ? "note: " + printable(note) + '\n' : "";
  }
  const std::string failure = gate_failure(derived);
  return {format.write(derived, {scale, options.verbose, options.terminal}), derived.failed,
          diagnostics + (failure.empty() ? "" : printable(failure) + '\n')};
}

}  // namespace twintick::report
