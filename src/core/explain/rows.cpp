#include "core/explain/rows.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/explain/causes.h"
#include "core/explain/condense.h"
#include "core/explain/identity.h"

namespace twintick::explain {
namespace {

using model::Cause;
using model::Origin;
using model::ProfiledFunction;
using model::ProfiledStack;

/// For what lies outside every function that has a row.
constexpr const char* root_name = "(the benchmark)";
/// Of a row: a smaller callee is not named.
constexpr double least_callee_share = 0.05;

class Attribution {
 public:
  explicit Attribution(Explanation& explanation) : explanation_(explanation) {
    for (const ProfiledColumn& column : explanation.columns) {
      for (std::size_t at = 0; column.profile != nullptr && at < column.profile->stacks.size();
           ++at) {
        find_entries(column, column.profile->stacks[at]);
      }
    }
    find_tiny();
  }

  void add_column(std::size_t position) {
    ProfiledColumn& column = explanation_.columns[position];
    std::map<std::pair<std::size_t, std::string>, double> callees;
    for (const ProfiledStack& stack : column.profile->stacks) {
      Path& path = column.paths.emplace_back();
      const ProfiledFunction* head = nullptr;
      const ProfiledFunction* callee = nullptr;
      for (const std::uint32_t frame : stack.frames) {
        const ProfiledFunction& function = column.functions[frame];
        if (starts_row(function, head)) {
          path.push_back(row_for(function, head));
          head = &function;
          callee = nullptr;
        } else if ((!function.inlined || function.origin == Origin::Own) &&
                   !is_plumbing(function)) {
          callee = &function;
        }
      }
      if (path.empty()) {
        path.push_back(row_for({root_name}, nullptr));
      }
      Part& part = explanation_.rows[path.back()].parts[position];
      part.samples += stack.samples;
      part.ns = column.ns * part.samples / column.samples;
      if (callee != nullptr) {
        callees[{path.back(), callee->name}] += stack.samples;
      }
    }
    for (const auto& [key, samples] : callees) {
      FunctionRow& row = explanation_.rows[key.first];
      if (samples >= least_callee_share * row.parts[position].samples && key.second != row.name &&
          std::ranges::count(row.with, key.second) == 0) {
        row.with.push_back(key.second);
      }
    }
  }

 private:
  /// A native sample lands a few instructions late, so the share of such a function would be
  /// largely its neighbours'. One that is larger in another column may well be the reason for a
  /// gap.
  void find_tiny() {
    for (const ProfiledColumn& column : explanation_.columns) {
      for (const ProfiledFunction& function : column.functions) {
        if (column.is_native() && function.inlined && function.tiny == true) {
          tiny_.insert(function.name);
        }
      }
    }
    for (const ProfiledColumn& column : explanation_.columns) {
      for (const ProfiledFunction& function : column.functions) {
        if (!function.inlined || function.tiny == false) {
          tiny_.erase(function.name);
        }
      }
    }
  }

  /// What is wholly inlined everywhere, such as `operator[]`, is part of the line that uses it.
  void find_entries(const ProfiledColumn& column, const ProfiledStack& stack) {
    const ProfiledFunction* entry = nullptr;
    for (const std::uint32_t frame : stack.frames) {
      const ProfiledFunction& function = column.functions[frame];
      if (function.origin != Origin::Standard || is_plumbing(function)) {
        entry = function.origin == Origin::Own ? nullptr : entry;
        continue;
      }
      entry = entry == nullptr ? &function : entry;
      if (!function.inlined) {
        standard_entries_.insert(entry->name);
      }
    }
  }

  /// `head` began the row that the stack has reached. The insides of a library stay in the row of
  /// the function by which it was entered.
  [[nodiscard]] bool starts_row(const ProfiledFunction& function,
                                const ProfiledFunction* head) const {
    if (is_plumbing(function)) {
      return false;
    }
    const Origin outer = head == nullptr ? Origin::Own : head->origin;
    const bool in_cause = outer == Origin::System && head->cause != Cause::None;
    switch (function.origin) {
      case Origin::Own:
        return (!in_cause || !function.file.empty()) &&
               !(outer == Origin::Own && head != nullptr && tiny_.contains(function.name));
      case Origin::Standard:
        return standard_entries_.contains(function.name) && outer != Origin::Standard && !in_cause;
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
                                   .parts = std::vector<Part>(explanation_.columns.size())});
    }
    FunctionRow& row = explanation_.rows[entry->second];
    // A function of one name may be C++ in one column and a script in another.
    row.nature = row.nature == Cause::None ? function.cause : row.nature;
    // A script that serves exceptions or Asyncify does so with all that it calls.
    if (row.nature == Cause::JavaScript && head != nullptr && head->origin == Origin::Script) {
      row.nature = explanation_.rows[positions_.at(head->name)].nature;
    }
    if (row.file.empty()) {
      row.file = function.file;
      row.line = function.line;
    }
    return entry->second;
  }

  Explanation& explanation_;
  /// The standard library's functions that lead to a call within it in some column.
  std::set<std::string> standard_entries_;
  std::set<std::string> tiny_;
  std::map<std::string, std::size_t> positions_;
};

}  // namespace

void attribute(Explanation& explanation) {
  name_functions(explanation.columns);
  Attribution attribution(explanation);
  for (std::size_t column = 0; column < explanation.columns.size(); ++column) {
    if (explanation.columns[column].profile != nullptr) {
      attribution.add_column(column);
    }
  }
}

std::vector<bool> rows_passed(const Explanation& explanation, const ProfiledColumn& column) {
  std::vector<bool> passed(explanation.rows.size());
  for (const Path& path : column.paths) {
    for (const std::size_t row : path) {
      passed[row] = true;
    }
  }
  return passed;
}

Side side_of(const Explanation& explanation, std::size_t column, std::size_t other) {
  const ProfiledColumn& own = explanation.columns[column];
  const ProfiledColumn& against = explanation.columns[other];
  // Another build or benchmark may well have other functions.
  const bool folds = own.profile->sees_inlining && !against.profile->sees_inlining &&
                     own.target->build == against.target->build &&
                     own.is_reference == against.is_reference;
  const std::vector<bool> seen = rows_passed(explanation, against);
  const auto is_hidden = [&](std::size_t position) {
    const FunctionRow& row = explanation.rows[position];
    return !seen[position] && (row.origin == Origin::Own || may_be_an_instruction(row.name));
  };
  Side side{column, own.paths, std::vector<double>(explanation.rows.size())};
  for (std::size_t stack = 0; stack < side.paths.size(); ++stack) {
    Path& path = side.paths[stack];
    while (folds && path.size() > 1 && is_hidden(path.back())) {
      path.pop_back();
    }
    side.ns[path.back()] += own.ns_of(stack);
  }
  return side;
}

std::vector<LineRow> line_rows(const Explanation& explanation) {
  const std::vector<ProfiledColumn>& columns = explanation.columns;
  std::map<std::tuple<std::size_t, std::string_view, std::uint32_t>, std::size_t> positions;
  std::vector<LineRow> lines;
  for (std::size_t position = 0; position < columns.size(); ++position) {
    const ProfiledColumn& column = columns[position];
    for (std::size_t at = 0; at < column.paths.size(); ++at) {
      const std::size_t row = column.paths[at].back();
      const ProfiledStack& stack = column.profile->stacks[at];
      const ProfiledFunction* const own = innermost_own(column.functions, stack.frames);
      if (own == nullptr || stack.line == 0 || explanation.rows[row].origin != Origin::Own) {
        continue;
      }
      const auto [entry, added] = positions.try_emplace({row, own->name, stack.line}, lines.size());
      if (added) {
        lines.push_back({row, own, stack.line, std::vector<double>(columns.size())});
      }
      lines[entry->second].ns[position] += column.ns_of(at);
    }
  }
  return lines;
}

}  // namespace twintick::explain
