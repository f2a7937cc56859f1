#include "core/report/sections/thread_notes.h"

#include "text/format.h"

namespace twintick::report {

std::vector<std::string> thread_notes(const model::Results& results) {
  std::vector<std::string_view> per_thread;
  std::vector<std::string_view> all_threads;
  bool stated = false;
  for (const model::Benchmark& benchmark : results.benchmarks) {
    if (benchmark.threads > 1) {
      (benchmark.thread_rule == model::ThreadRule::PerThread ? per_thread : all_threads)
          .push_back(benchmark.name);
      stated = stated || benchmark.thread_rule != model::ThreadRule::Unstated;
    }
  }
  const auto subject = [&](const std::vector<std::string_view>& names) {
    if (per_thread.empty() || all_threads.empty()) {
      return std::string("Threaded rows");
    }
    return text::format("Threaded rows ({}{})", names.front(),
                        names.size() > 1 ? text::format(" and {} more", names.size() - 1) : "");
  };
  std::vector<std::string> notes;
  if (!per_thread.empty()) {
    notes.push_back(
        subject(per_thread) +
        " give the time of one thread's iteration, as Google Benchmark does since 1.9.");
  }
  if (!all_threads.empty() && stated) {
    notes.push_back(subject(all_threads) +
                    " give the time over the iterations of all threads, as Google Benchmark did "
                    "before 1.9. The compiler flag -DTWINTICK_GBENCH_VERSION=10900 asks for the "
                    "later rule.");
  }
  return notes;
}

}  // namespace twintick::report
