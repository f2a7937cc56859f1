#pragma once

#include <string>
#include <vector>

#include "core/options/flags.h"
#include "core/options/invocation.h"

namespace twintick::options {

/// The command line of the `twintick` command.
Invocation parse_twintick(const Caller& caller, std::vector<std::string> arguments);

/// Those of its commands but `report`.
std::vector<Usage> twintick_usages(Invocation& scratch);

/// The command line of a native suite program, bench.js or the page.
Invocation parse_suite_program(const Caller& caller, std::vector<std::string> arguments);

/// The flags of that command line when it measures. They store into `invocation`.
std::vector<Flag> suite_flags(Invocation& invocation, Caller::Kind caller);

/// Reads the flags into `invocation`, which they refer to. False if that only asked for help.
bool read_into(Invocation& invocation, const Usage& usage,
               const std::vector<std::string>& arguments);

/// Removes the first argument if it is `word`.
bool take_word(std::vector<std::string>& arguments, const std::string& word);

/// `report`, which every caller has.
Invocation parse_report(const Caller& caller, const std::vector<std::string>& arguments);

}  // namespace twintick::options
