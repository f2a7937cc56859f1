#include "standalone/take_arguments.h"

#include <algorithm>
#include <string_view>

#include "core/options/commands.h"

namespace twintick::standalone {
namespace {

/// How many arguments from this one on belong to twintick: none, a flag, or a flag and its value.
int own_length(std::string_view argument, const std::vector<options::Flag>& flags) {
  const std::string_view name = argument.substr(0, argument.find('='));
  const auto flag = std::find_if(flags.begin(), flags.end(),
                                 [name](const options::Flag& each) { return each.names == name; });
  if (flag == flags.end()) {
    return argument == "--help" ? 1 : 0;
  }
  return flag->kind == options::Flag::Kind::Switch || name != argument ? 1 : 2;
}

}  // namespace

std::vector<std::string> take_own_arguments(int& argc, char** argv) {
  if (argc < 2) {
    return {};
  }
  options::Invocation unused;
  const auto flags = options::suite_flags(unused, options::Caller::Kind::Native);
  const std::string_view first = argv[1];
  int to_take = first == "report" || first == "--version" ? argc : 0;
  bool past_options = false;

  std::vector<std::string> taken;
  int kept = 1;
  for (int index = 1; index < argc; ++index) {
    past_options = past_options || std::string_view(argv[index]) == "--";
    if (to_take == 0 && !past_options) {
      to_take = own_length(argv[index], flags);
    }
    if (to_take > 0) {
      taken.emplace_back(argv[index]);
      --to_take;
    } else {
      argv[kept++] = argv[index];
    }
  }
  std::fill(argv + kept, argv + argc, nullptr);
  argc = kept;
  return taken;
}

}  // namespace twintick::standalone
