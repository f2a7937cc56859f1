#pragma once

#include <string>

namespace twintick::model {

/// Which code and data a build is of. Text is empty where it is not known. Results are shared, so
/// this names no person, folder or server.
struct Provenance {
  /// The full hash.
  std::string commit;
  /// The working tree had changes, or the build read files that the commit lacks.
  bool dirty = false;
  /// Of the contents of the user's files that the build read, and of its `--data`.
  std::string sources_digest;
  std::string data_digest;
  std::string label;

  bool operator==(const Provenance&) const = default;
};

}  // namespace twintick::model
