#include "model/skip_reason.h"

#include <algorithm>
#include <array>

namespace twintick::model {
namespace {

/// In the order of the enumeration. Old files hold these very words, so to reword one, give
/// `message_for` a table of its own.
constexpr auto skip_messages = std::to_array<std::string_view>({
    "",
    "not registered in this build",
    "this engine has no JSPI; it needs Node 24, or a recent Chromium or Firefox",
    "Emscripten's threads hang under Bun; use Node or a browser",
    "threads need a cross-origin isolated page; open it through twintick serve",
    "the main thread may not wait for threads; measure in a Worker",
    "this engine has no 64-bit memory; it needs Node 24, or a recent Chromium or Firefox",
    "threads need a cross-origin isolated page and a Worker; open it through twintick serve, and "
    "do not measure on the main thread",
});
static_assert(skip_messages.size() == skip_reason_count);

}  // namespace

std::string_view message_for(SkipReason reason) {
  return skip_messages.at(static_cast<std::size_t>(reason));
}

SkipReason reason_in_old_message(std::string_view message) {
  const auto found = std::ranges::find(skip_messages, message);
  return found == skip_messages.end() ? SkipReason::Other
                                      : static_cast<SkipReason>(found - skip_messages.begin());
}

}  // namespace twintick::model
