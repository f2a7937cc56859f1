#include "core/explain/advice.h"

#include <algorithm>
#include <array>
#include <map>

#include "core/explain/causes.h"
#include "core/explain/names.h"
#include "text/format.h"

namespace twintick::explain {
namespace {

using model::Cause;
using model::Origin;
using model::ProfiledFunction;

/// Their remedies change the code that has the cost.
constexpr std::array changing_the_caller{Cause::Int128, Cause::LongDouble, Cause::Fma,
                                         Cause::JavaScript, Cause::Memcpy};
/// The parts of the C library that Emscripten has written in JavaScript.
constexpr std::string_view library_scripts =
    "_strptime* _strftime* __*_js _clock_* _fd_* ___syscall_* _random_get _environ_* _getaddrinfo "
    "_getnameinfo _emscripten_date_now _emscripten_get_now _emscripten_resize_heap";

/// The function of a library that the suite's code has called, if the cause lies deeper. Empty if
/// the suite's code is its direct caller.
std::string_view entry_in(const ProfiledColumn& column, const model::ProfiledStack& stack) {
  std::string_view entry;
  bool is_called = false;
  for (const std::uint32_t frame : stack.frames) {
    const ProfiledFunction& function = column.functions[frame];
    if (function.origin == Origin::Own || function.name.starts_with("emscripten::")) {
      entry = {};
      is_called = false;
    } else if (function.cause == Cause::None) {
      entry = entry.empty() ? function.name : entry;
      is_called = is_called || !function.inlined;
    } else if (!is_called && matches_any(function.name, library_scripts)) {
      return std::string_view(function.name).substr(function.name.find_first_not_of('_'));
    } else if (is_called || !function.name.starts_with('(')) {
      break;
    }
  }
  return is_called ? entry : "";
}

/// The one through which most of a finding's time comes, if that mostly comes through libraries.
std::string library_behind(const Explanation& explanation, const Gap& gap, const Finding& finding) {
  const ProfiledColumn& slow = explanation.columns[gap.slow.column];
  std::map<std::string_view, double> samples;
  double balance = 0;
  for (const std::size_t row : finding.rows) {
    for_stacks_in(slow, gap.slow.paths, row, [&](const model::ProfiledStack& stack) {
      if (const std::string_view entry = entry_in(slow, stack); !entry.empty()) {
        samples[entry] += stack.samples;
        balance += stack.samples;
      } else if (!explanation.rows[row].name.starts_with('(')) {
        // The way out of wasm does not tell where it leads.
        balance -= stack.samples;
      }
    });
  }
  const auto most = std::ranges::max_element(samples, {}, [](auto& each) { return each.second; });
  return balance > 0 ? std::string(most->first) : "";
}

}  // namespace

Advice advice_for(const Explanation& explanation, const Gap& gap, const Finding& finding) {
  const CauseText& about = describe(finding.cause);
  const bool against_native = explanation.columns[gap.fast.column].is_native();
  if (explanation.columns[gap.slow.column].is_native()) {
    return {.remedy = std::string(about.native_remedy), .trial = std::string(about.native_trial)};
  }
  Advice advice{std::string(against_native ? about.why : ""), std::string(about.remedy),
                std::string(about.trial)};
  if (std::ranges::count(changing_the_caller, finding.cause) > 0) {
    if (const std::string library = library_behind(explanation, gap, finding); !library.empty()) {
      advice.remedy = text::format(
          "This is inside {}, which is not your code. Call it less often, or do its work yourself.",
          library);
      advice.trial.clear();
    }
  }
  return advice;
}

}  // namespace twintick::explain
