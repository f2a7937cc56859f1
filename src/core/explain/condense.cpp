#include "core/explain/condense.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "core/explain/causes.h"
#include "core/explain/instructions.h"
#include "core/explain/names.h"

namespace twintick::explain {
namespace {

using model::Cause;
using model::Origin;
using model::Profile;
using model::ProfiledFunction;
using model::ProfiledStack;
using Frames = std::vector<std::uint32_t>;

/// The runner calls every benchmark, and a program's `main`, from here.
constexpr std::string_view entry_function =
    "twintick::measure::exception_from twintick::program::timed_main";
/// What starts a call, and what a loop calls in order to read the clock.
constexpr std::string_view runner_functions =
    "twintick::measure::* twintick::platform::* twintick::entry::* twintick::run twintick_start "
    "twintick_serve twintick_continue twintick_next_slice* twintick::call_next_slice "
    "benchmark::State::PauseTiming benchmark::State::ResumeTiming";
/// The rest of the interface, whose time is that of its caller.
constexpr std::string_view interface_functions =
    "benchmark::* twintick::gbench::* twintick::api::* twintick::detail::* twintick::State::* "
    "twintick::keep twintick::hide twintick::clobber*";
constexpr std::string_view standard_files = "*/include/c++/* */system/lib/libcxx/*";
constexpr std::string_view system_files =
    "*/emscripten*/system/* */sysroot/include/* /usr/include/bits/* /usr/include/*-linux-*/* "
    "*/lib/gcc/* */lib/clang/* */libgcc/* */libstdc++-v3/*";
constexpr std::string_view interface_files = "*/include/twintick/* */include/benchmark/*";

bool is_system_file(std::string_view file) {
  return matches_any(file, standard_files) || matches_any(file, system_files);
}

Origin origin_of(const ProfiledFunction& function) {
  if (function.origin != Origin::Own) {
    return function.origin;
  }
  ProfiledFunction as_system = function;
  as_system.origin = Origin::System;
  // A program that has been linked with the runtime has no file for its functions.
  const bool may_be_system = function.file.empty() || is_system_file(function.file);
  if (may_be_system && !function.inlined && cause_of(as_system) != Cause::None) {
    return Origin::System;
  }
  if (matches_any(function.name, "std::* __gnu_cxx::*") ||
      matches_any(function.file, standard_files)) {
    return Origin::Standard;
  }
  const bool reserved = function.file.empty() && function.name.starts_with("__");
  return reserved || matches_any(function.file, system_files) ? Origin::System : Origin::Own;
}

void drop_folders(std::string& file) {
  file.erase(0, file.rfind('/') + 1);
}

void identify(ProfiledFunction& function) {
  if (function.layer != model::Layer::None && function.layer != model::Layer::Wasm) {
    drop_folders(function.file);
    return;
  }
  const bool is_label = function.name.starts_with('(') && !function.name.starts_with("(anonymous ");
  const bool is_compiled = function.origin == Origin::Own || function.name.ends_with(')');
  if (function.origin != Origin::Script && is_compiled && !is_label) {
    function.typed_name = typed_name(function.name);
    function.name = short_name(function.name);
  }
  if (function.origin != Origin::Own || function.file.empty() || is_system_file(function.file)) {
    function.name = std::string(common_name(function.name));
  }
  function.origin = origin_of(function);
  function.cause = cause_of(function);
  drop_folders(function.file);
  if (function.origin != Origin::Own || function.typed_name == function.name) {
    function.typed_name.clear();
  }
  if (function.origin != Origin::Own) {
    function.code_lines.clear();
    function.tiny.reset();
  }
  std::ranges::sort(function.code_lines);
}

void add_line(ProfiledFunction& function, std::uint32_t line) {
  if (std::ranges::count(function.vector_lines, line) == 0) {
    function.vector_lines.push_back(line);
  }
}

/// Returns the width of the loop's vectors, and notes their lines.
std::uint32_t examine(const model::Disassembly& code, Loop loop, ProfiledFunction& function) {
  std::uint32_t widest = 0;
  for (std::size_t at = loop.first; at <= loop.last; ++at) {
    if (const std::uint32_t bits = vector_bits(code.instructions[at])) {
      widest = std::max(widest, bits);
      add_line(function, code.instructions[at].line);
    }
  }
  return widest;
}

/// Only loops without another inside count: an outer one is vectorised for none of its own lines.
void examine_sampled_loops(Profile& profile, const model::Disassembly& code) {
  const std::vector<Loop> loops = loops_of(code);
  for (ProfiledStack& stack : profile.stacks) {
    if (innermost_called(profile, stack.frames) != code.function) {
      continue;
    }
    const auto position = static_cast<std::size_t>(
        std::ranges::find(code.instructions, stack.address, &model::Instruction::address) -
        code.instructions.begin());
    const auto loop = std::ranges::find_if(loops, [&](Loop each) { return each.has(position); });
    if (loop != loops.end() && std::none_of(loops.begin(), loop, [&](Loop inner) {
          return loop->has(inner.first) && loop->has(inner.last);
        })) {
      stack.vector_bits = examine(code, *loop, profile.functions[code.function]);
    }
  }
}

void read_code(Profile& profile) {
  for (model::Disassembly& code : profile.disassemblies) {
    for (model::Instruction& instruction : code.instructions) {
      if (is_system_file(instruction.file) || matches_any(instruction.file, interface_files)) {
        instruction.line = 0;
      }
      instruction.file.resize(instruction.line == 0 ? 0 : instruction.file.size());
      drop_folders(instruction.file);
    }
    ProfiledFunction& function = profile.functions.at(code.function);
    if (code.kind == model::CodeKind::Wasm) {
      function.copies_memory = copies_memory(code);
      function.asyncified = is_asyncified(code);
    }
    if (code.kind != model::CodeKind::Engine && profile.sees_inlining) {
      examine_sampled_loops(profile, code);
    } else if (code.kind == model::CodeKind::Wasm) {
      for (const Loop loop : loops_of(code)) {
        examine(code, loop, function);
      }
    }
  }
}

std::uint32_t add_function(Profile& profile, ProfiledFunction function) {
  profile.functions.push_back(std::move(function));
  return static_cast<std::uint32_t>(profile.functions.size() - 1);
}

/// `frames` are what is left of the stack.
std::uint32_t own_line(const Profile& profile, const ProfiledStack& stack, const Frames& frames) {
  const ProfiledFunction* const own = innermost_own(profile.functions, frames);
  for (std::size_t at = std::min(stack.frames.size(), stack.lines.size()); at-- > 0;) {
    if (&profile.functions[stack.frames[at]] == own) {
      return stack.lines[at];
    }
  }
  return 0;
}

/// Their presence shows that a column has a function, even if no sample fell into it.
bool has_own_code(const ProfiledFunction& function) {
  return !function.code_lines.empty() && !matches_any(function.name, runner_functions) &&
         !matches_any(function.name, interface_functions) &&
         !function.name.starts_with("twintick::");
}

/// Takes the runner out of stacks.
class Trimmer {
 public:
  explicit Trimmer(Profile& profile)
      : unknown_(add_function(profile, {.name = "(unknown)", .origin = Origin::System})),
        rewinding_(add_function(profile, {.name = "(rewinding the runner's frames)",
                                          .origin = Origin::System,
                                          .cause = Cause::Asyncify})),
        functions_(profile.functions),
        switches_stacks_(std::ranges::count(functions_, Cause::Asyncify, &ProfiledFunction::cause) >
                         1) {}

  /// Empty for a sample in the runner itself.
  [[nodiscard]] Frames trimmed(Frames frames) const {
    const auto is = [this](std::string_view patterns) {
      return [this, patterns](std::uint32_t frame) {
        return matches_any(functions_[frame].name, patterns);
      };
    };
    const auto entry = std::find_if(frames.rbegin(), frames.rend(), is(entry_function));
    const bool in_benchmark = entry != frames.rend() && entry != frames.rbegin();
    if (in_benchmark) {
      frames.erase(frames.begin(), entry.base());
    }
    if (std::ranges::any_of(frames, is(runner_functions))) {
      // Asyncify leaves and enters the benchmark's callers too, at every switch.
      return switches_stacks_ && !in_benchmark ? Frames{rewinding_} : Frames{};
    }
    const std::uint32_t last = frames.empty() ? unknown_ : frames.back();
    std::erase_if(frames, is(interface_functions));
    drop_leading_plumbing(frames);
    return frames.empty() ? Frames{last} : frames;
  }

 private:
  void drop_leading_plumbing(Frames& frames) const {
    const auto first = std::ranges::find_if(frames, [this](std::uint32_t frame) {
      return !is_plumbing(functions_[frame]) && functions_[frame].origin != Origin::Script;
    });
    if (first != frames.end() && functions_[*first].origin == Origin::Own &&
        !functions_[*first].inlined) {
      frames.erase(frames.begin(), first);
    }
  }

  std::uint32_t unknown_;
  std::uint32_t rewinding_;
  const std::vector<ProfiledFunction>& functions_;
  bool switches_stacks_;
};

}  // namespace

std::optional<std::uint32_t> innermost_called(const Profile& profile, const Frames& frames) {
  const auto found = std::find_if(frames.rbegin(), frames.rend(), [&](std::uint32_t frame) {
    return !profile.functions[frame].inlined;
  });
  return found == frames.rend() ? std::nullopt : std::optional(*found);
}

const ProfiledFunction* innermost_own(const std::vector<ProfiledFunction>& functions,
                                      const Frames& frames) {
  const auto found = std::find_if(frames.rbegin(), frames.rend(), [&](std::uint32_t frame) {
    return functions[frame].origin == Origin::Own;
  });
  return found == frames.rend() ? nullptr : &functions[*found];
}

bool is_plumbing(const ProfiledFunction& function) {
  return matches_any(function.name,
                     "std::function::* std::_Function_handler::* std::__function::* std::__invoke* "
                     "_M_invoke __invoke_* dynCall_* benchmark::internal::*");
}

Profile condense(Profile seen, bool keep_disassemblies) {
  std::ranges::for_each(seen.functions, identify);
  read_code(seen);
  const Trimmer trimmer(seen);
  std::map<std::tuple<Frames, std::uint32_t, std::uint32_t, std::uint64_t>, std::uint32_t> samples;
  for (const ProfiledStack& stack : seen.stacks) {
    if (const Frames frames = trimmer.trimmed(stack.frames); !frames.empty() && stack.samples > 0) {
      samples[{frames, stack.vector_bits, own_line(seen, stack, frames),
               keep_disassemblies ? stack.address : 0}] += stack.samples;
    }
  }

  Profile kept{.reason = seen.reason,
               .sees_inlining = seen.sees_inlining,
               .marked_ns = seen.marked_ns,
               .why_blind = seen.why_blind};
  std::map<std::uint32_t, std::uint32_t> positions;
  const auto keep = [&](std::uint32_t frame) {
    if (!positions.contains(frame)) {
      positions[frame] = add_function(kept, seen.functions[frame]);
    }
    return positions[frame];
  };
  for (const auto& [key, count] : samples) {
    auto [frames, vector_bits, line, address] = key;
    std::ranges::transform(frames, frames.begin(), keep);
    kept.stacks.push_back({frames, count, address, vector_bits, {}, line});
  }
  for (std::uint32_t frame = 0; frame < seen.functions.size(); ++frame) {
    if (has_own_code(seen.functions[frame])) {
      keep(frame);
    }
  }
  for (model::Disassembly& code : seen.disassemblies) {
    if (keep_disassemblies && positions.contains(code.function)) {
      code.function = positions[code.function];
      kept.disassemblies.push_back(std::move(code));
    }
  }
  return kept;
}

}  // namespace twintick::explain
