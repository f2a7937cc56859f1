#pragma once

#include <cstdint>
#include <string>

#include "model/results.h"

namespace twintick::report {

/// What came back from a browser that ran the page by itself.
struct RemoteRun {
  /// Its column.
  std::string name;
  /// The last results document that arrived; empty if none did.
  std::string results;
  /// Why it did not come to its end, unless that was the user's wish.
  std::string failure;
  bool interrupted = false;
  std::string note;
  /// As WebDriver tells it, which is more exact than the page.
  std::string engine_version;
  /// That each benchmark was to have.
  std::uint32_t rounds = 0;
};

/// Adds it as one more target, paired with none.
void add_remote(model::Results& results, RemoteRun remote);

}  // namespace twintick::report
