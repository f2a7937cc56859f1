#include "standalone/status_line.h"

#include <unistd.h>

#include <chrono>

#include "standalone/streams.h"
#include "text/format.h"

namespace twintick::standalone {

StatusLine::StatusLine() : terminal_(isatty(STDERR_FILENO) != 0) {}

StatusLine::~StatusLine() {
  if (ticker_.joinable()) {
    {
      const std::lock_guard lock(mutex_);
      ended_ = true;
    }
    ending_.notify_one();
    ticker_.join();
  }
  show("");
}

// Wrapping is off meanwhile, or a long line could not be rewritten.
void StatusLine::show(const std::string& text) {
  if (terminal_ && text != shown_) {
    shown_ = text;
    tell("\r\x1b[K\x1b[?7l" + text + "\x1b[?7h");
  }
}

void StatusLine::tick() {
  if (!terminal_) {
    return;
  }
  ticker_ = std::thread([this, start = std::chrono::steady_clock::now()] {
    std::unique_lock lock(mutex_);
    while (!ending_.wait_for(lock, std::chrono::milliseconds(100), [this] { return ended_; })) {
      const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
      show(text::format(" {:.1f} s", elapsed.count()));
    }
  });
}

}  // namespace twintick::standalone
