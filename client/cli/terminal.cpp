#include "client/cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <iostream>

#include "common/base/text.hpp"
#include "common/system/machine.hpp"

namespace chartd::cli {
namespace {

using namespace std::chrono_literals;

std::atomic<bool> interrupted = false;

/// In terminal cells, where Chinese takes two. fmt knows the widths, and shows them by its padding.
std::size_t width_of(const std::string& text) {
  const std::size_t roomy = 2 * text.size() + 1;
  return roomy - (fmt::formatted_size("{:<{}}", text, roomy) - text.size());
}

}  // namespace

bool wants_color() {
  return ::isatty(STDOUT_FILENO) == 1 && !environment("NO_COLOR") && environment("TERM") != "dumb";
}

void print_json(std::string_view json) { std::cout << printable_json(trim(json)) << '\n'; }

std::string format_bytes(std::uint64_t bytes) {
  if (bytes < 1024) return fmt::format("{} B", bytes);
  auto size = static_cast<double>(bytes) / 1024;
  const char* unit = "KMG";
  for (; size >= 1024 && unit[1] != '\0'; ++unit) size /= 1024;
  return fmt::format("{:.1f} {}iB", size, *unit);
}

std::string format_table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths;
  for (const auto& row : rows) {
    widths.resize(std::max(widths.size(), row.size()), 1);
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], width_of(printable(row[i])));
    }
  }
  std::string text;
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      text += fmt::format("{:<{}}  ", printable(row[i]), widths[i]);
    }
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text;
}

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { interrupted = true; });
}

bool was_interrupted() { return interrupted; }

ProgressBar::ProgressBar(std::string label, Unit unit)
    : label_(std::move(label)),
      unit_(unit),
      next_draw_(::isatty(STDERR_FILENO) == 1 ? local_now() + 300ms : LocalTime::max()) {}

void ProgressBar::update(std::uint64_t done, std::uint64_t total) {
  constexpr std::uint64_t kCells = 30;
  const std::lock_guard lock(mutex_);
  if (local_now() < next_draw_) return;
  next_draw_ = local_now() + 80ms;
  const auto amount = [this](std::uint64_t count) {
    return unit_ == Unit::bytes ? format_bytes(count) : std::to_string(count);
  };
  const std::string filled(total == 0 ? 0 : std::min(done, total) * kCells / total, '#');
  std::cerr << (total == 0 ? fmt::format("\r{} {}\x1b[K", label_, amount(done))
                           : fmt::format("\r{} [{:-<{}}] {} / {}\x1b[K", label_, filled, kCells,
                                         amount(done), amount(total)));
  is_shown_ = true;
}

void ProgressBar::clear() {
  const std::lock_guard lock(mutex_);
  if (is_shown_) std::cerr << "\r\x1b[K";
  is_shown_ = false;
}

}  // namespace chartd::cli
