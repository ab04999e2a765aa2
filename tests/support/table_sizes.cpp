#include "tests/support/table_sizes.hpp"

#include <algorithm>

#include "common/base/gzip.hpp"
#include "common/check/inspection.hpp"
#include "common/derive/player/player_table.hpp"
#include "common/package/package.hpp"
#include "tests/support/paths.hpp"

namespace chartd::test {

std::vector<double> table_size_ratios(const std::filesystem::path& corpus) {
  std::vector<double> ratios;
  for (const auto& row : read_tsv(corpus / "expected.tsv")) {
    const Inspection loaded = load({.path = corpus / row[0]});
    std::string chart = read_bytes(corpus / row[0]);
    if (loaded.kind == SourceKind::zip) {
      const Package package(corpus / row[0], {});
      chart = package.read(*package.find(loaded.info.chart));
    }
    const auto table = build_player_table(loaded.chart.value(), {}, {}, Limits().max_table_pieces);
    ratios.push_back(static_cast<double>(gzip(table.value()).size()) /
                     static_cast<double>(gzip(chart).size()));
  }
  std::ranges::sort(ratios);
  return ratios;
}

}  // namespace chartd::test
