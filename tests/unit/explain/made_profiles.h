#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/explain/condense.h"
#include "core/explain/explanation.h"
#include "core/report/report.h"
#include "support/made_results.h"

// Profiles as hosts report them, with known answers.

namespace twintick::test {

using model::ProfiledFunction;

inline ProfiledFunction own(const std::string& name, std::uint32_t line = 1) {
  return {name, "/home/me/c++/bench.cpp", line};
}

inline ProfiledFunction inlined(ProfiledFunction function) {
  function.inlined = true;
  return function;
}

inline ProfiledFunction with_code(ProfiledFunction function, std::vector<std::uint32_t> lines) {
  function.code_lines = std::move(lines);
  return function;
}

inline ProfiledFunction runtime(const std::string& name, const std::string& file = "any.c") {
  return {name, "/emsdk/emscripten/system/lib/" + file, 1};
}

inline ProfiledFunction shared(const std::string& name) {
  return {name, "/lib/libc.so.6", 0, model::Origin::System};
}

inline ProfiledFunction script(const std::string& name) {
  return {name, "/cache/wasm/bench.plain.js", 1, model::Origin::Script};
}

struct Seen {
  model::Profile profile;
  bool is_native = false;

  std::uint32_t position(const ProfiledFunction& function) {
    auto& all = profile.functions;
    auto found = std::ranges::find(all, function);
    found = found == all.end() ? all.insert(found, function) : found;
    return static_cast<std::uint32_t>(found - all.begin());
  }

  Seen& raw(std::uint32_t samples, const std::vector<ProfiledFunction>& stack,
            std::uint64_t address = 0) {
    profile.stacks.push_back({{}, samples, address});
    for (const ProfiledFunction& function : stack) {
      profile.stacks.back().frames.push_back(position(function));
    }
    return *this;
  }

  /// Below the runner and the benchmark's function.
  Seen& in(std::uint32_t samples, std::vector<ProfiledFunction> stack = {},
           std::uint64_t address = 0) {
    stack.insert(stack.begin(), {{"twintick::measure::Runner::step()"},
                                 {"twintick::measure::exception_from(int)"},
                                 {"std::__2::__function::__func<void (*)()>::operator()(int)"},
                                 own("bench(twintick::State&)")});
    return raw(samples, stack, address);
  }

  /// The innermost function of the last stack has reached this line.
  Seen& on_line(std::uint32_t line) {
    profile.stacks.back().lines.resize(profile.stacks.back().frames.size(), line);
    return *this;
  }

  /// Each instruction's address is its position, and all are on line 7.
  Seen& code(const ProfiledFunction& function, const std::vector<std::string>& texts) {
    using model::CodeKind;
    model::Disassembly code{position(function), is_native ? CodeKind::Native : CodeKind::Wasm};
    for (const std::string& text : texts) {
      code.instructions.push_back({code.instructions.size(), text, 0, function.file, 7});
    }
    profile.disassemblies.push_back(code);
    return *this;
  }
};

inline Seen natively() {
  return {{.sees_inlining = true}, true};
}

inline Seen under_wasm() {
  return {{.sees_inlining = true}};
}

/// Under wasm, without a marked twin.
inline Seen blind() {
  return {{.why_blind = "its twin failed"}};
}

struct Explained {
  model::Results results;
  analysis::Analysis analysis = {};
  explain::Explanation explanation = {};

  Explained& column(const std::string& name, double ns, const Seen& seen) {
    add(results, "b", name, steady(ns)).profile = explain::condense(seen.profile, true);
    model::Target& target = results.targets.back();
    target.environment.standard_library = seen.is_native ? "libstdc++ 12" : "libc++ 19";
    target.environment.engine = seen.is_native ? "native" : "Node.js";
    target.modules.resize(seen.is_native ? 0 : 1);
    if (const auto slash = name.find('/'); slash != std::string::npos) {
      target.runs_on = name.substr(0, slash);
      target.build = name.substr(slash + 1);
    }
    analysis = analysis::analyse(results, 0);
    explanation = explain::explain(analysis).at(0);
    return *this;
  }

  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> found;
    for (const std::size_t row : explanation.order) {
      found.push_back(explanation.rows[row].name);
    }
    return found;
  }

  [[nodiscard]] const explain::FunctionRow& row(const std::string& name) const {
    const auto& rows = explanation.rows;
    return rows.at(std::ranges::find(rows, name, &explain::FunctionRow::name) - rows.begin());
  }

  [[nodiscard]] std::vector<model::Cause> causes() const {
    std::vector<model::Cause> found;
    for (const explain::Finding& finding : explanation.gaps.at(0).findings) {
      found.push_back(finding.cause);
    }
    return found;
  }
};

inline bool says(const Explained& made, const std::string& words, const char* format = "table") {
  return report::render(made.results, {format}).text.find(words) != std::string::npos;
}

}  // namespace twintick::test
