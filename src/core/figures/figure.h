#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "model/plan.h"
#include "model/results.h"

// What is measured beside the time. Each figure is declared once, in a file of this folder, and
// every format, the gate and the page go through `all()`.

namespace twintick::figures {

struct Figure;

/// One figure of one benchmark or suite. With neither `values` nor a `reason` it is left out.
struct Reading : model::Counter {
  /// What each round, repeat or launch gave. The analysis takes `value` from their median.
  std::vector<double> values = {};
  /// What each of them is a mean over, where that matters.
  std::uint64_t iterations = 0;
  const Figure* figure = nullptr;
};

enum class Scope {
  /// Of a benchmark that has a time. Reports show it among that row's counters.
  Row,
  /// Of the process that ran a benchmark. Reports show a suite's largest.
  Process,
  /// Of a module, and so the same for all its benchmarks.
  Suite,
};

/// What a figure is read from.
struct Source {
  /// Null for `Scope::Suite`, which alone has the next two.
  const model::Measurement* measurement = nullptr;
  const model::Module* module = nullptr;
  /// As `Weighing::whole`.
  bool whole_sizes = false;
};

/// What lets the gate fail when a figure rises, or is lacking on a side.
struct Check {
  /// Its word for `--fail-on` and `--allow`.
  model::Concern concern;
  /// The switch that collects it, which asking for the check turns on. Null if it needs none.
  bool model::Procedure::*collected_by = nullptr;
  /// The gate's statements, and the remark beside a verdict.
  std::string_view rose;
  std::string_view unmade;
  std::string_view lacking;
  /// Nearly every change moves its figure, so `--fail-on all` leaves it out, and so do remarks.
  bool must_be_named = false;
};

struct Figure {
  /// Its CSV column and its key in JSON. Empty if it has any number of readings, which have their
  /// own names and units.
  std::string_view name = {};
  std::string_view title = {};
  /// What the headings of reports call it together with its neighbours.
  std::string_view topic = {};
  /// "B", "ns" or empty.
  std::string_view unit = {};
  Scope scope = Scope::Row;
  std::vector<Reading> (*read)(const Figure&, const Source&) = nullptr;
  /// Whether it has changed by more than it varies. A side may have no values, and `terms` has the
  /// benchmark's own margin. Null if it is as noisy as a time.
  bool (*differs)(const Reading& before, const Reading& after,
                  const model::Comparison& terms) = nullptr;
  const Check* check = nullptr;
  /// Of a suite: a comparison has a table of its old and new values.
  bool tabulates_change = false;
  /// Of a suite: tables leave it out where the figure of this name is known.
  std::string_view part_of = {};
};

/// In the order of every format.
std::span<const Figure> all();
/// Those of `all()`, each once.
std::vector<const Check*> checks();

/// A `Figure::read` for what a build has stored in `model::Module::figures` under that name.
std::vector<Reading> read_from_build(const Figure& figure, const Source& source);

/// How the values of two readings lie to each other. Both must have some.
struct Separation {
  Separation(const Reading& one, const Reading& other);

  double gap = 0;
  double spread = 0;
  double size = 0;
  bool repeated = false;
  bool whole = false;
};

/// What builds are weighed by against their time, and the words for that.
struct Weighing {
  std::string_view figure;
  /// Sizes are those of whole programs, so less of that figure alone makes a build better.
  bool whole = false;
  std::string_view heading;
  std::string_view meaning;
  /// Ends the sentence "A build is beaten by one that is clearly faster and".
  std::string_view beaten;
};

const Weighing& weighing_of(const model::Results& results);

}  // namespace twintick::figures
