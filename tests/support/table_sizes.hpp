#pragma once

#include <filesystem>
#include <vector>

namespace chartd::test {

/// For each chart of the corpus, the player's gzipped table over the gzipped chart; sorted.
std::vector<double> table_size_ratios(const std::filesystem::path& corpus);

}  // namespace chartd::test
