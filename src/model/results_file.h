#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "model/json/document.h"
#include "model/json_text.h"
#include "model/results.h"

namespace twintick::model {

inline constexpr std::size_t max_results_bytes = std::size_t{256} << 20U;
/// These two bound the memory that parsing takes, so that a file which passes fits under wasm.
inline constexpr std::size_t max_values = 20'000'000;
inline constexpr std::size_t max_structures = 5'000'000;
inline constexpr std::size_t max_targets = 1'000;
/// Benchmarks times targets: every report has a cell for each, measured or not.
inline constexpr std::size_t max_cells = 250'000;
/// A report repeats a name in each of its cells, and a name and label in each round.
inline constexpr std::size_t max_repeated_text_bytes = std::size_t{64} << 20U;

/// Throws InputError for results past the last three limits.
void check_report_size(const Results& results);

/// The raw results alone. Files for users come from the `json` report, which adds what is derived.
std::string write_results(const Results& results);
/// The same document, open for more keys.
JsonObject results_document(const Results& results);
/// As that document has it.
JsonText environment_json(const Environment& environment);

/// For hosts, before they read a file. Throws as `read_results` would.
void check_results_size(const std::string& name, std::uint64_t bytes);
/// Also reads Google Benchmark's JSON. Throws InputError, with `name` and the cause.
Results read_results(const std::string& name, std::string_view bytes);

}  // namespace twintick::model
