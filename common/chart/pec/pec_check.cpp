#include "common/chart/pec/pec_check.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>

#include "common/base/text.hpp"
#include "common/chart/json/shape_check.hpp"

namespace chartd {
namespace {

/// Phira reads all of PEC's integers as unsigned.
bool is_unsigned_within(std::string_view word, const Shape& shape) {
  if (word.starts_with('+')) word.remove_prefix(1);
  std::uint64_t number = 0;
  const char* last = word.data() + word.size();
  const auto [end, error] = std::from_chars(word.data(), last, number);
  return error == std::errc() && end == last && number <= static_cast<std::uint64_t>(shape.highest);
}

}  // namespace

template <typename Message>
void PecCheck::report(std::string_view word, const Message& message) {
  findings_.add_lazily(Rule::pec_syntax, Breaks::phira, [&] {
    return Detail{.message = message(),
                  .place = {.file = file_,
                            .text_line = line_number_,
                            .text_column = word.data() - line_.data() + 1}};
  });
}

void PecCheck::start_line(std::string_view line, std::string_view text_after) {
  line_ = line;
  ++line_number_;
  last_on_line_ = {};
  line_has_note_ = false;
  if (const std::size_t nul = line.find('\0'); nul != std::string_view::npos) {
    report(line.substr(nul),
           [] { return Text{"The line has a NUL byte.", "该行含有 NUL 字节。"}; });
  }
  if (has_reported_line_ends_ || line.empty() || text_after.empty()) return;
  // To Phira a lone CR is a space, so the next line goes on with this one.
  const std::string_view line_end(line.data() + line.size(), text_after.data());
  if (line_end != "\r" || trim(text_after.substr(0, text_after.find('\n'))).empty()) return;
  has_reported_line_ends_ = true;
  report(line_end, [] {
    return Text{"The line ends in a lone CR, where Phira needs LF or CRLF.",
                "该行以单独的 CR 结尾，而 Phira 需要 LF 或 CRLF。"};
  });
}

void PecCheck::offset() {
  if (line_number_ == 1) return;
  report(line_, [] {
    return Text{"Blank lines come before the offset, which Phira needs on the very first line.",
                "延迟之前有空行，而 Phira 要求它位于第一行。"};
  });
}

void PecCheck::command(std::string_view name, std::string_view word,
                       std::span<const std::string_view> arguments) {
  if (word != name) {
    report(word, [&] {
      return say("Phira needs {} in lower case.", "Phira 要求 {} 使用小写。", quote(word));
    });
  }
  if (name == "bp" && has_used_tempo_) {
    report(word, [] {
      return Text{"This bp comes after a note or an event; Phira needs every bp before them.",
                  "这个 bp 位于音符或事件之后；Phira 要求所有 bp 都在它们之前。"};
    });
  }
  check_position(name, word, arguments.front());
  check_integers(name, arguments);
  has_used_tempo_ = has_used_tempo_ || name != "bp";
  line_has_note_ = line_has_note_ || name.starts_with('n');
  last_on_line_ = name;
}

/// A line has one command, but a note may have its "#" and then its "&" after it.
void PecCheck::check_position(std::string_view name, std::string_view word,
                              std::string_view first_argument) {
  if (last_on_line_.empty()) {
    if (first_argument.data() != word.data() + word.size()) return;
    return report(word, [&] {
      return say("Phira needs a space after {}.", "Phira 要求 {} 之后有空格。", quote(word));
    });
  }
  const bool follows_note = last_on_line_.starts_with('n');
  const bool follows_speed = line_has_note_ && last_on_line_ == "#";
  if ((name == "#" && follows_note) || (name == "&" && (follows_note || follows_speed))) return;
  report(word, [&] {
    return say("Phira needs {} on a line of its own.", "Phira 要求 {} 单独成行。", quote(word));
  });
}

void PecCheck::check_integers(std::string_view name, std::span<const std::string_view> arguments) {
  const auto command = std::ranges::find(commands_, name, &PecCommandShape::name);
  if (command == commands_.end()) return;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Shape* shape = command->arguments[i];
    if (shape == nullptr || is_unsigned_within(arguments[i], *shape)) continue;
    report(arguments[i], [&] {
      return say("{} has {}, where Phira needs {}.", "{} 的参数是 {}，而 Phira 需要{}。", name,
                 quote(arguments[i]), wanted_text(*shape));
    });
  }
}

}  // namespace chartd
