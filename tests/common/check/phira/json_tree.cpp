#include "tests/common/check/phira/json_tree.hpp"

#include <utility>

namespace chartd::test {

JsonTree JsonTree::parse(const std::string& text) {
  using Step = Json::parse_event_t;
  std::vector<JsonTree> open(1);
  std::string next_key;
  const auto add = [&](int /*depth*/, Step step, const Json& parsed) {
    switch (step) {
      case Step::key: next_key = parsed.get<std::string>(); break;
      case Step::object_start:
        open.push_back({.key = std::exchange(next_key, {}), .value = Json::object()});
        break;
      case Step::array_start:
        open.push_back({.key = std::exchange(next_key, {}), .value = Json::array()});
        break;
      case Step::value:
        open.back().children.push_back({.key = std::exchange(next_key, {}), .value = parsed});
        break;
      default: open[open.size() - 2].children.push_back(std::move(open.back())); open.pop_back();
    }
    return true;
  };
  [[maybe_unused]] const Json without_repeated_keys = Json::parse(text, add);
  return open.front().children.front();
}

std::string JsonTree::text() const {
  if (!value.is_structured()) return value.dump();
  std::string inside;
  for (const JsonTree& child : children) {
    if (!inside.empty()) inside += ',';
    if (value.is_object()) inside += '"' + child.key + "\":";
    inside += child.text();
  }
  return value.is_object() ? '{' + inside + '}' : '[' + inside + ']';
}

const JsonTree* JsonTree::find(std::string_view wanted) const {
  const JsonTree* found = nullptr;
  for (const JsonTree& child : children) {
    if (child.key == wanted) found = &child;
  }
  return found;
}

}  // namespace chartd::test
