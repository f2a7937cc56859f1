#include "standalone/messages.h"

#include <cstdio>
#include <memory>

#include "model/input_error.h"
#include "model/protocol/message_fields.h"

namespace twintick::app {
namespace {

using model::Json;

template <typename T>
T read_message(const std::string& line) {
  const Json json = Json::parse(line);
  if (json.contains("crash")) {
    throw model::InputError(json.at("crash").get<std::string>());
  }
  T message;
  protocol::decode(json, message);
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
  return protocol::to_text(request);
}

std::string write_crash(const std::string& cause) {
  return model::to_line({{"crash", cause}});
}

std::string data_folder_in(const std::filesystem::path& manifest) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(manifest.c_str(), "r"),
                                                             std::fclose);
  const Json json = file ? Json::parse(file.get(), nullptr, false) : Json();
  return json.contains("data") ? json.at("data").value("cwd", "") : "";
}

}  // namespace twintick::app
