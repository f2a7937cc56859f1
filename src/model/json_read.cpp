#include "model/json_read.h"

#include <limits>

#include "model/names.h"
#include "text/format.h"

namespace twintick::model {
namespace {

constexpr double largest = std::numeric_limits<double>::max();

/// Calls `read(entry, sample)` along one column, which must be as long as `samples`.
template <typename Read>
void read_column(const std::optional<Field>& column, std::vector<Sample>& samples, Read read) {
  if (!column) {
    return;
  }
  if (column->size() != samples.size()) {
    column->fail(text::format("has {} entries, but \"iterations\" beside it has {}", column->size(),
                              samples.size()));
  }
  for (std::size_t i = 0; i < samples.size(); ++i) {
    read(column->at(i), samples[i]);
  }
}

std::vector<Sample> read_samples(const Field& columns) {
  std::vector<Sample> samples(columns.get("iterations").size());
  read_column(columns.get("iterations"), samples, [](const Field& entry, Sample& sample) {
    sample.iterations = entry.whole(1, Field::max_whole);
  });
  read_column(columns.get("elapsed_ns"), samples, [](const Field& entry, Sample& sample) {
    sample.elapsed_ns = entry.number(0, max_ns);
  });
  read_column(columns.find("cpu_ns"), samples, [](const Field& entry, Sample& sample) {
    if (!entry.is_null()) {
      sample.cpu_ns = entry.number(0, max_ns);
    }
  });
  read_column(columns.find("pauses"), samples, [](const Field& entry, Sample& sample) {
    sample.pauses = entry.whole(0, Field::max_whole);
  });
  read_column(columns.find("hidden"), samples,
              [](const Field& entry, Sample& sample) { sample.hidden = entry.flag(); });
  return samples;
}

Counter read_counter(const Field& field) {
  return {.name = field.get("name").text(),
          .instrument = field.text_or_empty("instrument"),
          .unit = field.text_or_empty("unit"),
          .kind = static_cast<CounterKind>(field.get("kind").choice(counter_kind_names)),
          .value = field.find_number("value", -largest, largest),
          .reason = field.text_or_empty("reason")};
}

std::string read_checksum(const Field& field) {
  std::string digits = field.text();
  if (digits.size() != 16 || digits.find_first_not_of("0123456789abcdef") != std::string::npos) {
    field.must_be("16 lower-case hex digits");
  }
  return digits;
}

}  // namespace

Round read_round(const Field& field) {
  Round round;
  round.index = field.get("index").whole32();
  round.clock_step_ns = field.get("clock_step_ns").number(0, max_ns);
  round.samples = read_samples(field.get("samples"));
  if (const auto warmup = field.find("warmup")) {
    round.warmup = read_samples(*warmup);
  }
  round.settled = field.flag_or("settled", true);
  round.count_dependent = field.flag_or("count_dependent", false);
  if (const auto bias = field.find("bias")) {
    round.bias = static_cast<Bias>(bias->choice(bias_names));
  }
  round.sliced = field.flag_or("sliced", false);
  round.once = field.flag_or("once", false);
  if (const auto lead_in = field.find("lead_in")) {
    round.lead_in = lead_in->whole32();
  }
  round.one_turn = field.flag_or("one_turn", false);
  round.first_iteration_ns = field.find_number("first_iteration_ns", 0, max_ns);
  round.warm_start = field.flag_or("warm_start", false);
  round.manual_time = field.flag_or("manual_time", false);
  if (const auto cpu = field.find("pinned_cpu")) {
    round.pinned_cpu = cpu->whole32();
  }
  if (const auto checksum = field.find("checksum")) {
    round.checksum = read_checksum(*checksum);
  }
  if (const auto iterations = field.find("checksum_iterations")) {
    round.checksum_iterations = iterations->whole(0, Field::max_whole);
  }
  round.bytes_per_iteration = field.find_number("bytes_per_iteration", 0, largest);
  round.items_per_iteration = field.find_number("items_per_iteration", 0, largest);
  if (const auto counters = field.find("counters")) {
    for (std::size_t i = 0; i < counters->size(); ++i) {
      round.counters.push_back(read_counter(counters->at(i)));
    }
  }
  return round;
}

Environment read_environment(const Field& field) {
  const auto cores = field.find("cores");
  const auto sampling = field.find("sampling");
  return {.engine = field.text_or_empty("engine"),
          .engine_version = field.text_or_empty("engine_version"),
          .engine_flags = field.text_or_empty("engine_flags"),
          .compiler = field.text_or_empty("compiler"),
          .standard_library = field.text_or_empty("standard_library"),
          .flags = field.text_or_empty("flags"),
          .sampling = static_cast<Sampling>(sampling ? sampling->choice(sampling_names) : 0),
          .clock = field.text_or_empty("clock"),
          .clock_step_ns = field.find_number("clock_step_ns", 0, max_ns),
          .clock_read_ns = field.find_number("clock_read_ns", 0, max_ns),
          .empty_loop_ns = field.find_number("empty_loop_ns", 0, max_ns),
          .os = field.text_or_empty("os"),
          .cpu = field.text_or_empty("cpu"),
          .cores = cores ? std::optional(cores->whole32()) : std::nullopt,
          .other_load = field.find_number("other_load", 0, 1)};
}

Round read_round(const Json& value) {
  return read_round(Field(value));
}

Environment read_environment(const Json& value) {
  return read_environment(Field(value));
}

}  // namespace twintick::model
