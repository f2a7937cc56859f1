#pragma once

#include <optional>
#include <string>

namespace twintick::platform {

/// Lines of text over a socket, apart from the standard streams that benchmarks may write to.
class Channel {
 public:
  /// Takes over the descriptor.
  explicit Channel(int descriptor);
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel();

  /// Blocks. Empty when the other end has gone.
  std::optional<std::string> receive();
  /// If the other end has gone, the next `receive` says so.
  void send(const std::string& line) const;

 private:
  int descriptor_;
  std::string unread_;
};

}  // namespace twintick::platform
