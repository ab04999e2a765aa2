#include "client/cli/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <utility>

#include "common/base/text.hpp"
#include "common/os/console.hpp"
#include "common/os/machine.hpp"
#include "common/time/local_clock.hpp"

namespace chartd::cli {
namespace {

constexpr std::chrono::milliseconds kFirstDrawDelay{300};
constexpr std::chrono::milliseconds kRedrawInterval{80};
constexpr std::uint64_t kBarCells = 30;
constexpr std::string_view kEraseToLineEnd = "\x1b[K";

/// In terminal cells, where a Chinese character takes two. fmt knows the widths but has no function
/// for them, so this pads the text to a known width and takes off the padding.
std::size_t width_of(const std::string& text) {
  const std::size_t padded_width = 2 * text.size() + 1;
  const std::size_t padding = fmt::formatted_size("{:<{}}", text, padded_width) - text.size();
  return padded_width - padding;
}

}  // namespace

bool wants_color() {
  return os::is_terminal(os::Stream::output) && !os::environment("NO_COLOR") &&
         os::environment("TERM") != "dumb";
}

void print_json(std::string_view json) { std::cout << printable_json(trim(json)) << '\n'; }

void print_line(const Context& context, const Text& line) {
  std::cout << printable(context.translated(line)) << '\n';
}

void print_error(const Context& context, const Text& message) {
  std::cerr << "chartctl: " << printable(context.translated(message)) << '\n';
}

void print_result(const Context& context, const Text& sentence, const Json& json) {
  if (context.wants_json()) {
    print_json(dump(json));
  } else {
    print_line(context, sentence);
  }
}

std::string format_bytes(std::uint64_t bytes) {
  constexpr double kKibibyte = 1 << 10;
  constexpr double kMebibyte = 1 << 20;
  constexpr double kGibibyte = 1 << 30;
  const auto size = static_cast<double>(bytes);
  if (size >= kGibibyte) return fmt::format("{:.1f} GiB", size / kGibibyte);
  if (size >= kMebibyte) return fmt::format("{:.1f} MiB", size / kMebibyte);
  if (size >= kKibibyte) return fmt::format("{:.1f} KiB", size / kKibibyte);
  return fmt::format("{} B", bytes);
}

std::string format_milliseconds(Micros time, int decimals) {
  return fmt::format("{:.{}f} ms", std::chrono::duration<double, std::milli>(time).count(),
                     decimals);
}

Row heading_row(const std::vector<FixedText>& headings, Language language) {
  Row row;
  for (const FixedText& heading : headings) row.emplace_back(heading.in(language));
  return row;
}

std::string format_table(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()), 1);
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], width_of(printable(row[i])));
    }
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += fmt::format("{:<{}}  ", printable(row[i]), widths[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

ProgressBar::ProgressBar(std::string label, Unit unit)
    : label_(std::move(label)),
      unit_(unit),
      is_on_terminal_(os::is_terminal(os::Stream::error)),
      next_draw_(local_now() + kFirstDrawDelay) {}

void ProgressBar::update(std::uint64_t done, std::uint64_t total) {
  const std::lock_guard lock(mutex_);
  if (!is_on_terminal_ || local_now() < next_draw_) return;
  next_draw_ = local_now() + kRedrawInterval;
  const auto amount = [this](std::uint64_t count) {
    return unit_ == Unit::bytes ? format_bytes(count) : std::to_string(count);
  };
  std::string progress = amount(done);
  if (total > 0) {
    const std::string filled(std::min(done, total) * kBarCells / total, '#');
    progress = fmt::format("[{:-<{}}] {} / {}", filled, kBarCells, progress, amount(total));
  }
  std::cerr << fmt::format("\r{} {}{}", label_, progress, kEraseToLineEnd);
  is_shown_ = true;
}

void ProgressBar::clear() {
  const std::lock_guard lock(mutex_);
  if (is_shown_) std::cerr << '\r' << kEraseToLineEnd;
  is_shown_ = false;
}

}  // namespace chartd::cli
