#include "model/protocol/agent_side.h"

#include "model/protocol/message_fields.h"

namespace twintick::protocol {

std::string write_hello(const Hello& hello) {
  return to_text(hello);
}

Request read_request(const std::string& line) {
  return from_text<Request>(line);
}

std::string write_reply(const Reply& reply) {
  return to_text(reply);
}

}  // namespace twintick::protocol
