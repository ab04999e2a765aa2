#include "tests/support/paths.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace chartd::test {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) { return fs::path(CHARTD_SOURCE_DIR) / relative; }

fs::path vector_path(std::string_view name) { return source_path("tests/vectors") / name; }

fs::path program_path(std::string_view name) {
  const auto launchers = wine_launchers();
  if (launchers && fs::exists(*launchers / name)) return *launchers / name;
  return native_program_path(name);
}

fs::path native_program_path(std::string_view name) {
  return fs::path(CHARTD_BINARY_DIR) / "bin" / name;
}

std::optional<fs::path> wine_launchers() {
  const char* folder = std::getenv("CHARTD_WINE_LAUNCHERS");
  if (folder == nullptr) return std::nullopt;
  return folder;
}

std::optional<fs::path> corpus_path() {
  const char* named = std::getenv("CHARTD_CORPUS");
  const fs::path folder = named != nullptr ? named : source_path("../shared/corpus");
  if (!fs::exists(folder / "expected.tsv")) return std::nullopt;
  return folder;
}

std::string read_bytes(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

void write_bytes(const fs::path& path, std::string_view bytes) {
  fs::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes).flush()) throw std::runtime_error("cannot write " + path.string());
}

std::vector<std::vector<std::string>> read_tsv(const fs::path& path) {
  std::istringstream text(read_bytes(path));
  std::vector<std::vector<std::string>> rows;
  std::string line;
  std::getline(text, line);
  while (std::getline(text, line)) {
    std::istringstream cells(line);
    auto& row = rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, '\t');) row.push_back(cell);
  }
  return rows;
}

TempDir::TempDir() {
  std::string pattern = fs::temp_directory_path() / "chartd-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

TempDir::~TempDir() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace chartd::test
