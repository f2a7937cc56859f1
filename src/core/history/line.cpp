#include "core/history/line.h"

#include <algorithm>
#include <set>

namespace twintick::history {

Line::Line(const std::vector<Record>& records, const std::string& tip) {
  std::map<std::string_view, const model::Commit*> known;
  std::map<std::string_view, std::string_view> parents;
  std::set<std::string_view> with_child;
  for (const Record& record : records) {
    const model::Commit* parent = nullptr;
    for (const model::Commit& commit : record.commits) {
      known[commit.hash] = &commit;
      if (parent != nullptr) {
        parents[commit.hash] = parent->hash;
        with_child.insert(parent->hash);
      }
      parent = &commit;
    }
  }
  std::string_view hash = tip;
  for (const Record& record : records) {
    if (tip.empty() && !record.commits.empty() &&
        !with_child.contains(record.commits.back().hash)) {
      hash = record.commits.back().hash;
    }
  }
  // Each is taken only once, whatever circles a file may describe.
  for (auto found = known.find(hash); found != known.end(); found = known.find(hash)) {
    commits_.push_back(*found->second);
    known.erase(found);
    hash = parents[hash];
  }
  std::ranges::reverse(commits_);
  for (const model::Commit& commit : commits_) {
    positions_.emplace(commit.hash, positions_.size());
  }
}

std::optional<std::size_t> Line::find(const std::string& hash) const {
  const auto found = positions_.find(hash);
  return found == positions_.end() ? std::nullopt : std::optional(found->second);
}

std::string Line::name(std::size_t commit) const {
  return commits_[commit].hash.substr(0, 12);
}

}  // namespace twintick::history
