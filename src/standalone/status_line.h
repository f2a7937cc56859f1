#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace twintick::standalone {

/// One line on standard error that is rewritten as a run goes on. Only a terminal sees it.
class StatusLine {
 public:
  StatusLine();
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  /// Erases the line.
  ~StatusLine();

  void show(const std::string& text);
  /// From now on, shows the elapsed time, from a thread of its own.
  void tick();

 private:
  bool terminal_;
  std::string shown_;
  std::mutex mutex_;
  std::condition_variable ending_;
  bool ended_ = false;
  std::thread ticker_;
};

}  // namespace twintick::standalone
