#pragma once

#include <atomic>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/measure/checksum.h"
#include "runner/measure/stopwatch.h"
#include "twintick/state.h"

namespace twintick::measure {

/// What all threads of one call are told.
struct Orders {
  std::uint64_t iterations = 1;
  std::vector<std::int64_t> params;
  int threads = 1;
  bool checking = false;
  /// The only call, which is timed and gives the checksum too.
  bool once = false;
};

/// The slices of a call, as its threads see them. Each calls `begin` once, and then `end` until
/// that returns 0. Both return the count of the slice that they have started.
class Slices {
 public:
  virtual std::uint64_t begin(int thread, bool sliceable) = 0;
  virtual std::uint64_t end(int thread, bool last) = 0;

 protected:
  ~Slices() = default;
};

struct UserCounter {
  double value = 0;
  Per per = Per::Call;
};

/// As `State::problem_size` gave it. A size of 0 is none.
struct ProblemSize {
  double size = 0;
  double own_curve = 0;
};

/// What a benchmark's function has said, on one thread or on all.
struct Statements {
  model::Status status = model::Status::Ok;
  std::string message;
  std::string label;
  std::optional<Checksum> checksum;
  /// It asked whether this is the checksum call, so there should be one.
  bool awaits_check = false;
  std::map<std::string, UserCounter> counters;
  /// Of all threads, the first one's.
  ProblemSize problem;
};

/// What one thread's function said and did.
struct Findings : Statements {
  /// Those that have run or are running.
  std::uint64_t iterations = 0;
  /// It runs a loop that asks for its iterations slice by slice.
  bool looped = false;
  std::optional<std::uint64_t> completed;
  int processors = 1;
  Ticks paused = 0;
  std::uint64_t pauses = 0;
  double manual_seconds = 0;
  bool timed_outside_loop = false;
  std::optional<double> bytes_per_iteration;
  std::optional<double> items_per_iteration;

  /// What is said of the whole call cannot be shared out among its slices.
  [[nodiscard]] bool sliceable() const {
    return looped && !completed && processors == 1 && !timed_outside_loop;
  }
};

/// The `State` of one thread in one call. Misuse becomes an error, never a wrong time.
class ThreadState final : public State {
 public:
  ThreadState(const Orders& orders, Machine& machine, Stopwatch& stopwatch, Slices& slices,
              int index);

  /// Runs `function`, and turns what it throws into an error.
  void invoke(const std::function<void(State&)>& function);
  /// The function deferred its end, which has not come yet.
  [[nodiscard]] bool waiting() const { return deferred_ && !abandoned(); }
  /// After the function's end: checks that it ran its loop, and lets the other threads go on.
  void conclude();
  [[nodiscard]] const Findings& findings() const { return findings_; }

  void start_clock() override;
  void stop_clock() override;
  std::uint64_t first_slice() override;
  std::uint64_t next_slice() noexcept override;
  void extend_slice(std::uint64_t iterations) override { findings_.iterations += iterations; }
  void problem_size(double size, double own_curve) override {
    findings_.problem = {size, own_curve};
  }
  void pause() override;
  void resume() override;
  [[nodiscard]] std::uint64_t iterations() const override { return orders_.iterations; }
  [[nodiscard]] std::int64_t param(std::size_t index) override;
  [[nodiscard]] int thread_index() const override { return index_; }
  [[nodiscard]] int thread_count() const override { return orders_.threads; }
  void bytes_per_iteration(double bytes) override { findings_.bytes_per_iteration = bytes; }
  void items_per_iteration(double items) override { findings_.items_per_iteration = items; }
  void counter(const std::string& name, double value, Per per) override;
  void label(const std::string& text) override { findings_.label = text; }
  void checksum(std::uint64_t value) override { findings_.checksum = {.whole = value}; }
  void floating_checksum(double value, double tolerance) override {
    findings_.checksum = {.floating = value, .tolerance = tolerance};
  }
  [[nodiscard]] bool checking() override;
  void skip(const std::string& reason) override { abandon(model::Status::Skipped, reason); }
  void fail(const std::string& message) override { abandon(model::Status::Error, message); }
  [[nodiscard]] bool abandoned() const override { return findings_.status != model::Status::Ok; }
  void completed(std::uint64_t iterations) override;
  void shared_by(int processors) override;
  void add_manual_time(double seconds) override;
  [[nodiscard]] std::function<void()> defer() override;

 private:
  enum class Phase { Before, Running, Paused, After };

  bool begin_loop();
  void abandon(model::Status status, const std::string& message);

  const Orders& orders_;
  Machine& machine_;
  Stopwatch& stopwatch_;
  Slices& slices_;
  int index_;
  Phase phase_ = Phase::Before;
  /// The call's last slice has ended.
  bool over_ = false;
  Ticks paused_at_ = 0;
  std::atomic<bool> deferred_{false};
  Findings findings_;
};

}  // namespace twintick::measure
