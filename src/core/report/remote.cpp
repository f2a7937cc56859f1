#include "core/report/remote.h"

#include <algorithm>
#include <map>
#include <set>

#include "model/input_error.h"
#include "model/results_file.h"

namespace twintick::report {
namespace {

/// A document that cannot be read costs its own column, not the whole run.
model::Results read_remote(RemoteRun& remote) {
  try {
    return remote.results.empty() ? model::Results{}
                                  : model::read_results("its results", remote.results);
  } catch (const model::InputError& error) {
    remote.failure = error.what();
    return {};
  }
}

void add_note(model::Results& results, const std::string& note) {
  if (std::ranges::find(results.notes, note) == results.notes.end()) {
    results.notes.push_back(note);
  }
}

void add_remote_target(model::Results& results, const RemoteRun& remote,
                       const model::Results& sent) {
  model::Target target = sent.targets.empty() ? model::Target{} : sent.targets.front();
  target.name = remote.name;
  target.pairing.clear();
  if (!remote.engine_version.empty()) {
    target.environment.engine_version = remote.engine_version;
  }
  results.targets.push_back(std::move(target));
  for (const std::string& note : sent.notes) {
    add_note(results, note);
  }
  if (!remote.note.empty()) {
    add_note(results, remote.name + ": " + remote.note);
  }
}

void add_unknown_benchmarks(model::Results& results, const model::Results& sent) {
  std::set<std::string> known;
  for (const model::Benchmark& benchmark : results.benchmarks) {
    known.insert(benchmark.name);
  }
  std::ranges::copy_if(sent.benchmarks, std::back_inserter(results.benchmarks),
                       [&](const model::Benchmark& each) { return !known.contains(each.name); });
}

}  // namespace

void add_remote(model::Results& results, RemoteRun remote) {
  model::Results sent = read_remote(remote);
  add_remote_target(results, remote, sent);
  add_unknown_benchmarks(results, sent);
  results.interrupted = results.interrupted || remote.interrupted;
  if (results.baseline.empty()) {
    results.baseline = remote.name;
  }

  std::map<std::string, model::Measurement> arrived;
  for (model::Measurement& measurement : sent.measurements) {
    const std::string benchmark = measurement.benchmark;
    arrived.emplace(benchmark, std::move(measurement));
  }
  for (const model::Benchmark& benchmark : results.benchmarks) {
    model::Measurement& measurement = arrived[benchmark.name];
    measurement.benchmark = benchmark.name;
    measurement.target = remote.name;
    const bool unfinished =
        measurement.status == model::Status::Ok && measurement.rounds.size() < remote.rounds;
    if (unfinished && !remote.failure.empty()) {
      measurement.status = model::Status::Error;
      measurement.message = remote.failure;
    }
    if (measurement.status != model::Status::Ok || !measurement.rounds.empty()) {
      results.measurements.push_back(std::move(measurement));
    }
  }
}

}  // namespace twintick::report
