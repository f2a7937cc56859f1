#include "model/results_google.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <set>
#include <tuple>

#include "model/concat.h"
#include "model/results_fields.h"

namespace twintick::model {
namespace {

/// Finding a key takes a pass over its row.
constexpr std::size_t max_row_keys = 1'000;

std::string text_at(const Field& object, std::string_view key) {
  const auto found = object.find(key);
  return found && found->is_text() ? found->text() : "";
}

/// Where the row has no such key of its own, a counter may have the name.
bool flag_at(const Field& row, std::string_view key) {
  const auto found = row.find(key);
  return found && !found->is_number() && found->flag();
}

std::optional<double> amount_at(const Field& row, std::string_view key, double most = always.max) {
  const auto found = row.find(key);
  return found ? std::optional(found->number(0, most)) : std::nullopt;
}

/// Empty for the dates of old versions, which name no zone.
std::string in_utc(const std::string& date) {
  int year = 0;
  unsigned month = 0;
  unsigned day = 0;
  int hour = 0;
  int minute = 0;
  int second = 0;
  char sign = 0;
  int zone_hours = 0;
  int zone_minutes = 0;
  const auto scan = [&](const char* format) {
    return std::sscanf(date.c_str(), format, &year, &month, &day, &hour, &minute, &second, &sign,
                       &zone_hours, &zone_minutes);
  };
  const int parts = std::max(scan("%4d-%2u-%2u%*1[T ]%2d:%2d:%2d%c%2d:%2d"),
                             scan("%4d-%2u-%2u%*1[T ]%2d:%2d:%2d%c%2d%2d"));
  namespace chrono = std::chrono;
  const auto local_day = chrono::year(year) / chrono::month(month) / chrono::day(day);
  if (parts != (sign == 'Z' ? 7 : 9) || !local_day.ok()) {
    return "";
  }
  const int zone = (sign == '-' ? -1 : 1) * (60 * zone_hours + zone_minutes);
  const auto moment = chrono::sys_days(local_day) + chrono::minutes(60 * hour + minute - zone);
  const auto midnight = chrono::floor<chrono::days>(moment);
  const chrono::year_month_day utc(midnight);
  const auto minutes = static_cast<int>((moment - midnight).count());
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%04d-%02u-%02uT%02d:%02d:%02dZ",
                static_cast<int>(utc.year()), static_cast<unsigned>(utc.month()),
                static_cast<unsigned>(utc.day()), minutes / 60, minutes % 60, second);
  return text.data();
}

/// Files name their version since 1.8.4, though a build outside git may not know it. They tell of
/// address randomisation since 1.9.3.
ThreadRule rule_of(const Field& context) {
  const std::string version = text_at(context, "library_version");
  char* rest = nullptr;
  const long major = std::strtol(version.c_str() + (version.starts_with('v') ? 1 : 0), &rest, 10);
  const long minor = *rest == '.' ? std::strtol(rest + 1, nullptr, 10) : 0;
  return std::pair(major, minor) >= std::pair(1L, 9L) || context.find("aslr_enabled")
             ? ThreadRule::PerThread
             : ThreadRule::AllThreads;
}

/// "median" and the like; empty for a repetition. Before version 1.5 only the name tells.
std::string aggregate_of(const Field& row) {
  if (row.find("run_type")) {
    const bool aggregate = row.get("run_type").choice(std::array{"iteration", "aggregate"}) == 1;
    return aggregate ? row.get("aggregate_name").text() : "";
  }
  const std::string name = row.get("name").text();
  for (const char* aggregate : {"mean", "median", "stddev", "BigO", "RMS"}) {
    if (name.ends_with(concat('_', aggregate))) {
      return aggregate;
    }
  }
  return "";
}

std::vector<Counter> counters_of(const Field& row) {
  const auto members = row.members();
  if (members.size() > max_row_keys) {
    row.fail(concat("has more than the limit of ", max_row_keys, " keys"));
  }
  std::vector<Counter> counters;
  std::set<std::string_view> seen;
  for (const auto& [written, value] : members) {
    std::string_view key = written;
    // A counter that is named as one of the row's own keys repeats that key.
    const bool own = is_google_row_key(key) && seen.insert(key).second;
    if (own || !(value.is_number() || value.is_null())) {
      continue;
    }
    key.remove_prefix(key.starts_with(google_counter_mark) ? google_counter_mark.size() : 0);
    Counter& counter = counters.emplace_back();
    counter.name = key;
    if (value.is_number()) {
      counter.value = value.number(always.min, always.max);
    }
  }
  return counters;
}

/// The file has no N, so nothing can be fitted anew.
std::string fit_note(const std::string& family, const Field& row) {
  std::array<char, 32> coefficient{};
  std::snprintf(coefficient.data(), coefficient.size(), "%.3g",
                row.get("real_coefficient").number(always.min, always.max));
  return concat(family, " was fitted as ", coefficient.data(), ' ', text_at(row, "time_unit"),
                " * ", text_at(row, "big_o"), '.');
}

class GoogleReader {
 public:
  explicit GoogleReader(const Field& context)
      : rule_(rule_of(context)), repeats_real_time_(context.find("cpu_time_note").has_value()) {
    const std::string version = text_at(context, "library_version");
    results_.generator = "Google Benchmark" + (version.empty() ? "" : ' ' + version);
    results_.created = in_utc(text_at(context, "date"));
    results_.notes.emplace_back(
        "Read from Google Benchmark's JSON, which has no samples: each repetition is a round with "
        "one time. Repetitions that shared a process vary less than fresh ones would.");
    if (const auto targets = context.find("targets"); targets && !targets->is_text()) {
      decode(*targets, results_.targets);
    }
    if (results_.targets.empty()) {
      Target& target = results_.targets.emplace_back();
      target.name = target.environment.engine = "native";
      if (const auto cores = context.find("num_cpus")) {
        decode(*cores, target.environment.cores);
      }
    }
  }

  void add(const Field& row) {
    const std::string aggregate = aggregate_of(row);
    std::string name = row.get("name").text();
    if (const std::string suffix = '_' + aggregate; !aggregate.empty() && name.ends_with(suffix)) {
      name.resize(name.size() - suffix.size());
    }
    if (aggregate == "BigO" && row.find("real_coefficient")) {
      results_.notes.push_back(fit_note(name, row));
    } else if (aggregate.empty()) {
      add_repetition(entry_for(name, row), row);
    } else if (aggregate == "median" || aggregate == "mean") {
      Entry& entry = entry_for(name, row);
      if (!entry.average || aggregate == "median") {
        entry.average = row;
      }
    }
  }

  Results finish() && {
    bool averages_only = false;
    for (Entry& entry : entries_) {
      if (entry.measurement.rounds.empty() && entry.measurement.status == Status::Ok) {
        add_repetition(entry, *entry.average);
        averages_only = true;
      }
      results_.measurements.push_back(std::move(entry.measurement));
    }
    if (averages_only) {
      results_.notes.emplace_back(
          "Rows with aggregates alone have their median, or else their mean, as their one round.");
    }
    return std::move(results_);
  }

 private:
  struct Entry {
    Measurement measurement;
    /// What the row's time is over the time that results keep.
    double threads_factor = 1;
    std::optional<Field> average;
  };

  /// Removes its name from the row's.
  const std::string& take_target(std::string& name, const Field& row) const {
    if (results_.targets.size() == 1) {
      return results_.targets.front().name;
    }
    const std::size_t mark = name.rfind(google_target_mark);
    for (const Target& target : results_.targets) {
      if (mark != std::string::npos &&
          std::string_view(name).substr(mark + google_target_mark.size()) == target.name) {
        name.resize(mark);
        return target.name;
      }
    }
    row.get("name").must_be("a name that ends in one of the context's targets");
  }

  Entry& entry_for(std::string name, const Field& row) {
    const auto [place, added] =
        places_.try_emplace({name, amount_at(row, "family_index").value_or(0),
                             amount_at(row, "per_family_instance_index").value_or(0)},
                            entries_.size());
    if (!added) {
      return entries_[place->second];
    }
    // Google Benchmark lets different functions have one name.
    std::size_t& uses = uses_[name];
    Entry& entry = entries_.emplace_back();
    entry.measurement.target = take_target(name, row);
    name += ++uses > 1 ? concat(" #", uses) : "";
    entry.measurement.benchmark = name;
    Benchmark benchmark{.name = name, .unit = text_at(row, "time_unit")};
    // That is also the unit of those who chose none.
    if (benchmark.unit == "ns") {
      benchmark.unit.clear();
    }
    MemberReader{row}("threads", benchmark.threads, always.within(1, max_threads));
    if (benchmark.threads > 1) {
      benchmark.thread_rule = rule_;
      MemberReader{row}("thread_rule", benchmark.thread_rule);
    }
    entry.threads_factor = benchmark.thread_rule == ThreadRule::PerThread ? benchmark.threads : 1;
    if (listed_.insert(name).second) {
      results_.benchmarks.push_back(std::move(benchmark));
    }
    return entry;
  }

  void add_repetition(Entry& entry, const Field& row) const {
    Measurement& measurement = entry.measurement;
    const auto end_as = [&](Status status, const std::string& message) {
      if (status > measurement.status) {
        measurement.status = status;
        measurement.message = message;
      }
    };
    if (flag_at(row, "error_occurred")) {
      end_as(Status::Error, text_at(row, "error_message"));
    } else if (flag_at(row, "skipped")) {
      end_as(Status::Skipped, text_at(row, "skip_message"));
    } else if (row.get("iterations").whole(0, max_whole) == 0) {
      end_as(Status::Error, "the benchmark ran no iteration");
    } else {
      measurement.label = text_at(row, "label");
      measurement.rounds.push_back(round_of(row, entry.threads_factor));
      measurement.rounds.back().index = static_cast<std::uint32_t>(measurement.rounds.size() - 1);
    }
  }

  [[nodiscard]] Round round_of(const Field& row, double threads_factor) const {
    const double unit_ns = std::array{1.0, 1e3, 1e6, 1e9}.at(
        row.get("time_unit").choice(std::array{"ns", "us", "ms", "s"}));
    Round round;
    Sample& sample = round.samples.emplace_back();
    decode(row.get("iterations"), sample.iterations);
    const double all_ns = unit_ns * static_cast<double>(sample.iterations);
    const double real_time = row.get("real_time").number(0, max_ns / 2 / all_ns);
    sample.elapsed_ns = real_time * all_ns / threads_factor;
    if (const auto cpu_time = amount_at(row, "cpu_time", max_ns / 2 / all_ns);
        cpu_time && !(repeats_real_time_ && cpu_time == real_time)) {
      sample.cpu_ns = *cpu_time * all_ns;
    }
    // The rates stay the file's, although most are per second of CPU time.
    const auto per_iteration = [&](std::string_view key) {
      const auto rate = row.find(key);
      const double amount =
          rate ? rate->number(always.min, 1e200) * sample.ns_per_iteration() / 1e9 : -1;
      return amount >= 0 ? std::optional(amount) : std::nullopt;
    };
    round.bytes_per_iteration = per_iteration("bytes_per_second");
    round.items_per_iteration = per_iteration("items_per_second");
    round.manual_time = row.get("name").text().find("/manual_time") != std::string::npos;
    round.counters = counters_of(row);
    return round;
  }

  ThreadRule rule_;
  bool repeats_real_time_;
  Results results_;
  std::vector<Entry> entries_;
  std::map<std::tuple<std::string, double, double>, std::size_t> places_;
  std::map<std::string, std::size_t> uses_;
  std::set<std::string> listed_;
};

}  // namespace

bool is_google_row_key(std::string_view key) {
  constexpr auto keys = std::to_array<std::string_view>({"name",
                                                         "family_index",
                                                         "per_family_instance_index",
                                                         "run_name",
                                                         "run_type",
                                                         "repetitions",
                                                         "repetition_index",
                                                         "threads",
                                                         "iterations",
                                                         "real_time",
                                                         "cpu_time",
                                                         "time_unit",
                                                         "label",
                                                         "bytes_per_second",
                                                         "items_per_second",
                                                         "warnings",
                                                         "aggregate_name",
                                                         "aggregate_unit",
                                                         "error_occurred",
                                                         "error_message",
                                                         "skipped",
                                                         "skip_message",
                                                         "big_o",
                                                         "rms",
                                                         "thread_rule"});
  return std::ranges::find(keys, key) != keys.end();
}

bool is_google_benchmark(std::string_view bytes) {
  const auto has = [&](std::string_view key) { return bytes.find(key) != std::string_view::npos; };
  return !has("\"format_version\"") && has("\"context\"") && has("\"benchmarks\"");
}

Results read_google_document(const Field& document) {
  if (document.get("benchmarks").size() == 0) {
    throw InputError("this is Google Benchmark's JSON, but it has no benchmark");
  }
  GoogleReader reader(document.get("context"));
  for (const Field row : document.get("benchmarks")) {
    reader.add(row);
  }
  return std::move(reader).finish();
}

}  // namespace twintick::model
