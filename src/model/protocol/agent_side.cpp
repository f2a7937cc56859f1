#include "model/protocol/agent_side.h"

#include "model/protocol/message_fields.h"

namespace twintick::protocol {

std::string write_hello(const Hello& hello) {
  return model::to_text(hello);
}

std::optional<Request> read_request(const std::optional<std::string>& line) {
  // Only a driver writes requests, and the code that finds a wrong value's path is a kilobyte.
  const auto subject = [](const model::Document&, std::uint32_t, bool) {
    return std::string("a value in a request is wrong");
  };
  std::optional<Request> request;
  if (line) {
    const model::Document document(*line, model::Dialect::Strict, subject);
    decode(model::Field(document), request.emplace());
  }
  return request;
}

std::string write_reply(const Reply& reply) {
  return model::to_text(reply);
}

std::string write_crash(const std::string& cause) {
  return model::JsonObject().add("crash", cause).encoded();
}

std::string write_missing_file(const std::string& path) {
  return model::JsonObject().add("missing_file", path).encoded();
}

}  // namespace twintick::protocol
