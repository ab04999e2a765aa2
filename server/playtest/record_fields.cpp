#include "server/playtest/record_fields.hpp"

#include "common/base/short_text.hpp"

namespace chartd::server {
namespace {

constexpr std::size_t kLongestId = 64;
constexpr std::size_t kLongestPlayerName = 40;
constexpr std::size_t kLongestComment = 500;

std::string read_short_text(const Fields& fields, const char* key, std::size_t longest) {
  return short_text(fields.optional(key, &Fields::text).value_or(""), longest);
}

}  // namespace

std::string read_id(const Fields& fields, const char* key) {
  std::string id = fields.text(key);
  if (!id.empty() && short_text(id, kLongestId) == id) return id;
  throw BadField(key, say("an id of 1 to {} characters", " 1 到 {} 个字符的 id", kLongestId));
}

std::string read_player(const Fields& fields) {
  const std::string name = read_short_text(fields, "player", kLongestPlayerName);
  return name.empty() ? "Player" : name;
}

std::optional<std::string> read_device(const Fields& fields) {
  return fields.has("device") ? std::optional(read_id(fields, "device")) : std::nullopt;
}

std::string read_comment(const Fields& fields) {
  return read_short_text(fields, "comment", kLongestComment);
}

}  // namespace chartd::server
