#include "core/explain/identity.h"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "core/explain/names.h"
#include "text/format.h"

namespace twintick::explain {
namespace {

using model::ProfiledFunction;

/// One compiler gives the line of a function's name, and the other that of its brace.
constexpr std::int64_t most_lines_apart = 4;

struct Member {
  ProfiledFunction* function = nullptr;
  std::size_t column = 0;
  bool has_samples = false;
};

using Group = std::vector<Member>;

/// The suite's own functions, by what `key` makes of their names.
template <typename Key>
std::map<std::string, Group> grouped(std::vector<ProfiledColumn>& columns, Key key) {
  std::map<std::string, Group> groups;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (columns[column].profile == nullptr) {
      continue;
    }
    std::set<std::uint32_t> sampled;
    for (const model::ProfiledStack& stack : columns[column].profile->stacks) {
      sampled.insert(stack.frames.begin(), stack.frames.end());
    }
    for (std::uint32_t at = 0; at < columns[column].functions.size(); ++at) {
      if (ProfiledFunction& each = columns[column].functions[at];
          each.origin == model::Origin::Own) {
        groups[std::string(key(each.name))].push_back({&each, column, sampled.contains(at)});
      }
    }
  }
  return groups;
}

/// GCC records no scopes for an inlined function that is private to its file, and LLVM cannot
/// demangle those of a generic lambda.
void complete_scopes(const Group& group) {
  for (const Member& member : group) {
    ProfiledFunction& function = *member.function;
    if ((!function.inlined && function.name != "lambda") ||
        unscoped(function.name) != function.name) {
      continue;
    }
    std::set<std::string> names;
    for (const Member& other : group) {
      if (other.function->name != function.name && at_same_place(function, *other.function)) {
        names.insert(other.function->name);
      }
    }
    if (names.size() == 1) {
      const std::string& whole = *names.begin();
      if (!function.typed_name.empty()) {
        function.typed_name.insert(0, whole.substr(0, whole.size() - function.name.size()));
      }
      function.name = whole;
    }
  }
}

/// Instances of a template keep their types if one column has all those that any has.
void tell_apart_by_types(const Group& group) {
  std::map<std::size_t, std::set<std::string>> by_column;
  std::set<std::string> all;
  for (const Member& member : group) {
    if (member.has_samples) {
      by_column[member.column].insert(member.function->typed_name);
      all.insert(member.function->typed_name);
    }
  }
  if (all.size() < 2 || all.contains("") ||
      std::ranges::none_of(by_column, [&](const auto& each) { return each.second == all; })) {
    return;
  }
  for (const Member& member : group) {
    if (!member.function->typed_name.empty()) {
      member.function->name = member.function->typed_name;
    }
  }
}

std::vector<Group> by_place(const Group& group) {
  std::vector<Group> places;
  for (const Member& member : group) {
    const auto found = std::ranges::find_if(places, [&](const Group& place) {
      return std::ranges::any_of(place, [&](const Member& each) {
        return at_same_place(*each.function, *member.function);
      });
    });
    (found == places.end() ? places.emplace_back() : *found).push_back(member);
  }
  return places;
}

/// Where a compiler says that it starts, or else where its code does.
std::uint32_t first_line(const Group& place) {
  std::set<std::uint32_t> code_lines;
  for (const Member& member : place) {
    if (member.function->line != 0) {
      return member.function->line;
    }
    code_lines.insert(member.function->code_lines.begin(), member.function->code_lines.end());
  }
  return code_lines.empty() ? 0 : *code_lines.begin();
}

/// Lambdas and overloads get their line, if one column runs several of them.
void tell_apart_by_lines(const Group& group, bool lines_agree) {
  const std::vector<Group> places = by_place(group);
  std::map<std::size_t, std::set<std::uint32_t>> lines_by_column;
  for (const Group& place : places) {
    const std::uint32_t line = first_line(place);
    for (const Member& member : place) {
      member.function->line = member.function->line == 0 ? line : member.function->line;
      if (member.has_samples && !member.function->code_lines.empty()) {
        lines_by_column[member.column].insert(line);
      }
    }
  }
  if (!lines_agree ||
      std::ranges::none_of(lines_by_column, [](auto& each) { return each.second.size() > 1; })) {
    return;
  }
  for (const Group& place : places) {
    for (const Member& member : place) {
      if (const std::uint32_t line = first_line(place); line != 0) {
        member.function->name += text::format(" (line {})", line);
      }
    }
  }
}

}  // namespace

bool at_same_place(const ProfiledFunction& one, const ProfiledFunction& other) {
  if (one.file != other.file) {
    return false;
  }
  if (one.code_lines.empty() || other.code_lines.empty()) {
    return std::abs(std::int64_t{one.line} - other.line) <= most_lines_apart;
  }
  return (one.line != 0 && one.line == other.line) ||
         std::ranges::find_first_of(one.code_lines, other.code_lines) != one.code_lines.end();
}

void name_functions(std::vector<ProfiledColumn>& columns) {
  bool lines_agree = true;
  for (ProfiledColumn& column : columns) {
    lines_agree = lines_agree && have_same_sources(column, columns.front());
    if (column.profile != nullptr) {
      column.functions = column.profile->functions;
    }
    for (ProfiledFunction& function : column.functions) {
      // Nor does GCC give such a lambda a line.
      if (function.name == "operator()" && function.line == 0) {
        function.name = "lambda";
        function.typed_name.clear();
      }
    }
  }
  for (const auto& [name, group] : grouped(columns, unscoped)) {
    complete_scopes(group);
  }
  for (const auto& [name, group] : grouped(columns, std::identity())) {
    tell_apart_by_types(group);
  }
  for (const auto& [name, group] : grouped(columns, std::identity())) {
    tell_apart_by_lines(group, lines_agree);
  }
}

}  // namespace twintick::explain
