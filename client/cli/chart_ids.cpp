#include "client/cli/chart_ids.hpp"

#include <fmt/core.h>

#include "common/base/text.hpp"

namespace chartd::cli {

std::string short_id(const std::string& id) { return id.substr(0, 12); }

std::string full_id(const client::Client& client, const std::string& given) {
  std::string start = lower_case(given);
  if (start == "current") return client.chart(start).id;
  if (start.size() >= 64) return start;
  std::vector<std::string> matches;
  for (const client::ChartEntry& chart : client.charts().charts) {
    if (chart.id.starts_with(start)) matches.push_back(chart.id);
  }
  if (matches.size() == 1 && start.size() >= 4) return matches.front();
  throw std::runtime_error(
      matches.empty()
          ? fmt::format("no chart's id starts with {}. chartctl list shows them", quote(given))
          : fmt::format("{} is too short to tell which chart. Give more of its id", quote(given)));
}

}  // namespace chartd::cli
