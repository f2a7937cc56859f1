#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/session/crash.h"
#include "model/plan.h"
#include "model/protocol/messages.h"
#include "model/results.h"

// What a session and its host say to each other.

namespace twintick::session {

/// A build that was tried in vain. The cells that need it get the message as their error.
struct BuildFailure {
  std::string variant;
  std::string message;
};

struct Suite {
  std::string name;
  /// The builds there are: "native" alone, or wasm variants.
  std::vector<std::string> variants;
  /// Not empty if `variants` is.
  std::vector<BuildFailure> failures;
  /// What the build knows of each.
  std::vector<model::Module> modules = {};
};

/// One bundle on one target, which is one column of the results.
struct Column {
  std::string name;
  std::vector<Suite> suites;
  /// That of the bundle.
  std::optional<model::Provenance> provenance;
  /// As in `model::Target`.
  std::string build = {};
  std::string runs_on = {};
  /// Only in the columns that the session adds; see references.h.
  std::optional<std::size_t> references_of = {};
  /// It is the build of `twintick run` for this profiled column. It is timed, and not reported.
  std::string usual_of = {};
};

struct Setup {
  model::Plan plan;
  std::vector<Column> columns;
  /// Columns take one sample each in turn. Otherwise each measures by itself, from its main loop.
  bool lockstep = false;
  /// If not empty, the run is the regression gate for these pairs of columns.
  std::vector<model::Sides> sides;
  std::uint32_t seed = 0;
  std::string generator;
  std::string created;
  /// The memory that this machine has to spare, where the host can tell.
  std::optional<std::uint64_t> free_bytes;
};

struct Action {
  enum class Kind {
    Launch,   ///< Start a fresh process for the column.
    Request,  ///< Pass the request to the column's process.
    Close,    ///< End that process.
    Done,
  };

  Kind kind = Kind::Done;
  std::uint32_t column = 0;
  /// Holds one process at a time. A column has one, and under `--relative-to` a second.
  std::uint32_t slot = 0;
  std::string suite;
  std::string variant;
  /// Of a program: the row of `--program` whose arguments it gets. Without one it is only listed.
  std::string program_row;
  /// For a suite's own `main`, or after a program's own.
  std::vector<std::string> arguments;
  /// Which link order to start, counting round and round those that there are. 0 is the build's
  /// own.
  std::uint32_t layout = 0;
  /// Threads that the process will start. A wasm module has to prepare them.
  std::uint32_t extra_threads = 0;
  /// What the process may allocate.
  std::optional<std::uint32_t> memory_mib;
  /// The process runs under a profiler, and the outcome of its last request has the profile.
  bool profile = false;
  protocol::Request request;
  std::optional<double> timeout_seconds;
  /// The round's index; empty while the suites are being listed.
  std::optional<std::uint32_t> round;
  /// For people: the share of the stage that is done, and what is going on.
  double progress = 0;
  std::string stage;
  std::string activity;
};

/// What `--times` has found in a program's output.
struct PrintedTime {
  std::string name;
  double ns = 0;
};

struct Outcome {
  enum class Kind {
    Ok,
    Crashed,      ///< The process is gone; `crash` says how.
    TimedOut,     ///< The host ended the process.
    Unavailable,  ///< This target cannot run this variant; `skip_reason` says why.
  };

  Kind kind = Kind::Ok;
  Crash crash;
  std::optional<model::SkipReason> skip_reason;
  /// In place of those two: the process's own words.
  std::string message;
  /// As in `model::Measurement`, since the last outcome.
  std::vector<std::string> missing_files;
  std::vector<std::string> missing_variables;
  /// How long the action took.
  double seconds = 0;

  /// After a launch. The host adds what it knows to the environment.
  protocol::Hello hello;
  std::optional<std::uint64_t> module_bytes;
  double startup_ns = 0;
  /// The host pinned the measuring thread.
  std::optional<std::uint32_t> pinned_cpu;

  /// After a request.
  protocol::Reply reply;
  std::vector<PrintedTime> printed = {};
  bool tab_hidden = false;
  std::optional<model::Profile> profile = {};

  /// Of the rows that needed the process.
  [[nodiscard]] model::Status status() const {
    if (kind == Kind::Ok) {
      return model::Status::Ok;
    }
    return kind == Kind::Unavailable ? model::Status::Skipped : model::Status::Error;
  }
};

}  // namespace twintick::session
