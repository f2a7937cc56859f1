#pragma once

#include "twintick/twintick.h"
#include "workloads/ffi/call_loop.h"

// Calls that leave the program. Each exists on one kind of platform, and the other skips it.

namespace twintick::workloads::ffi {

void time_shared_library(State& state);
void time_libffi(State& state);
/// Why this platform lacks each of the two; empty if it has it.
extern const char* const why_no_shared_library;
extern const char* const why_no_libffi;

void time_js_import(State& state, Counting counting);

/// How wasm calls JavaScript, or with what.
enum class ToJs { EmJs, EmAsm, EmbindVal, F64, I64, String, BytesCopied, BytesViewed };
void time_to_js(State& state, ToJs call);

/// How JavaScript calls wasm, or with what.
enum class FromJs { Export, Cwrap, Ccall, Embind, F64, I64, String, BytesCopied, BytesViewed };
void time_from_js(State& state, FromJs call);

}  // namespace twintick::workloads::ffi
