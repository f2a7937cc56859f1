#pragma once

#include <cstddef>
#include <string_view>

namespace twintick::model {

/// Why a measurement was skipped.
enum class SkipReason {
  Other,          ///< Only its message tells, as when the benchmark itself has asked for it.
  NotRegistered,  ///< The program lacks it. In a comparison that means `added` or `removed`.
  NoJspi,
  BunThreads,
  NotIsolated,
  MainThread,
  NoMemory64,
  NotIsolatedMainThread,  ///< Both, so that neither remedy is enough.
};

inline constexpr std::size_t skip_reason_count = 8;

/// Empty for `Other`.
std::string_view message_for(SkipReason reason);

/// Results files from before 0.2.0 give a skip's message alone.
SkipReason reason_in_old_message(std::string_view message);

}  // namespace twintick::model
