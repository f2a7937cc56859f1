#include "runner/platform/native/channel.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace twintick::platform {

Channel::Channel(int descriptor) : descriptor_(descriptor) {
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
}

Channel::~Channel() {
  close(descriptor_);
}

std::optional<std::string> Channel::receive() {
  std::size_t end = unread_.find('\n');
  while (end == std::string::npos) {
    std::array<char, 4096> block{};
    const ssize_t count = read(descriptor_, block.data(), block.size());
    if (count > 0) {
      const std::size_t searched = unread_.size();
      unread_.append(block.data(), static_cast<std::size_t>(count));
      end = unread_.find('\n', searched);
    } else if (count == 0 || errno != EINTR) {
      return std::nullopt;
    }
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

void Channel::send(const std::string& line) const {
  const std::string bytes = line + '\n';
  for (std::size_t sent = 0; sent < bytes.size();) {
    const ssize_t count = ::send(descriptor_, &bytes[sent], bytes.size() - sent, MSG_NOSIGNAL);
    if (count >= 0) {
      sent += static_cast<std::size_t>(count);
    } else if (errno != EINTR) {
      return;
    }
  }
}

}  // namespace twintick::platform
