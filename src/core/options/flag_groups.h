#pragma once

#include <vector>

#include "core/options/flags.h"
#include "core/options/invocation.h"

// Flags that several commands share. Each function adds to `flags`, and they write to `to`.

namespace twintick::options {

/// Which benchmarks, and how they are measured.
void add_measuring_flags(Flags& flags, Invocation& to, Caller::Kind caller);
void add_report_flags(Flags& flags, Invocation& to, Caller::Kind caller);
void add_divisor_flags(Flags& flags, Invocation& to);
/// Where they are measured.
void add_target_flags(Flags& flags, Invocation& to);
void add_build_flags(Flags& flags, Invocation& to);
/// Where a run's or a bundle's settings come from, and what it is called.
void add_label_and_config_flags(Flags& flags, Invocation& to);
/// A percentage, as a share.
double read_margin(const std::string& text);
void add_margin_flag(Flags& flags, Invocation& to);
Flag size_margin_flag(Invocation& to);
/// What fails the gate.
void add_policy_flags(Flags& flags, Invocation& to);
void add_google_benchmark_flags(Flags& flags, Invocation& to);

}  // namespace twintick::options
