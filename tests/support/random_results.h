#pragma once

#include <array>
#include <cmath>

#include "support/made_results.h"

namespace twintick::test {

/// Valid results with awkward text and extreme figures in every field.
class RandomResults {
 public:
  explicit RandomResults(std::uint64_t seed) : random_(seed) {}

  model::Results next() {
    model::Results results{text(), text(), "", flag(), {text()}, {}, {}, {}, {}};
    results.targets = several(3, [&](std::size_t i) { return target(i); });
    results.benchmarks = several(3, [&](std::size_t i) {
      return model::Benchmark{text() + "/" + std::to_string(i),
                              flag() ? "us" : "",
                              "/0",
                              flag(),
                              flag() ? 1U : 8U,
                              "",
                              static_cast<model::ThreadRule>(random_.below(3)),
                              static_cast<model::Curve>(random_.below(9)),
                              flag() ? "" : text()};
    });
    for (const model::Benchmark& benchmark : results.benchmarks) {
      for (const model::Target& target : results.targets) {
        if (random_.chance(0.9)) {
          results.measurements.push_back(measurement(benchmark.name, target.name));
        }
      }
    }
    if (results.targets.size() > 1) {
      results.baseline = results.targets[1].name;
      if (flag()) {
        results.comparison = {0.05, 2, {{text(), results.targets[0].name, results.baseline}}};
        results.comparison->policy = {{model::Concern::Inputs}, several(2, [&](std::size_t) {
                                        return model::Allowance{text(), random_.unit(), flag()};
                                      })};
      }
    }
    return results;
  }

 private:
  template <typename Make>
  auto several(std::size_t most, Make make) -> std::vector<decltype(make(0))> {
    std::vector<decltype(make(0))> items(random_.below(most + 1));
    for (std::size_t i = 0; i < items.size(); ++i) {
      items[i] = make(i);
    }
    return items;
  }

  bool flag() { return random_.chance(0.5); }

  std::string text() {
    constexpr std::array pieces{"a",  "\\", "\"",   "\n",  "\x1b[2J", "é",  "漢", "😀",
                                "=1", ",",  "<b>|", "{}:", " ",       "\r", "`",  "]["};
    std::string text;
    for (std::size_t left = random_.below(4); left > 0; --left) {
      text += pieces.at(random_.below(pieces.size()));
    }
    return text;
  }

  double time() {
    constexpr std::array extremes{0.0, 5e-324, 1e-300, 1.0, 1e18};
    const double fraction = random_.unit();
    return random_.chance(0.2) ? extremes.at(random_.below(extremes.size()))
                               : std::ldexp(fraction, static_cast<int>(random_.below(40)));
  }

  std::optional<double> maybe_time() { return flag() ? std::optional(time()) : std::nullopt; }

  std::optional<double> any_number() {
    return flag() ? maybe_time() : std::optional(flag() ? 1.7e308 : -1.7e308);
  }

  std::uint64_t count() { return std::uint64_t{1} << random_.below(54); }

  model::Sample sample() { return {count(), time(), maybe_time(), count() - 1, flag()}; }

  model::Target target(std::size_t index) {
    const model::Environment environment{.engine = text(),
                                         .engine_version = text(),
                                         .engine_flags = text(),
                                         .compiler = text(),
                                         .standard_library = text(),
                                         .flags = text(),
                                         .clock = text(),
                                         .clock_step_ns = maybe_time(),
                                         .clock_read_ns = maybe_time(),
                                         .empty_loop_ns = maybe_time(),
                                         .os = text(),
                                         .cpu = text(),
                                         .cores = 8,
                                         .other_load = random_.unit()};
    return {text() + "#" + std::to_string(index),
            random_.chance(0.8) ? "run" : "",
            environment,
            several(2,
                    [&](std::size_t) {
                      return model::Module{text(), text(), count(), {time(), time()}};
                    }),
            flag() ? std::optional(model::Provenance{text(), flag(), text(), text(), text()})
                   : std::nullopt,
            text(),
            text()};
  }

  model::Round round(std::size_t index) {
    model::Round round = round_of({}, static_cast<std::uint32_t>(index));
    round.clock_step_ns = time();
    round.problem_size = any_number();
    round.own_curve = any_number();
    round.warmup = several(2, [&](std::size_t) { return sample(); });
    round.samples = several(3, [&](std::size_t) { return sample(); });
    round.samples.push_back(sample());
    round.settled = flag();
    round.count_dependent = flag();
    round.warm_start = flag();
    round.manual_time = flag();
    round.pinned_cpu = flag() ? std::optional<std::uint32_t>(0) : std::nullopt;
    round.checksum = flag() ? "" : (flag() ? "ffffffffffffffff" : "0000000000001e10");
    round.checksum_iterations = count();
    round.bytes_per_iteration = flag() ? maybe_time() : std::optional(1.7e308);
    round.items_per_iteration = maybe_time();
    round.counters = several(2, [&](std::size_t) {
      return model::Counter{text(),       text(),
                            text(),       static_cast<model::CounterKind>(random_.below(4)),
                            any_number(), text()};
    });
    return round;
  }

  model::Measurement measurement(const std::string& benchmark, const std::string& target) {
    model::Measurement made{benchmark, target, model::Status::Ok, text(), text(), flag(), {}};
    made.rounds = several(7, [&](std::size_t i) { return round(i); });
    if (made.rounds.empty() || random_.chance(0.1)) {
      made.status = flag() ? model::Status::Skipped : model::Status::Error;
    }
    if (made.status == model::Status::Skipped) {
      made.skip_reason = flag() ? model::SkipReason::NotRegistered : model::SkipReason::Other;
    }
    made.missing_files = several(2, [&](std::size_t /*i*/) { return text(); });
    return made;
  }

  Random random_;
};

}  // namespace twintick::test
