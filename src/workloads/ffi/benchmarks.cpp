// One iteration is one call.

#include <cstdint>
#include <functional>
#include <string>
#include <utility>

#include "twintick/twintick.h"
#include "workloads/ffi/boundaries.h"
#include "workloads/ffi/call_loop.h"
#include "workloads/ffi/callees.h"

namespace twintick::workloads::ffi {
namespace {

using Function = std::function<void(State&)>;
using std::uint32_t;

constexpr std::uint64_t checksum_calls = 1000;

/// A compiler that could see the input would replace the loop by a formula. No engine does that,
/// so the floor need not pay for the store with which `hide` guards constants from them.
void time_inline(State& state) {
  time_calls(state, [total = uint32_t{0}](uint32_t a, uint32_t b, uint32_t c) mutable {
    hide_from_compiler(a);
    return total += a + b + c;
  });
}

void time_direct(State& state, Counting counting) {
  time_calls(
      state, [](uint32_t a, uint32_t b, uint32_t c) { return accumulate(a, b, c); }, counting);
}

void time_stateless(State& state) {
  time_calls(state, [total = uint32_t{0}](uint32_t a, uint32_t b, uint32_t c) mutable {
    return total += sum(a, b, c);
  });
}

void time_pointer(State& state, Counting counting) {
  Accumulate* target = accumulate;
  hide(target);
  time_calls(
      state, [target](uint32_t a, uint32_t b, uint32_t c) { return target(a, b, c); }, counting);
}

void time_stateless_pointer(State& state) {
  Accumulate* target = sum;
  hide(target);
  time_calls(state, [target, total = uint32_t{0}](uint32_t a, uint32_t b, uint32_t c) mutable {
    return total += target(a, b, c);
  });
}

/// In an order that no branch predictor can learn.
void time_mixed_pointers(State& state) {
  auto targets = mixed_targets();
  hide(targets);
  // The sequence goes on from call to call, so that no batch repeats an earlier one.
  static uint32_t seed = 0;
  uint32_t random = seed;
  time_calls(state, [&targets, &random](uint32_t a, uint32_t b, uint32_t c) {
    random = random * 1664525 + 1013904223;
    return targets[random >> 29](a, b, c);
  });
  seed = random;
}

void time_mixed_in_turn(State& state) {
  auto targets = mixed_targets();
  hide(targets);
  time_calls(state, [&targets](uint32_t a, uint32_t b, uint32_t c) {
    return targets[a % targets.size()](a, b, c);
  });
}

void time_virtual(State& state) {
  Accumulator* object = &virtual_accumulator();
  hide(object);
  time_calls(state,
             [object](uint32_t a, uint32_t b, uint32_t c) { return object->accumulate(a, b, c); });
}

void time_std_function(State& state) {
  std::function<Accumulate> function = wrapped_accumulator();
  hide(function);
  time_calls(state, [&function](uint32_t a, uint32_t b, uint32_t c) { return function(a, b, c); });
}

template <typename Argument>
Function with(void (*function)(State&, Argument), Argument argument) {
  return [function, argument](State& state) { function(state, argument); };
}

Benchmark& add_call(const std::string& name, Function function, Listing listing) {
  return add("ffi/" + name, std::move(function))
      .listing(listing)
      .checksum_iterations(checksum_calls)
      .costs_more_than("ffi/inline");
}

/// A row for each size of data. Only `default_size`, if it is one of them, is in the default run.
void add_sizes(const std::string& name, const Function& function, std::int64_t default_size = 0) {
  for (const std::int64_t size : {16, 1024, 65536}) {
    add_call(name, function, size == default_size ? Listing::Default : Listing::Sweep)
        .params({size});
  }
}

void add_cpp_calls() {
  add("ffi/inline", time_inline).checksum_iterations(checksum_calls).loop_only();
  add_call("direct", with(time_direct, Counting::Afresh), Listing::Default);
  add_call("stateless", time_stateless, Listing::Default);
  add_call("pointer", with(time_pointer, Counting::Afresh), Listing::Default);
  add_call("stateless_pointer", time_stateless_pointer, Listing::Sweep);
  add_call("mixed_pointers", time_mixed_pointers, Listing::Default);
  add_call("mixed_in_turn", time_mixed_in_turn, Listing::Sweep);
  add_call("virtual", time_virtual, Listing::Default);
  add_call("std_function", time_std_function, Listing::Sweep);
  add_call("shared_library", time_shared_library, Listing::Default).skip(why_no_shared_library);
  add_call("libffi", time_libffi, Listing::Sweep).skip(why_no_libffi);
}

void add_calls_to_js() {
  add_call("js_import", with(time_js_import, Counting::Afresh), Listing::Default);
  add_call("to_js/em_js", with(time_to_js, ToJs::EmJs), Listing::Sweep);
  add_call("to_js/em_asm", with(time_to_js, ToJs::EmAsm), Listing::Default);
  add_call("to_js/embind_val", with(time_to_js, ToJs::EmbindVal), Listing::Default);
  add_call("to_js/f64", with(time_to_js, ToJs::F64), Listing::Sweep);
  add_call("to_js/i64", with(time_to_js, ToJs::I64), Listing::Sweep);
  add_sizes("to_js/string", with(time_to_js, ToJs::String), 1024);
  add_sizes("to_js/bytes_copied", with(time_to_js, ToJs::BytesCopied), 65536);
  add_sizes("to_js/bytes_viewed", with(time_to_js, ToJs::BytesViewed), 65536);
}

void add_calls_from_js() {
  add_call("from_js/export", with(time_from_js, FromJs::Export), Listing::Default);
  add_call("from_js/cwrap", with(time_from_js, FromJs::Cwrap), Listing::Sweep);
  add_call("from_js/ccall", with(time_from_js, FromJs::Ccall), Listing::Sweep);
  add_call("from_js/embind", with(time_from_js, FromJs::Embind), Listing::Sweep);
  add_call("from_js/f64", with(time_from_js, FromJs::F64), Listing::Sweep);
  add_call("from_js/i64", with(time_from_js, FromJs::I64), Listing::Sweep);
  add_sizes("from_js/string", with(time_from_js, FromJs::String));
  add_sizes("from_js/bytes_copied", with(time_from_js, FromJs::BytesCopied));
  add_sizes("from_js/bytes_viewed", with(time_from_js, FromJs::BytesViewed));
}

void add_classic_calls() {
  add("ffi/classic/direct", with(time_direct, Counting::Carried)).listing(Listing::Hidden);
  add("ffi/classic/pointer", with(time_pointer, Counting::Carried)).listing(Listing::Hidden);
  add("ffi/classic/js_import", with(time_js_import, Counting::Carried)).listing(Listing::Hidden);
}

TWINTICK_REGISTER {
  add_cpp_calls();
  add_calls_to_js();
  add_calls_from_js();
  add_classic_calls();
}

}  // namespace
}  // namespace twintick::workloads::ffi
