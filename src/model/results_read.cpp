#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>

#include "model/concat.h"
#include "model/grid.h"
#include "model/input_error.h"
#include "model/results_fields.h"
#include "model/results_file.h"
#include "model/results_google.h"

// The codec checks each value by itself. What is left is the size of the file, and that its parts
// agree with each other.

namespace twintick::model {
namespace {

/// What a document will cost, from one pass over its bytes before anything is allocated.
struct Outline {
  std::size_t deepest = 0;
  std::size_t values = 0;
  std::size_t members = 0;
  std::size_t containers = 0;
};

Outline outline_of(std::string_view bytes) {
  Outline outline;
  std::size_t depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const char byte = bytes[i];
    if (in_string) {
      i += byte == '\\' ? 1 : 0;
      in_string = byte != '"';
    } else if (byte == '"') {
      in_string = true;
    } else if (byte == '[' || byte == '{') {
      outline.deepest = std::max(outline.deepest, ++depth);
      ++outline.containers;
      ++outline.values;
    } else if ((byte == ']' || byte == '}') && depth > 0) {
      --depth;
    } else if (byte == ',') {
      ++outline.values;
    } else if (byte == ':') {
      ++outline.members;
    }
  }
  return outline;
}

void check_limits(const Outline& outline) {
  if (outline.deepest > max_nesting) {
    throw InputError(concat("nested deeper than the limit of ", max_nesting,
                            " levels; it is not a results file"));
  }
  if (outline.values > max_values || outline.members + outline.containers > max_structures) {
    throw InputError(concat("holds more than the limit of ", max_values, " values, or ",
                            max_structures,
                            " keys, objects and arrays; split the run with --filter"));
  }
}

std::string syntax_problem(std::string_view bytes, std::size_t offset) {
  if (offset == bytes.size()) {
    return "the JSON ends too early; the file was cut short, so copy or save it again";
  }
  const std::string_view before = bytes.substr(0, offset);
  const auto line = std::count(before.begin(), before.end(), '\n') + 1;
  const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
  return concat("not valid JSON in UTF-8 at line ", line, ", column ", column,
                "; give a file that --out or --format json wrote");
}

/// The names in one of the document's lists, which other parts refer to.
class Names {
 public:
  Names(const Field& document, const char* key) : key_(key) {
    for (const Field entry : document.get(key)) {
      const Field name = entry.get("name");
      if (!positions_.emplace(name.text(), positions_.size()).second) {
        name.must_be("different from the names before it");
      }
    }
  }

  // NOLINTNEXTLINE(modernize-use-nodiscard): it also serves as a check.
  std::size_t position(const Field& reference) const {
    const auto found = positions_.find(reference.text());
    if (found == positions_.end()) {
      reference.must_be(concat("a name in \"", key_, '"'));
    }
    return found->second;
  }

  [[nodiscard]] std::size_t size() const { return positions_.size(); }

 private:
  const char* key_;
  std::map<std::string, std::size_t> positions_;
};

void check_units(const Field& benchmarks) {
  for (const Field benchmark : benchmarks) {
    if (const auto unit = benchmark.find("unit")) {
      static_cast<void>(unit->choice(std::array{"ns", "us", "ms", "s"}));
    }
  }
}

void check_rounds(const Field& list, const std::vector<Round>& rounds) {
  std::set<std::uint32_t> indices;
  Field entry = list.begin();
  for (const Round& round : rounds) {
    if (const auto checksum = entry.find("checksum");
        checksum && (round.checksum.size() != 16 ||
                     round.checksum.find_first_not_of("0123456789abcdef") != std::string::npos)) {
      checksum->must_be("16 lower-case hex digits");
    }
    if (round.samples.empty()) {
      entry.get("samples").fail("is empty, but a round has at least one sample");
    }
    if (!indices.insert(round.index).second) {
      entry.get("index").must_be("different from that of the rounds before it");
    }
    ++entry;
  }
}

void check_profile(const Field& field, const Profile& profile) {
  const auto is_function = [&](std::uint32_t index) { return index < profile.functions.size(); };
  for (const ProfiledStack& stack : profile.stacks) {
    if (stack.frames.empty() || !std::ranges::all_of(stack.frames, is_function)) {
      field.get("stacks").fail("has an entry that is empty, or names none of the functions");
    }
  }
  if (!std::ranges::all_of(profile.disassemblies, is_function, &Disassembly::function)) {
    field.get("disassemblies").fail("has an entry that names none of the functions");
  }
}

void check_cells(std::uint64_t benchmarks, std::uint64_t targets) {
  if (targets > max_targets || benchmarks * std::max<std::uint64_t>(targets, 1) > max_cells) {
    throw InputError(concat(benchmarks, " benchmarks on ", targets,
                            " targets are past the limit of ", max_cells, " pairs or ", max_targets,
                            " targets; split the run with --filter or --targets"));
  }
}

void check_measurements(const Field& list, const std::vector<Measurement>& measurements,
                        const Names& benchmarks, const Names& targets) {
  Grid<std::uint8_t> seen(benchmarks.size(), targets.size());
  Field entry = list.begin();
  for (const Measurement& measurement : measurements) {
    const std::size_t row = benchmarks.position(entry.get("benchmark"));
    if (seen(row, targets.position(entry.get("target")))++ != 0) {
      entry.fail("repeats the benchmark and target of an earlier measurement");
    }
    if (!measurement.rounds.empty()) {
      check_rounds(entry.get("rounds"), measurement.rounds);
    } else if (measurement.status == Status::Ok) {
      entry.fail("has status \"ok\", but no rounds");
    }
    if (!measurement.reference_rounds.empty()) {
      check_rounds(entry.get("reference_rounds"), measurement.reference_rounds);
    }
    if (measurement.profile) {
      check_profile(entry.get("profile"), *measurement.profile);
    }
    ++entry;
  }
}

void check_sides(const Field& list, const Names& targets) {
  std::set<std::size_t> used;
  for (const Field entry : list) {
    for (const Field side : {entry.get("old_side"), entry.get("new_side")}) {
      if (!used.insert(targets.position(side)).second) {
        side.must_be("a target that no other side names");
      }
    }
  }
}

void check_shards(const Field& numbers, const Shards& shards) {
  if (shards.numbers.empty() || shards.numbers.back() > shards.count ||
      std::ranges::adjacent_find(shards.numbers, std::greater_equal()) != shards.numbers.end()) {
    numbers.fail("is not an ascending list of numbers from 1 to the count");
  }
}

void check_format(const Field& document) {
  if (!document.is_object() || !document.find("format_version")) {
    throw InputError(
        "not a twintick results file, as it has no format_version; give a file that --out or "
        "--format json wrote");
  }
  const std::int64_t version = document.get("format_version").whole(1, max_whole);
  if (version > format_version) {
    throw InputError(concat("format_version ", version, " is newer than this twintick (",
                            format_version, "); upgrade it"));
  }
}

/// Files from before 0.2.0 have no `skip_reason`.
void derive_skip_reason(Measurement& measurement) {
  const SkipReason reason = reason_in_old_message(measurement.message);
  if (measurement.status != Status::Skipped) {
    measurement.skip_reason.reset();
  } else if (!measurement.skip_reason && reason != SkipReason::Other) {
    measurement.skip_reason = reason;
  }
}

Results read_document(const Field& document) {
  check_format(document);
  const Names targets(document, "targets");
  const Names benchmarks(document, "benchmarks");
  check_cells(benchmarks.size(), targets.size());
  Results results;
  decode(document, results);
  if (!results.baseline.empty()) {
    targets.position(document.get("baseline"));
  }
  check_units(document.get("benchmarks"));
  check_measurements(document.get("measurements"), results.measurements, benchmarks, targets);
  if (results.comparison) {
    check_sides(document.get("comparison").get("sides"), targets);
  }
  if (results.shards) {
    check_shards(document.get("shards").get("numbers"), *results.shards);
  }
  check_report_size(results);
  std::ranges::for_each(results.measurements, derive_skip_reason);
  return results;
}

/// Its results pass the same checks as any, so that they can be saved and read again.
Results read_google_benchmark(const Field& document) {
  const std::string converted = write_results(read_google_document(document));
  check_limits(outline_of(converted));
  return read_document(Field(Document(converted)));
}

void check_bytes(std::string_view bytes) {
  if (bytes.find_first_not_of(" \t\r\n") == std::string_view::npos) {
    throw InputError("the file is empty; give a file that --out or --format json wrote");
  }
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw InputError("the file is in UTF-16; save it as UTF-8");
  }
}

}  // namespace

void check_report_size(const Results& results) {
  check_cells(results.benchmarks.size(), results.targets.size());
  std::uint64_t bytes = 0;
  for (const Benchmark& benchmark : results.benchmarks) {
    bytes +=
        std::uint64_t{benchmark.name.size() + benchmark.family.size()} * results.targets.size();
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
    throw InputError(concat("names and labels would fill more than the limit of ",
                            max_repeated_text_bytes >> 20U, " MiB of a report; shorten them"));
  }
}

void check_results_size(const std::string& name, std::uint64_t bytes) {
  if (bytes > max_results_bytes) {
    throw InputError(concat(name, ": larger than the limit of ", max_results_bytes >> 20U,
                            " MiB; split the run with --filter"));
  }
}

Results read_results(const std::string& name, std::string_view bytes) {
  check_results_size(name, bytes.size());
  try {
    check_bytes(bytes);
    check_limits(outline_of(bytes));
    if (is_google_benchmark(bytes)) {
      return read_google_benchmark(Field(Document(bytes, Dialect::GoogleBenchmark)));
    }
    return read_document(Field(Document(bytes)));
  } catch (const SyntaxError& error) {
    throw InputError(concat(name, ": ", syntax_problem(bytes, error.offset())));
  } catch (const InputError& error) {
    throw InputError(concat(name, ": ", error.what()));
  }
}

}  // namespace twintick::model
