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
/// A member with this much of it gives the row its name.
constexpr double least_leading_share = 0.875;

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
      std::vector<const ProfiledFunction*> members;
      for (const std::uint32_t frame : stack.frames) {
        const ProfiledFunction& function = functions_[position][frame];
        if (starts_row(function, head)) {
          path.push_back(row_for(function, head));
          head = &function;
          members = {head};
        } else if (can_hide(function) && (head == nullptr || head->origin == Origin::Own) &&
                   std::ranges::count(members, function.name, &ProfiledFunction::name) == 0) {
          members.push_back(&function);
        }
      }
      if (path.empty()) {
        path.push_back(row_for({root_name}, nullptr));
      }
      Part& part = explanation_.rows[path.back()].parts[position];
      part.samples += stack.samples;
      part.ns = column.ns * part.samples / column.samples;
      if (column.profile->sees_inlining) {
        add_members(path.back(), members, stack.samples / column.samples);
      }
    }
  }

  /// A row that several functions share is called after the innermost that has nearly all its time,
  /// and none in another row.
  void name_shared_rows() {
    for (auto& [position, shared] : shared_rows_) {
      std::ranges::stable_sort(shared.members, std::greater(), &Member::share);
      const Member* leader = nullptr;
      for (const Member& member : shared.members) {
        if (member.share >= least_leading_share * shared.share &&
            rows_with_[member.function->name] == 1 &&
            (leader == nullptr || member.depth > leader->depth)) {
          leader = &member;
        }
      }
      FunctionRow& row = explanation_.rows[position];
      if (leader != nullptr && positions_.emplace(leader->function->name, position).second) {
        row.name = leader->function->name;
        row.place = place_of(*leader->function);
      }
      for (const Member& member : shared.members) {
        if (member.share >= least_member_share * shared.share &&
            member.function->name != row.name) {
          row.with.push_back(member.function->name);
        }
      }
    }
  }

 private:
  /// Shares are sums over the columns that see inlining, and include what a function calls.
  struct Member {
    const ProfiledFunction* function = nullptr;
    std::size_t depth = 0;
    double share = 0;
  };

  struct SharedRow {
    std::vector<Member> members;
    double share = 0;
  };

  /// `functions` are those of one stack within the row, the outermost first.
  void add_members(std::size_t row, const std::vector<const ProfiledFunction*>& functions,
                   double share) {
    SharedRow& shared = shared_rows_[row];
    shared.share += share;
    for (std::size_t depth = 0; depth < functions.size(); ++depth) {
      const std::string& name = functions[depth]->name;
      auto found = std::ranges::find_if(
          shared.members, [&](const Member& each) { return each.function->name == name; });
      if (found == shared.members.end()) {
        found = shared.members.insert(found, {functions[depth], depth});
        ++rows_with_[name];
      }
      found->share += share;
    }
  }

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
    // A function of one name may be C++ in one column and a script in another.
    row.nature = row.nature == Cause::None ? function.cause : row.nature;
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
  std::map<std::size_t, SharedRow> shared_rows_;
  std::map<std::string, std::size_t> rows_with_;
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
