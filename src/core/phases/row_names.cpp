#include "core/phases/row_names.h"

#include <map>
#include <set>
#include <utility>

#include "text/format.h"

namespace twintick::phases {
namespace {

using NameInPass = std::pair<std::uint32_t, std::string>;

/// `name` picks the name of a row or that of its family.
std::set<NameInPass> shared_by_files(const std::vector<session::Listing>& listings,
                                     std::string model::Benchmark::*name) {
  std::set<NameInPass> shared;
  for (const session::Listing& listing : listings) {
    std::map<NameInPass, std::string> first_files;
    for (const protocol::Listed& listed : listing.benchmarks) {
      const NameInPass key{listed.pass, listed.benchmark.*name};
      if (!listed.file.empty() && !key.second.empty() &&
          first_files.try_emplace(key, listed.file).first->second != listed.file) {
        shared.insert(key);
      }
    }
  }
  return shared;
}

void name_after_files(std::vector<session::Listing>& listings,
                      std::string model::Benchmark::*name) {
  const std::set<NameInPass> shared = shared_by_files(listings, name);
  for (session::Listing& listing : listings) {
    for (protocol::Listed& listed : listing.benchmarks) {
      if (!listed.file.empty() && shared.contains({listed.pass, listed.benchmark.*name})) {
        (listed.benchmark.*name).insert(0, listed.file + ':');
      }
    }
  }
}

void number_repeats(std::vector<protocol::Listed>& rows) {
  std::map<std::string, std::uint32_t> uses;
  for (protocol::Listed& listed : rows) {
    model::Benchmark& benchmark = listed.benchmark;
    // The program may itself have a name with such a number.
    for (std::uint32_t use = ++uses[benchmark.name]; use > 1 && !listed.file.empty();
         use = ++uses[benchmark.name]) {
      const std::string number = text::format(" #{}", use);
      benchmark.name += number;
      benchmark.family += benchmark.family.empty() ? "" : number;
    }
  }
}

std::set<std::string> shared_by_suites(const std::vector<session::Listing>& listings) {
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
  for (session::Listing& listing : listings) {
    std::map<NameInPass, std::uint32_t> namesakes;
    for (protocol::Listed& listed : listing.benchmarks) {
      listed.own_name = listed.benchmark.name;
      listed.namesake = namesakes[{listed.pass, listed.own_name}]++;
    }
  }
  name_after_files(listings, &model::Benchmark::name);
  name_after_files(listings, &model::Benchmark::family);
  for (session::Listing& listing : listings) {
    number_repeats(listing.benchmarks);
  }
  const std::set<std::string> shared = shared_by_suites(listings);
  for (session::Listing& listing : listings) {
    const auto qualify = [&](std::string& name) {
      if (shared.contains(name)) {
        name.insert(0, listing.suite.name + ':');
      }
    };
    for (protocol::Listed& listed : listing.benchmarks) {
      listed.benchmark.suite = listing.suite.name;
      qualify(listed.benchmark.name);
      qualify(listed.benchmark.costs_more_than);
    }
  }
}

}  // namespace twintick::phases
