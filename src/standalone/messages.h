#pragma once

#include <filesystem>
#include <string>

#include "model/protocol/messages.h"

// The JSON that a native program reads or writes besides results and its own replies.

namespace twintick::app {

/// The driver's half of the protocol, for rounds in child processes. A line that is neither
/// throws model::InputError with what the process said as it crashed.
protocol::Hello read_hello(const std::string& line);
protocol::Reply read_reply(const std::string& line);
std::string write_request(const protocol::Request& request);

/// The last words of a process that cannot go on.
std::string write_crash(const std::string& cause);

/// The working folder that a bundle's manifest asks for; empty if there is none.
std::string data_folder_in(const std::filesystem::path& manifest);

}  // namespace twintick::app
