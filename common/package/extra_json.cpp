#include "common/package/extra_json.hpp"

#include "common/base/encoding.hpp"
#include "common/chart/json/json_value.hpp"
#include "common/findings/encoding_hint.hpp"

namespace chartd {
namespace {

using Type = JsonValue::Type;

class ExtraReader {
 public:
  ExtraReader(const std::string& text, const std::string& file, ExtraJson& extra)
      : text_(text), file_(file), extra_(extra) {}

  void read_root(JsonValue& root) {
    if (root.type() != Type::object) return fault(root, {"It is not an object.", "它不是对象。"});
    root.each_member([&](JsonValue& member) {
      if (member.key() == "effects") read_entries(member, "shader");
      if (member.key() == "videos") read_entries(member, "path");
    });
  }

 private:
  void add_reference(JsonValue& value) {
    extra_.draws_something = true;
    const bool is_shader = value.key() == "shader";
    extra_.has_shaders = extra_.has_shaders || is_shader;
    const std::string_view spelling = value.spelling();
    const std::string_view name = value.text();
    if (is_shader && !name.starts_with('/')) return;  // one of Phira's own
    extra_.references.push_back({.name = std::string(name.substr(is_shader ? 1 : 0)),
                                 .is_shader = is_shader,
                                 .pointer = value.pointer(),
                                 .offset = static_cast<std::size_t>(spelling.data() - text_.data()),
                                 .size = spelling.size()});
  }

  void fault(const JsonValue& value, Text message) {
    constexpr std::size_t kMaxFaults = 100;
    if (extra_.faults.size() == kMaxFaults) return;
    extra_.faults.push_back(
        {.message = std::move(message), .place = {.file = file_, .pointer = value.pointer()}});
  }

  void read_entries(JsonValue& list, std::string_view key) {
    if (list.type() != Type::array) {
      return fault(list, say("{} is not a list.", "{} 不是列表。", list.key()));
    }
    list.each_item([&](JsonValue& item) {
      bool is_named = false;
      const auto read_member = [&](JsonValue& member) {
        if (member.key() != key || member.type() != Type::string) return;
        is_named = true;
        add_reference(member);
      };
      if (item.type() == Type::object) item.each_member(read_member);
      if (!is_named) fault(item, say("This entry has no {}.", "这一项缺少 {}。", key));
    });
  }

  const std::string& text_;
  const std::string& file_;
  ExtraJson& extra_;
};

}  // namespace

ExtraJson read_extra_json(std::string bytes, const std::string& file, std::int64_t max_depth) {
  ExtraJson extra;
  DecodedText decoded = decode_text(std::move(bytes));
  auto fault = walk_json(decoded.text, file, max_depth, [&](JsonValue& root) {
    ExtraReader(decoded.text, file, extra).read_root(root);
  });
  if (fault) extra = {.faults = {std::move(*fault)}};
  for (Detail& detail : extra.faults) {
    detail.fix = {"Correct extra.json, or remove it.", "请修正或删除 extra.json。"};
  }
  extra.encoding_hint = encoding_hint(decoded, file);
  if (decoded.encoding != Encoding::utf8) {
    extra.faults.push_back({.message = {"It is not in plain UTF-8.", "它不是纯 UTF-8 编码。"},
                            .place = {.file = file},
                            .fix = info_of(Rule::chart_preamble).fix.owned()});
  }
  return extra;
}

}  // namespace chartd
