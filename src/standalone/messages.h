#pragma once

#include <string>

#include "model/protocol/messages.h"

namespace twintick::standalone {

/// The driver's half of the protocol, for rounds in child processes. A line that is neither
/// throws model::InputError with what the process said as it crashed.
protocol::Hello read_hello(const std::string& line);
protocol::Reply read_reply(const std::string& line);
std::string write_request(const protocol::Request& request);

}  // namespace twintick::standalone
