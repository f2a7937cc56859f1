#include "model/json_write.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "model/json_text.h"
#include "model/names.h"

namespace twintick::model {
namespace {

/// Whole numbers lose their ".0", so that a file reads the same after any JSON tool saved it.
Json number(double value) {
  if (std::abs(value) <= 0x1p53 && value == std::floor(value)) {
    return static_cast<std::int64_t>(value);
  }
  return std::isfinite(value) ? Json(value) : Json();
}

Json number(const std::optional<double>& value) {
  return value ? number(*value) : Json();
}

void add_known(Json& object, const char* key, const std::string& text) {
  if (!text.empty()) {
    object[key] = text;
  }
}

void add_known(Json& object, const char* key, const std::optional<double>& value) {
  if (value) {
    object[key] = number(*value);
  }
}

template <typename Get>
Json column(const std::vector<Sample>& samples, Get get) {
  Json values = Json::array();
  for (const Sample& sample : samples) {
    values.push_back(Json(get(sample)));
  }
  return values;
}

Json write_samples(const std::vector<Sample>& samples) {
  Json columns = Json::object();
  columns["iterations"] = column(samples, [](const Sample& s) { return s.iterations; });
  columns["elapsed_ns"] = column(samples, [](const Sample& s) { return number(s.elapsed_ns); });
  if (std::ranges::any_of(samples, [](const Sample& s) { return s.cpu_ns.has_value(); })) {
    columns["cpu_ns"] = column(samples, [](const Sample& s) { return number(s.cpu_ns); });
  }
  if (std::ranges::any_of(samples, [](const Sample& s) { return s.pauses != 0; })) {
    columns["pauses"] = column(samples, [](const Sample& s) { return s.pauses; });
  }
  if (std::ranges::any_of(samples, &Sample::hidden)) {
    columns["hidden"] = column(samples, [](const Sample& s) { return s.hidden; });
  }
  return columns;
}

Json write_counter(const Counter& counter) {
  Json object = Json::object();
  object["name"] = counter.name;
  object["kind"] = std::string(name_of(counter.kind));
  object["value"] = number(counter.value);
  add_known(object, "instrument", counter.instrument);
  add_known(object, "unit", counter.unit);
  add_known(object, "reason", counter.reason);
  return object;
}

}  // namespace

Json write_round(const Round& round) {
  Json object = Json::object();
  object["index"] = round.index;
  object["clock_step_ns"] = number(round.clock_step_ns);
  object["samples"] = write_samples(round.samples);
  if (!round.warmup.empty()) {
    object["warmup"] = write_samples(round.warmup);
  }
  if (!round.settled) {
    object["settled"] = false;
  }
  if (round.count_dependent) {
    object["count_dependent"] = true;
  }
  if (round.bias != Bias::None) {
    object["bias"] = std::string(bias_names.at(static_cast<std::size_t>(round.bias)));
  }
  if (round.sliced) {
    object["sliced"] = true;
  }
  if (round.once) {
    object["once"] = true;
  }
  if (round.lead_in != 0) {
    object["lead_in"] = round.lead_in;
  }
  if (round.one_turn) {
    object["one_turn"] = true;
  }
  add_known(object, "first_iteration_ns", round.first_iteration_ns);
  if (round.warm_start) {
    object["warm_start"] = true;
  }
  if (round.manual_time) {
    object["manual_time"] = true;
  }
  if (round.pinned_cpu) {
    object["pinned_cpu"] = *round.pinned_cpu;
  }
  add_known(object, "checksum", round.checksum);
  if (round.checksum_iterations != 0) {
    object["checksum_iterations"] = round.checksum_iterations;
  }
  add_known(object, "bytes_per_iteration", round.bytes_per_iteration);
  add_known(object, "items_per_iteration", round.items_per_iteration);
  for (const Counter& counter : round.counters) {
    object["counters"].push_back(write_counter(counter));
  }
  return object;
}

Json write_environment(const Environment& environment) {
  Json object = Json::object();
  add_known(object, "engine", environment.engine);
  add_known(object, "engine_version", environment.engine_version);
  add_known(object, "engine_flags", environment.engine_flags);
  add_known(object, "compiler", environment.compiler);
  add_known(object, "standard_library", environment.standard_library);
  add_known(object, "flags", environment.flags);
  if (environment.sampling != Sampling::Calls) {
    object["sampling"] =
        std::string(sampling_names.at(static_cast<std::size_t>(environment.sampling)));
  }
  add_known(object, "clock", environment.clock);
  add_known(object, "clock_step_ns", environment.clock_step_ns);
  add_known(object, "clock_read_ns", environment.clock_read_ns);
  add_known(object, "empty_loop_ns", environment.empty_loop_ns);
  add_known(object, "os", environment.os);
  add_known(object, "cpu", environment.cpu);
  add_known(object, "other_load", environment.other_load);
  if (environment.cores) {
    object["cores"] = *environment.cores;
  }
  return object;
}

std::string to_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

JsonText::JsonText(std::string_view text) : encoded_(to_line(std::string(text))) {}
JsonText::JsonText(double number) : encoded_(to_line(model::number(number))) {}
JsonText::JsonText(const Round& round) : encoded_(to_line(write_round(round))) {}
JsonText::JsonText(const Environment& environment)
    : encoded_(to_line(write_environment(environment))) {}

}  // namespace twintick::model
