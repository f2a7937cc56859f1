#include "standalone/messages.h"

#include "model/input_error.h"
#include "model/protocol/message_fields.h"

namespace twintick::standalone {
namespace {

template <typename T>
T read_message(const std::string& line) {
  const model::Document document(line);
  const model::Field root(document);
  if (const auto crash = root.find("crash")) {
    throw model::InputError(crash->text());
  }
  T message;
  model::decode(root, message);
  return message;
}

}  // namespace

protocol::Hello read_hello(const std::string& line) {
  return read_message<protocol::Hello>(line);
}

protocol::Reply read_reply(const std::string& line) {
  return read_message<protocol::Reply>(line);
}

std::string write_request(const protocol::Request& request) {
  return model::to_text(request);
}

}  // namespace twintick::standalone
