#include "client/cli/chart_ids.hpp"

#include <cstddef>
#include <vector>

#include "common/base/text.hpp"
#include "common/base/user_error.hpp"

namespace chartd::cli {
namespace {

constexpr std::size_t kFullIdDigits = 64;
constexpr std::size_t kShownIdDigits = 12;
constexpr std::size_t kFewestIdDigits = 4;

}  // namespace

Argument id_argument(std::string* id) {
  Text help{"A chart's id, the start of one, or current.",
            "谱面的 id、id 的开头几位，或 current。"};
  if (!id->empty()) help = say("{} By default {}.", "{}默认为 {}。", help, *id);
  return {.value = "ID", .help = help, .target = id, .is_required = id->empty()};
}

std::string short_id(const std::string& id) { return id.substr(0, kShownIdDigits); }

std::string full_id(const client::Client& client, const std::string& given) {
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
