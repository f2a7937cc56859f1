#pragma once

#include <optional>
#include <string>

#include "model/protocol/messages.h"

// The measuring process's half of the protocol, apart so that wasm modules link no more than this.

namespace twintick::protocol {

std::string write_hello(const Hello& hello);
/// No line, when the driver has gone, is no request.
std::optional<Request> read_request(const std::optional<std::string>& line);
std::string write_reply(const Reply& reply);
/// The last words of a process that cannot go on.
std::string write_crash(const std::string& cause);
/// May come before the hello, and expects no answer.
std::string write_missing_file(const std::string& path);

}  // namespace twintick::protocol
