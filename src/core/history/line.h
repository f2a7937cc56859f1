#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/history/records.h"

namespace twintick::history {

/// The commits that curves go along, each the parent of the next.
class Line {
 public:
  /// Back from `tip`, as far as the records know parents. If that is empty: from the commit that
  /// was recorded last among those without a child.
  Line(const std::vector<Record>& records, const std::string& tip);

  [[nodiscard]] const std::vector<model::Commit>& commits() const { return commits_; }
  [[nodiscard]] std::size_t size() const { return commits_.size(); }
  [[nodiscard]] std::optional<std::size_t> find(const std::string& hash) const;
  /// Its short hash.
  [[nodiscard]] std::string name(std::size_t commit) const;

 private:
  std::vector<model::Commit> commits_;
  std::map<std::string, std::size_t> positions_;
};

}  // namespace twintick::history
