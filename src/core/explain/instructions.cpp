#include "core/explain/instructions.h"

#include <algorithm>
#include <charconv>
#include <string_view>

#include "core/explain/names.h"

namespace twintick::explain {
namespace {

std::string_view mnemonic(const model::Instruction& instruction) {
  return std::string_view(instruction.text).substr(0, instruction.text.find(' '));
}

std::vector<Loop> nested_loops(const std::vector<model::Instruction>& code) {
  std::vector<Loop> loops;
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (matches_any(mnemonic(code[at]), "block loop if try try_table")) {
      open.push_back(at);
    } else if (matches_any(mnemonic(code[at]), "end end_* delegate") && !open.empty()) {
      if (mnemonic(code[open.back()]) == "loop") {
        loops.push_back({open.back(), at});
      }
      open.pop_back();
    }
  }
  return loops;
}

std::vector<Loop> backward_jumps(const std::vector<model::Instruction>& code) {
  std::vector<Loop> loops;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const std::string& text = code[at].text;
    const std::size_t operand = text.rfind(" 0x");
    if (operand == std::string::npos || !matches_any(mnemonic(code[at]), "j* b b.* cb* tb*")) {
      continue;
    }
    std::uint64_t target = 0;
    std::from_chars(text.data() + operand + 3, text.data() + text.size(), target, 16);
    const auto first = std::ranges::lower_bound(code, target, {}, &model::Instruction::address);
    if (target <= code[at].address && first != code.end() && first->address == target) {
      loops.push_back({static_cast<std::size_t>(first - code.begin()), at});
    }
  }
  return loops;
}

bool is_packed_arithmetic(std::string_view name) {
  name.remove_prefix(name.starts_with('v') ? 1 : 0);
  return matches_any(
             name,
             "padd* psub* pmul* pmadd* pmin* pmax* pcmp* pand* por* psll* psrl* psra* "
             "psad* pavg* pabs* pshufb pdp* pternlog* "
             "pack* pmovsx* pmovzx* cvtdq2* cvtps2* cvtpd2* cvttp* cvtph2* cvtudq2* cvtqq2*") ||
         (matches_any(name, "*ps *pd") &&
          matches_any(name, "add* sub* mul* div* min* max* sqrt* cmp* fmadd* fmsub* fnmadd*"));
}

}  // namespace

std::vector<Loop> loops_of(const model::Disassembly& code) {
  std::vector<Loop> loops = code.kind == model::CodeKind::Wasm ? nested_loops(code.instructions)
                                                               : backward_jumps(code.instructions);
  std::ranges::stable_sort(loops, {}, [](const Loop& loop) { return loop.last - loop.first; });
  return loops;
}

std::uint32_t vector_bits(const model::Instruction& instruction) {
  const std::string_view name = mnemonic(instruction);
  const std::string& text = instruction.text;
  if (matches_any(name, "i8x16.* i16x8.* i32x4.* i64x2.* f32x4.* f64x2.* v128.and* v128.or")) {
    return matches_any(name, "*.splat *_lane*") ? 0 : 128;
  }
  if (matches_any(text, "*.16b* *.8h* *.4s* *.2d*")) {
    return matches_any(name, "mov* dup ld* st*") ? 0 : 128;
  }
  if (!is_packed_arithmetic(name)) {
    return 0;
  }
  return matches_any(text, "*zmm*") ? 512 : matches_any(text, "*ymm*") ? 256 : 128;
}

bool copies_memory(const model::Disassembly& wasm) {
  return std::ranges::any_of(wasm.instructions, [](const model::Instruction& instruction) {
    return matches_any(mnemonic(instruction), "memory.copy memory.fill");
  });
}

bool is_asyncified(const model::Disassembly& wasm) {
  const std::vector<model::Instruction>& code = wasm.instructions;
  constexpr std::size_t prologue = 8;
  for (std::size_t at = 0; at < prologue && at + 2 < code.size(); ++at) {
    if (mnemonic(code[at]) == "global.get" && code[at + 1].text == "i32.const 2" &&
        code[at + 2].text == "i32.eq") {
      return true;
    }
  }
  return false;
}

}  // namespace twintick::explain
