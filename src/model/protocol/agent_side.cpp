#include "model/protocol/agent_side.h"

#include "model/protocol/message_fields.h"

namespace twintick::protocol {

std::string write_hello(const Hello& hello) {
  return model::to_text(hello);
}

std::optional<Request> read_request(const std::optional<std::string>& line) {
  return line ? std::optional(model::from_text<Request>(*line)) : std::nullopt;
}

std::string write_reply(const Reply& reply) {
  return model::to_text(reply);
}

std::string write_crash(const std::string& cause) {
  return model::JsonObject().add("crash", cause).encoded();
}

}  // namespace twintick::protocol
