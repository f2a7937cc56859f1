#include "core/size/names.h"

#include <algorithm>
#include <array>

#include "core/explain/names.h"

namespace twintick::size {
namespace {

constexpr auto nowhere = std::string_view::npos;

constexpr auto helper_prefixes = std::to_array<std::string_view>(
    {"vtable for ", "construction vtable for ", "VTT for ", "typeinfo for ", "typeinfo name for ",
     "guard variable for ", "reference temporary for ", "non-virtual thunk to ",
     "virtual thunk to ", "covariant return thunk to "});

struct Contents {
  std::string_view name;
  std::string_view patterns;
};

/// The symbols that compilers make up, and number anew in each build.
constexpr auto made_up_symbols = std::to_array<Contents>({
    {"(string literals)", ".L.str* .Lstr* .L__func__* .L__FUNCTION__* .L__PRETTY_FUNCTION__*"},
    {"(exception tables)", "GCC_except_table*"},
    {"(switch tables)", ".Lswitch.table.* CSWTCH.*"},
});

constexpr auto input_sections = std::to_array<Contents>({
    {"(string literals)", ".rodata*.str* <merged>.rodata"},
    {"(constants)", ".rodata.cst*"},
    {"(exception tables)", "*.gcc_except_table*"},
});

template <typename Table>
std::string_view first_match(const Table& table, std::string_view name) {
  const auto found = std::ranges::find_if(
      table, [&](const Contents& each) { return explain::matches_any(name, each.patterns); });
  return found == table.end() ? "" : found->name;
}

/// Other languages' names hold dots too, so only the suffixes of clones go.
std::string_view without_clone_suffix(std::string_view name) {
  for (const char* suffix : {".cold", ".isra.", ".part.", ".constprop.", ".llvm.", ".lto_priv."}) {
    name = name.substr(0, name.find(suffix, 1));
  }
  const std::size_t last = name.find_last_not_of("0123456789");
  const bool numbered = last != nowhere && last > 0 && last + 1 < name.size() && name[last] == '.';
  return numbered ? name.substr(0, last) : name;
}

/// explain::short_name keeps those that are numbers.
std::string without_arguments(std::string name) {
  for (auto open = name.find('<'); open != nowhere; open = name.find('<', open)) {
    const std::size_t close = name.find_first_of("<>", open + 1);
    if (close != nowhere && name[close] == '>' && name.compare(open, 3, "<=>") != 0) {
      name.erase(open, close + 1 - open);
    } else {
      ++open;
    }
  }
  return name;
}

}  // namespace

std::string_view subject_of(std::string_view name) {
  const auto prefix = std::ranges::find_if(
      helper_prefixes, [&](std::string_view each) { return name.starts_with(each); });
  return prefix == helper_prefixes.end() ? name : name.substr(prefix->size());
}

std::string folded_name(std::string_view demangled) {
  if (const std::string_view contents = first_match(made_up_symbols, demangled);
      !contents.empty()) {
    return std::string(contents);
  }
  // Clang's name for the initial value of a local array.
  if (constexpr std::string_view local = ".L__const."; demangled.starts_with(local)) {
    return std::string(without_clone_suffix(demangled.substr(local.size())));
  }
  const std::string_view subject = subject_of(demangled);
  const std::string prefix(demangled.substr(0, demangled.size() - subject.size()));
  // No name of C++ starts as Rust's `<T as Trait>::f` does.
  if (subject.find_first_of("(<:") == nowhere || subject.starts_with('<')) {
    return prefix + std::string(without_clone_suffix(subject));
  }
  return prefix + without_arguments(explain::short_name(subject));
}

std::string_view contents_of_input(std::string_view section) {
  return first_match(input_sections, section);
}

std::string pattern_word(std::string_view name) {
  std::string word(name);
  std::ranges::replace(word, ' ', '?');
  return word;
}

std::string_view base_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

}  // namespace twintick::size
