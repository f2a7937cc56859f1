#pragma once

#include <sys/types.h>

#include <optional>
#include <string>

#include "core/session/action.h"
#include "runner/platform/native/channel.h"

namespace twintick::standalone {

/// A fresh copy of this program, driven for one round.
class Child {
 public:
  /// Throws model::InputError if it cannot be started.
  Child(const std::string& clock, std::optional<std::uint32_t> memory_mib);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  /// Waits for its hello, or passes on a request.
  session::Outcome perform(const session::Action& action);

 private:
  /// Returns how it ended.
  session::Crash reap();

  std::optional<platform::Channel> channel_;
  pid_t pid_ = 0;
};

}  // namespace twintick::standalone
