#include "client/cli/chart_ids.hpp"

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include "common/base/text.hpp"
#include "common/base/user_error.hpp"

namespace chartd::cli {
namespace {

constexpr std::size_t kFullIdDigits = 64;
constexpr std::size_t kShownIdDigits = 12;
constexpr std::size_t kFewestIdDigits = 4;

bool is_number(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

/// What follows r or rev. Empty if it starts with neither.
std::string after_revision_prefix(const std::string& given) {
  const std::string name = lower_case(given);
  if (!name.starts_with('r')) return {};
  return std::string(trim(std::string_view(name).substr(name.starts_with("rev") ? 3 : 1)));
}

std::string id_of_revision(const client::Client& client, const std::string& number) {
  const client::ChartEntry current = client.chart("current");
  for (const client::ChartEntry& chart : client.charts().charts) {
    if (chart.series == current.series && std::to_string(chart.revision) == number) return chart.id;
  }
  throw UserError(say("the current chart, {0}, has no revision {1}. chartctl list shows them",
                      "当前谱面 {0} 没有第 {1} 版。chartctl list 会列出所有版本",
                      quote(current.name), number));
}

}  // namespace

Argument id_argument(std::string* id) {
  Text help{
      "A chart's id, the start of one, current, or a revision of the current chart, such as r3.",
      "谱面的 id、id 的开头几位、current，或当前谱面的某一版（如 r3）。"};
  if (!id->empty()) help = say("{} By default {}.", "{}默认为 {}。", help, *id);
  return {.value = "ID", .help = help, .target = id, .is_required = id->empty()};
}

std::string short_id(const std::string& id) { return id.substr(0, kShownIdDigits); }

bool is_revision_name(const std::string& given) { return is_number(after_revision_prefix(given)); }

std::string full_id_or_revision(const client::Client& client, const std::string& given) {
  const bool is_short_number = is_number(given) && given.size() < kFewestIdDigits;
  return is_short_number ? id_of_revision(client, given) : full_id(client, given);
}

std::string full_id(const client::Client& client, const std::string& given) {
  if (is_revision_name(given)) return id_of_revision(client, after_revision_prefix(given));
  std::string start = lower_case(given);
  if (start == "current") return client.chart(start).id;
  if (start.size() >= kFullIdDigits) return start;
  std::vector<std::string> matches;
  for (const client::ChartEntry& chart : client.charts().charts) {
    if (chart.id.starts_with(start)) matches.push_back(chart.id);
  }
  if (matches.empty()) {
    throw UserError(say("no chart's id starts with {}. chartctl list shows them",
                        "没有 id 以 {} 开头的谱面。chartctl list 会列出所有谱面", quote(given)));
  }
  if (matches.size() > 1 || start.size() < kFewestIdDigits) {
    throw UserError(say("{} is too short to tell which chart. Give more of its id",
                        "{} 太短，无法确定是哪张谱面。请多给出几位 id", quote(given)));
  }
  return matches.front();
}

}  // namespace chartd::cli
