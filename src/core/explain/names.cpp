#include "core/explain/names.h"

#include <algorithm>

namespace twintick::explain {
namespace {

constexpr auto nowhere = std::string_view::npos;

void replace_all(std::string& text, std::string_view part, std::string_view by = "") {
  for (auto at = text.find(part); at != nowhere; at = text.find(part, at + by.size())) {
    text.replace(at, part.size(), by);
  }
}

bool take(std::string_view& rest, std::string_view prefix) {
  const bool found = rest.starts_with(prefix);
  rest.remove_prefix(found ? prefix.size() : 0);
  return found;
}

std::string_view take_first(std::string_view& rest, std::size_t length) {
  const std::string_view taken = rest.substr(0, length);
  rest.remove_prefix(taken.size());
  return taken;
}

/// Takes a bracket and all up to its partner. Inside parentheses, `<` may be a comparison.
std::string_view take_group(std::string_view& rest) {
  int round = 0;
  int angle = 0;
  std::size_t length = 0;
  do {
    const char c = rest[length++];
    round += c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
    angle += round > 0 ? 0 : c == '<' ? 1 : c == '>' ? -1 : 0;
  } while ((round > 0 || angle > 0) && length < rest.size());
  return take_first(rest, length);
}

/// "<3, true>" for "<3ul, true>", and nothing if a type is among the arguments.
std::string numeric_arguments(std::string_view group) {
  std::string kept(group);
  std::string digits = kept;
  replace_all(digits, "true", "1");
  replace_all(digits, "false", "0");
  if (digits.find_first_not_of("<>0123456789-ul, ") != nowhere ||
      digits.find_first_of("0123456789") == nowhere) {
    return "";
  }
  for (std::size_t at = kept.size(); at-- > 1;) {
    if (kept[at - 1] >= '0' && kept[at - 1] <= '9') {
      kept.erase(at, kept.find_first_not_of("ul", at) - at);
    }
  }
  return kept;
}

/// Compilers order the words of an integer type differently, and 64 bits are `long` or `long long`.
std::string simple_type(std::string_view type) {
  const std::string spaced = " " + std::string(type) + " ";
  const auto has = [&](const char* word) { return spaced.find(word) != nowhere; };
  for (const std::string size : {"double", "long", "short", "char", "int"}) {
    if (has((" " + size + " ").c_str()) && !has("*") && !has("&")) {
      return (has(" unsigned ")                   ? "unsigned "
              : size == "double" && has(" long ") ? "long "
                                                  : "") +
             size;
    }
  }
  const std::string number = numeric_arguments(type);
  return number.empty() ? std::string(unscoped(type)) : number;
}

/// "<Fast, 3>" for "<ns::Fast, 3ul>", and nothing if an argument has brackets or no name.
std::string simple_arguments(std::string_view group) {
  if (group.size() < 3 || group.find_first_of("<({[$'", 1) != nowhere) {
    return "";
  }
  std::string kept;
  for (std::string_view rest = group.substr(1, group.size() - 2); !rest.empty(); take(rest, ", ")) {
    kept += (kept.empty() ? "<" : ", ") + simple_type(take_first(rest, rest.find(", ")));
  }
  return kept + ">";
}

/// What follows the word `operator`.
std::string_view take_operator(std::string_view& rest) {
  if (rest.starts_with("()")) {
    return take_first(rest, 2);
  }
  if (rest.starts_with(' ')) {
    return take_first(rest, rest.find_first_of("(<"));
  }
  std::size_t length = std::min(rest.find_first_not_of("<>=!+-*/%^&|~,[]"), rest.size());
  // The last `<` of `operator<<int>` opens the template's arguments.
  if (length > 1 && length < rest.size() && rest[length - 1] == '<' && rest[length] != '(') {
    --length;
  }
  return take_first(rest, length);
}

/// After parameters: whether they were those of an enclosing function, or part of a return type.
bool goes_on(std::string_view& rest) {
  while (take(rest, " const") || take(rest, " volatile") || take(rest, " &&") || take(rest, " &")) {
  }
  return rest.starts_with("::") ||
         (rest.starts_with(' ') && !rest.starts_with(" (") && rest.find('(') != nowhere);
}

/// Each compiler numbers them in its own way.
bool take_lambda(std::string_view& rest) {
  if (rest.starts_with("{lambda")) {
    take_group(rest);
  } else if (take(rest, "'lambda") || take(rest, "$_")) {
    take_first(rest, rest.find_first_not_of("0123456789'"));
  } else {
    return false;
  }
  return true;
}

bool matches(std::string_view name, std::string_view pattern) {
  if (!take(name, take_first(pattern, pattern.find('*')))) {
    return false;
  }
  while (take(pattern, "*")) {
    const std::string_view piece = take_first(pattern, pattern.find('*'));
    if (pattern.empty()) {
      return name.ends_with(piece);
    }
    const std::size_t at = name.find(piece);
    if (at == nowhere) {
      return false;
    }
    name.remove_prefix(at + piece.size());
  }
  return name.empty();
}

/// `arguments` gives what stays of a template's.
std::string shortened(std::string_view demangled, std::string (*arguments)(std::string_view)) {
  std::string whole(demangled);
  for (const char* scope : {"(anonymous namespace)::", "__1::", "__2::", "__cxx11::"}) {
    replace_all(whole, scope);
  }
  std::string name;
  for (std::string_view rest = whole; !rest.empty() && rest.front() != '.';) {
    const char c = rest.front();
    if (unscoped(name) == "operator" && c != '_' && (c < 'a' || c > 'z')) {
      name += take_operator(rest);
      if (unscoped(name) != "operator") {
        continue;
      }
    }
    if (take_lambda(rest)) {
      name += "lambda";
    } else if (c == '<') {
      name += arguments(take_group(rest));
    } else if (c == '[' || c == '(') {
      take_group(rest);
      if (c == '(' && !goes_on(rest)) {
        break;
      }
    } else if (take(rest, " ")) {
      // That was the return type.
      if (!rest.starts_with('(') && !rest.starts_with('[') && !rest.starts_with('<')) {
        name.clear();
      }
    } else {
      name += take_first(rest, 1);
    }
  }
  replace_all(name, "lambda::operator()", "lambda");
  return name.empty() ? std::string(demangled) : name;
}

}  // namespace

std::string short_name(std::string_view demangled) {
  return shortened(demangled, numeric_arguments);
}

std::string typed_name(std::string_view demangled) {
  return shortened(demangled, simple_arguments);
}

std::string_view unscoped(std::string_view name) {
  const std::size_t scope = name.rfind("::");
  return scope == nowhere ? name : name.substr(scope + 2);
}

bool matches_any(std::string_view name, std::string_view patterns) {
  while (!patterns.empty()) {
    if (matches(name, take_first(patterns, patterns.find(' ')))) {
      return true;
    }
    take(patterns, " ");
  }
  return false;
}

}  // namespace twintick::explain
