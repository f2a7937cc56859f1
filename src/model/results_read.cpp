#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "model/grid.h"
#include "model/input_error.h"
#include "model/json_read.h"
#include "model/limits.h"
#include "model/names.h"
#include "model/results_file.h"
#include "text/format.h"

namespace twintick::model {
namespace {

/// The entries of an array that may be left out.
template <typename Read>
auto read_list(const std::optional<Field>& array, Read read) {
  std::vector<decltype(read(*array))> items;
  for (std::size_t i = 0; array && i < array->size(); ++i) {
    items.push_back(read(array->at(i)));
  }
  return items;
}

/// The names in one of the document's lists, which other parts refer to.
class Names {
 public:
  Names(const Field& list, const char* key) : key_(key) {
    for (std::size_t i = 0; i < list.size(); ++i) {
      const Field name = list.at(i).get("name");
      if (!positions_.emplace(name.text(), i).second) {
        name.must_be("different from the names before it");
      }
    }
  }

  [[nodiscard]] std::size_t position(const Field& reference) const {
    const auto found = positions_.find(reference.text());
    if (found == positions_.end()) {
      reference.must_be(text::format("a name in \"{}\"", key_));
    }
    return found->second;
  }

  [[nodiscard]] std::string checked(const Field& reference) const {
    static_cast<void>(position(reference));
    return reference.text();
  }

  [[nodiscard]] std::size_t size() const { return positions_.size(); }

 private:
  const char* key_;
  std::map<std::string_view, std::size_t> positions_;
};

Module read_module(const Field& field) {
  return {.suite = field.get("suite").text(),
          .variant = field.get("variant").text(),
          .bytes = field.get("bytes").whole(0, Field::max_whole),
          .startup_ns = read_list(field.find("startup_ns"),
                                  [](const Field& entry) { return entry.number(0, max_ns); })};
}

Target read_target(const Field& field) {
  const auto environment = field.find("environment");
  return {.name = field.get("name").text(),
          .pairing = field.text_or_empty("pairing"),
          .environment = environment ? read_environment(*environment) : Environment{},
          .modules = read_list(field.find("modules"), read_module)};
}

Benchmark read_benchmark(const Field& field) {
  constexpr std::array<std::string_view, 4> units{"ns", "us", "ms", "s"};
  const auto unit = field.find("unit");
  const auto threads = field.find("threads");
  return {.name = field.get("name").text(),
          .unit = std::string(unit ? units.at(unit->choice(units)) : ""),
          .costs_more_than = field.text_or_empty("costs_more_than"),
          .loop_only = field.flag_or("loop_only", false),
          .threads = threads ? static_cast<std::uint32_t>(threads->whole(1, max_threads)) : 1};
}

Measurement read_measurement(const Field& field) {
  std::set<std::uint32_t> indices;
  const auto read_finished_round = [&](const Field& entry) {
    Round round = read_round(entry);
    if (round.samples.empty()) {
      entry.get("samples").fail("is empty, but a round has at least one sample");
    }
    if (!indices.insert(round.index).second) {
      entry.get("index").must_be("different from that of the rounds before it");
    }
    return round;
  };
  Measurement measurement{.benchmark = field.get("benchmark").text(),
                          .target = field.get("target").text(),
                          .status = static_cast<Status>(field.get("status").choice(status_names)),
                          .message = field.text_or_empty("message"),
                          .label = field.text_or_empty("label"),
                          .optimised = field.flag_or("optimised", true),
                          .rounds = read_list(field.find("rounds"), read_finished_round)};
  if (measurement.status == Status::Ok && measurement.rounds.empty()) {
    field.fail("has status \"ok\", but no rounds");
  }
  return measurement;
}

void check_cells(std::uint64_t benchmarks, std::uint64_t targets) {
  if (targets > max_targets || benchmarks * std::max<std::uint64_t>(targets, 1) > max_cells) {
    throw InputError(text::format(
        "{} benchmarks on {} targets are past the limit of {} pairs or {} targets; split the run "
        "with --filter or --targets",
        benchmarks, targets, max_cells, max_targets));
  }
}

std::vector<Measurement> read_measurements(const Field& list, const Names& benchmarks,
                                           const Names& targets) {
  check_cells(benchmarks.size(), targets.size());
  Grid<std::uint8_t> seen(benchmarks.size(), targets.size());
  return read_list(list, [&](const Field& entry) {
    const std::size_t row = benchmarks.position(entry.get("benchmark"));
    if (seen(row, targets.position(entry.get("target")))++ != 0) {
      entry.fail("repeats the benchmark and target of an earlier measurement");
    }
    return read_measurement(entry);
  });
}

Comparison read_comparison(const Field& field, const Names& targets) {
  std::set<std::string> used;
  const auto read_side = [&](const Field& side) {
    if (!used.insert(targets.checked(side)).second) {
      side.must_be("a target that no other side names");
    }
    return side.text();
  };
  const auto read_sides = [&](const Field& entry) {
    return Sides{.target = entry.get("target").text(),
                 .old_side = read_side(entry.get("old_side")),
                 .new_side = read_side(entry.get("new_side"))};
  };
  return {.margin = field.get("margin").number(0, 1e6),
          .screening_rounds = field.get("screening_rounds").whole32(),
          .sides = read_list(field.get("sides"), read_sides)};
}

void check_format(const Field& document) {
  if (!document.is_object() || !document.find("format_version")) {
    throw InputError(
        "not a twintick results file, as it has no format_version; give a file that --out or "
        "--format json wrote");
  }
  const std::uint64_t version = document.get("format_version").whole(1, Field::max_whole);
  if (version > format_version) {
    throw InputError(text::format("format_version {} is newer than this twintick ({}); upgrade it",
                                  version, format_version));
  }
}

Results read_document(const Field& document) {
  check_format(document);
  const Names targets(document.get("targets"), "targets");
  const Names benchmarks(document.get("benchmarks"), "benchmarks");
  Results results;
  results.generator = document.text_or_empty("generator");
  results.created = document.text_or_empty("created");
  if (!document.text_or_empty("baseline").empty()) {
    results.baseline = targets.checked(document.get("baseline"));
  }
  results.interrupted = document.flag_or("interrupted", false);
  results.notes = read_list(document.find("notes"), [](const Field& note) { return note.text(); });
  results.measurements = read_measurements(document.get("measurements"), benchmarks, targets);
  results.targets = read_list(document.get("targets"), read_target);
  results.benchmarks = read_list(document.get("benchmarks"), read_benchmark);
  if (const auto comparison = document.find("comparison")) {
    results.comparison = read_comparison(*comparison, targets);
  }
  check_report_size(results);
  return results;
}

/// Goes by the text, because Google Benchmark writes NaN, which is not JSON.
bool is_google_benchmark(std::string_view bytes) {
  const auto has = [&](std::string_view key) { return bytes.find(key) != std::string_view::npos; };
  return !has("\"format_version\"") && has("\"context\"") && has("\"benchmarks\"");
}

void check_bytes(std::string_view bytes) {
  if (bytes.size() > max_results_bytes) {
    throw InputError(text::format("larger than the limit of {} MiB; split the run with --filter",
                                  max_results_bytes >> 20U));
  }
  if (bytes.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    throw InputError("the file is empty; give a file that --out or --format json wrote");
  }
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw InputError("the file is in UTF-16; save it as UTF-8");
  }
  if (is_google_benchmark(bytes)) {
    throw InputError(
        "this is Google Benchmark's JSON, which has no raw samples; run the benchmarks with "
        "twintick and --out");
  }
}

}  // namespace

void check_report_size(const Results& results) {
  check_cells(results.benchmarks.size(), results.targets.size());
  std::uint64_t bytes = 0;
  for (const Benchmark& benchmark : results.benchmarks) {
    bytes += std::uint64_t{benchmark.name.size()} * results.targets.size();
  }
  for (const Target& target : results.targets) {
    bytes +=
        std::uint64_t{target.name.size()} * (results.benchmarks.size() + target.modules.size());
  }
  for (std::size_t i = 0; results.comparison && i < results.comparison->sides.size(); ++i) {
    bytes += std::uint64_t{results.comparison->sides[i].target.size()} * results.benchmarks.size();
  }
  for (const Measurement& m : results.measurements) {
    bytes += std::uint64_t{m.benchmark.size() + m.target.size() + m.label.size()} * m.rounds.size();
  }
  if (bytes > max_repeated_text_bytes) {
    throw InputError(text::format(
        "names and labels would fill more than the limit of {} MiB of a report; shorten them",
        max_repeated_text_bytes >> 20U));
  }
}

Results read_results(const std::string& name, std::string_view bytes) {
  try {
    check_bytes(bytes);
    return read_document(Field(*parse_json(bytes)));
  } catch (const InputError& error) {
    throw InputError(text::format("{}: {}", name, error.what()));
  }
}

}  // namespace twintick::model
