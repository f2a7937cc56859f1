#pragma once

#include <string>
#include <string_view>

#include "model/json/field.h"
#include "model/results.h"

// Google Benchmark's JSON, which `--format gbench` writes too.

namespace twintick::model {

/// Between a benchmark's name and its target's, in a file with several targets.
inline constexpr std::string_view google_target_mark = "/target:";
/// Before the name of a counter that would be mistaken for one of a row's own keys.
inline constexpr std::string_view google_counter_mark = "counter:";

/// The other keys of a row are counters.
bool is_google_row_key(std::string_view key);

/// Goes by the text, which may not be JSON yet.
bool is_google_benchmark(std::string_view bytes);

/// Each repetition becomes a round of one sample. Throws InputError.
Results read_google_document(const Field& document);

}  // namespace twintick::model
