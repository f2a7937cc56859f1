#include "core/explain/rows.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "core/explain/causes.h"
#include "core/explain/condense.h"
#include "core/explain/names.h"
#include "text/format.h"

namespace twintick::explain {
namespace {

using model::Cause;
using model::Origin;
using model::ProfiledFunction;
using NameSet = std::set<std::string>;

/// For what lies outside every function that all columns see.
constexpr const char* root_name = "(the benchmark)";
/// One compiler gives the line of a function's name, and the other that of its brace.
constexpr std::int64_t most_lines_apart = 4;
/// Of a row: a smaller member is not named.
constexpr double least_member_share = 0.05;

std::string place_of(const ProfiledFunction& function) {
  return function.line == 0 ? function.file : text::format("{}:{}", function.file, function.line);
}

/// GCC records no scopes for an inlined function that is private to its file.
const std::string& full_name(const ProfiledFunction& function, const Explanation& explanation) {
  if (!function.inlined || unscoped(function.name) != function.name) {
    return function.name;
  }
  const std::string_view own =
      function.name == "operator()" ? "lambda" : std::string_view(function.name);
  for (const ProfiledColumn& column : explanation.columns) {
    for (std::size_t i = 0; column.profile != nullptr && i < column.profile->functions.size();
         ++i) {
      const ProfiledFunction& other = column.profile->functions[i];
      if (!other.inlined && other.file == function.file &&
          (unscoped(other.name) == own || unscoped(other.name) == function.name) &&
          std::abs(std::int64_t{other.line} - function.line) <= most_lines_apart) {
        return other.name;
      }
    }
  }
  return function.name;
}

class Attribution {
 public:
  explicit Attribution(Explanation& explanation) : explanation_(explanation) {
    for (const ProfiledColumn& column : explanation.columns) {
      std::vector<ProfiledFunction>& functions = functions_.emplace_back();
      if (column.profile != nullptr) {
        functions = column.profile->functions;
      }
      for (ProfiledFunction& function : functions) {
        function.name = full_name(function, explanation);
        if (!function.inlined) {
          called_.insert(function.name);
        }
      }
    }
    for (std::size_t column = 0; column < functions_.size(); ++column) {
      find_hidden_from(column);
    }
  }

  void add_column(std::size_t position) {
    ProfiledColumn& column = explanation_.columns[position];
    for (const model::ProfiledStack& stack : column.profile->stacks) {
      std::vector<std::size_t>& path = column.paths.emplace_back();
      const ProfiledFunction* head = nullptr;
      const ProfiledFunction* member = nullptr;
      for (const std::uint32_t frame : stack.frames) {
        const ProfiledFunction& function = functions_[position][frame];
        if (starts_row(function, head)) {
          path.push_back(row_for(function, head));
          head = member = &function;
        } else if (can_hide(function) && (head == nullptr || head->origin == Origin::Own)) {
          member = &function;
        }
      }
      if (path.empty()) {
        path.push_back(row_for({root_name}, nullptr));
      }
      Part& part = explanation_.rows[path.back()].parts[position];
      part.samples += stack.samples;
      part.ns = column.ns * part.samples / column.samples;
      if (member != nullptr && column.profile->sees_inlining) {
        Member& entry = members_[path.back()][member->name];
        entry = {member, entry.share + stack.samples / column.samples};
      }
    }
  }

  /// A row that several functions share is called after the one that has most of its time.
  void name_shared_rows() {
    for (const auto& [position, by_name] : members_) {
      std::vector<Member> members;
      double total = 0;
      for (const auto& [name, member] : by_name) {
        members.push_back(member);
        total += member.share;
      }
      std::ranges::stable_sort(members, std::greater(), &Member::share);
      FunctionRow& row = explanation_.rows[position];
      const ProfiledFunction& largest = *members.front().function;
      const bool leads = members.front().share > total / 2 || row.name == root_name;
      if (leads && positions_.emplace(largest.name, position).second) {
        row.with = row.name == root_name ? row.with : std::vector{row.name};
        row.name = largest.name;
        row.place = place_of(largest);
      }
      for (const Member& member : members) {
        const std::string& name = member.function->name;
        if (member.share >= least_member_share * total && name != row.name &&
            std::ranges::count(row.with, name) == 0) {
          row.with.push_back(name);
        }
      }
    }
  }

 private:
  struct Member {
    const ProfiledFunction* function = nullptr;
    double share = 0;
  };

  static bool can_hide(const ProfiledFunction& function) {
    return (function.origin == Origin::Own && !is_plumbing(function)) ||
           may_be_an_instruction(function.name);
  }

  /// Another build may well have other functions, so only its own shows what a column misses.
  void find_hidden_from(std::size_t position) {
    const ProfiledColumn& blind = explanation_.columns[position];
    if (blind.profile == nullptr || blind.profile->sees_inlining) {
      return;
    }
    NameSet seen;
    for (const ProfiledFunction& function : functions_[position]) {
      seen.insert(function.name);
    }
    for (std::size_t other = 0; other < functions_.size(); ++other) {
      const model::Target& target = *explanation_.columns[other].target;
      if (target.build != blind.target->build || target.run != blind.target->run) {
        continue;
      }
      for (const ProfiledFunction& function : functions_[other]) {
        if (can_hide(function) && !seen.contains(function.name)) {
          hidden_.insert(function.name);
        }
      }
    }
  }

  /// `head` began the row that the stack has reached. The insides of a library stay in the row of
  /// the function by which it was entered.
  [[nodiscard]] bool starts_row(const ProfiledFunction& function,
                                const ProfiledFunction* head) const {
    if (hidden_.contains(function.name) || is_plumbing(function)) {
      return false;
    }
    const Origin outer = head == nullptr ? Origin::Own : head->origin;
    const bool in_cause = outer == Origin::System && head->cause != Cause::None;
    switch (function.origin) {
      case Origin::Own:
        return !in_cause || !function.file.empty();
      case Origin::Standard:
        return called_.contains(function.name) && outer != Origin::Standard && !in_cause;
      case Origin::System:
        return !function.inlined && !in_cause &&
               (outer != Origin::System || function.cause != Cause::None);
      case Origin::Script:
        break;
    }
    return !in_cause;
  }

  std::size_t row_for(const ProfiledFunction& function, const ProfiledFunction* head) {
    const auto [entry, added] = positions_.emplace(function.name, explanation_.rows.size());
    if (added) {
      explanation_.rows.push_back({.name = function.name,
                                   .origin = function.origin,
                                   .nature = function.cause,
                                   .parts = std::vector<Part>(functions_.size())});
    }
    FunctionRow& row = explanation_.rows[entry->second];
    // A script that serves exceptions or Asyncify does so with all that it calls.
    if (row.nature == Cause::JavaScript && head != nullptr && head->origin == Origin::Script) {
      row.nature = explanation_.rows[positions_.at(head->name)].nature;
    }
    row.place = row.place.empty() ? place_of(function) : row.place;
    return entry->second;
  }

  Explanation& explanation_;
  /// For each column, its functions under their full names.
  std::vector<std::vector<ProfiledFunction>> functions_;
  /// Not inlined in some column.
  NameSet called_;
  NameSet hidden_;
  std::map<std::string, std::size_t> positions_;
  std::map<std::size_t, std::map<std::string, Member>> members_;
};

}  // namespace

void attribute(Explanation& explanation) {
  Attribution attribution(explanation);
  for (std::size_t column = 0; column < explanation.columns.size(); ++column) {
    if (explanation.columns[column].profile != nullptr) {
      attribution.add_column(column);
    }
  }
  attribution.name_shared_rows();
}

}  // namespace twintick::explain
