#include "core/phases/row_names.h"

#include <map>
#include <set>
#include <utility>

namespace twintick::phases {
namespace {

std::set<std::string> shared_names(const std::vector<session::Listing>& listings) {
  std::map<std::pair<std::size_t, std::string>, std::string> first_suites;
  std::set<std::string> shared;
  for (const session::Listing& listing : listings) {
    for (const protocol::Listed& listed : listing.benchmarks) {
      const std::string& name = listed.benchmark.name;
      const auto first = first_suites.try_emplace({listing.column, name}, listing.suite.name).first;
      if (!listed.hidden && first->second != listing.suite.name) {
        shared.insert(name);
      }
    }
  }
  return shared;
}

}  // namespace

void name_rows(std::vector<session::Listing>& listings) {
  const std::set<std::string> shared = shared_names(listings);
  for (session::Listing& listing : listings) {
    const auto qualify = [&](std::string& name) {
      if (shared.contains(name)) {
        name.insert(0, listing.suite.name + ':');
      }
    };
    for (protocol::Listed& listed : listing.benchmarks) {
      listed.own_name = listed.benchmark.name;
      listed.benchmark.suite = listing.suite.name;
      qualify(listed.benchmark.name);
      qualify(listed.benchmark.costs_more_than);
    }
  }
}

}  // namespace twintick::phases
