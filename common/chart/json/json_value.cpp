#include "common/chart/json/json_value.hpp"

#include <new>

#include "common/base/text.hpp"
#include "common/chart/json/json_fault.hpp"
#include "common/chart/json/json_string.hpp"
#include "common/findings/refusal.hpp"

namespace chartd {
namespace {

Refusal too_deep(const std::string& file, std::int64_t max_depth) {
  return past_limit({"The JSON nests too deeply", "JSON 嵌套过深"}, "max_json_depth", max_depth,
                    {.file = file});
}

}  // namespace

void JsonValue::check() {
  const auto skip = [](JsonValue&) {};
  switch (type_) {
    case Type::array: each_item(skip); break;
    case Type::object: each_member(skip); break;
    case Type::number: number(); break;
    case Type::string: text(); break;
    case Type::boolean: boolean(); break;
    case Type::null:
      if (!take().is_null().value()) throw simdjson::simdjson_error(simdjson::N_ATOM_ERROR);
      break;
    // simdjson 4 gives a bad token a type of its own.
    default: throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
  }
}

void JsonValue::examine() {
  walk_check().examine(*this, *shape_);
  drop_shape();  // so that finishing it again reports nothing
}

void JsonValue::choose_alternative() {
  if (const Shape* alternative = ShapeCheck::alternative_for(*this, *shape_)) shape_ = alternative;
}

ShapeCheck& JsonValue::walk_check() const {
  return parent_ == nullptr ? *check_ : parent_->walk_check();
}

bool JsonValue::starts_with_object() {
  // A token runs up to the next one, so the first item starts where the bracket's token ends.
  const std::string_view bracket = value_.raw_json_token();
  return *(bracket.data() + bracket.size()) == '{';
}

double JsonValue::any_number() { return value_.get_double(); }

std::string_view JsonValue::spelling() { return trim(value_.raw_json_token()); }

void JsonValue::copy_to(std::string& json) {
  const std::size_t start = json.size();
  const auto copy_child = [&](JsonValue& child) {
    if (json.size() > start + 1) json += ',';
    if (type_ == Type::object) json += json_string(child.key()) + ':';
    child.copy_to(json);
  };
  if (type_ == Type::array) {
    json += '[';
    each_item(copy_child);
    json += ']';
  } else if (type_ == Type::object) {
    json += '{';
    each_member(copy_child);
    json += '}';
  } else {
    json += spelling();
    check();
  }
}

std::string JsonValue::pointer() const {
  if (parent_ == nullptr) return "";
  std::string pointer = parent_->pointer() + '/';
  if (parent_->type_ == Type::array) return pointer + std::to_string(index_);
  for (const char letter : key_) {
    switch (letter) {
      case '~': pointer += "~0"; break;
      case '/': pointer += "~1"; break;
      default: pointer += letter;
    }
  }
  return pointer;
}

std::optional<Detail> walk_json(std::string& text, const std::string& file, std::int64_t max_depth,
                                const std::function<void(JsonValue&)>& read, ShapeCheck* check) {
  text.reserve(text.size() + simdjson::SIMDJSON_PADDING);
  try {
    simdjson::ondemand::parser parser;
    // The parser gets more depth than the limit, so that JsonValue is the one to refuse.
    const std::size_t parser_depth = static_cast<std::size_t>(max_depth) + 2;
    if (parser.allocate(text.size(), parser_depth) != simdjson::SUCCESS) {
      throw std::bad_alloc();
    }
    simdjson::ondemand::document document =
        parser.iterate(text.data(), text.size(), text.capacity());
    JsonValue root(document.get_value(), max_depth, check);
    read(root);
    root.finish();
    const bool is_at_end = document.current_location().error() == simdjson::OUT_OF_BOUNDS;
    if (is_at_end) return std::nullopt;
  } catch (const simdjson::simdjson_error& error) {
    if (error.error() == simdjson::DEPTH_ERROR) throw too_deep(file, max_depth);
  }
  // Later versions of simdjson refuse an unclosed bracket before they have seen how deep it goes.
  std::optional<Detail> fault = describe_json_fault(text, max_depth);
  if (!fault) throw too_deep(file, max_depth);
  fault->place.file = file;
  return fault;
}

}  // namespace chartd
