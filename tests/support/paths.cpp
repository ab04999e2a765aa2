#include "tests/support/paths.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

#include "common/os/crypto.hpp"
#include "common/os/file.hpp"
#include "common/os/folder.hpp"
#include "common/os/machine.hpp"
#include "common/os/path.hpp"

namespace chartd::test {

namespace fs = std::filesystem;

fs::path source_path(std::string_view relative) {
  return os::path_from_utf8(CHARTD_SOURCE_DIR) / os::path_from_utf8(relative);
}

fs::path vector_path(std::string_view name) { return source_path("tests/vectors") / name; }

fs::path program_path(std::string_view name) {
  const auto launchers = wine_launchers();
  if (launchers && fs::exists(*launchers / name)) return *launchers / name;
  return native_program_path(name);
}

fs::path native_program_path(std::string_view name) {
  return os::path_from_utf8(CHARTD_BINARY_DIR) / "bin" / name;
}

std::optional<fs::path> wine_launchers() {
  const auto folder = os::environment("CHARTD_WINE_LAUNCHERS");
  if (!folder) return std::nullopt;
  return os::path_from_utf8(*folder);
}

std::optional<fs::path> corpus_path() {
  const auto named = os::environment("CHARTD_CORPUS");
  fs::path folder = named ? os::path_from_utf8(*named) : source_path("../shared/corpus");
  if (!fs::exists(folder / "expected.tsv")) return std::nullopt;
  return folder;
}

std::string read_bytes(const fs::path& path) { return os::read_file(path); }

void write_bytes(const fs::path& path, std::string_view bytes) {
  fs::create_directories(path.parent_path());
  // An editor rewrites a file in place, which os::File never does.
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes).flush()) throw std::runtime_error("cannot write " + os::to_utf8(path));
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
  constexpr std::size_t kRandomBytes = 6;
  path_ = fs::temp_directory_path() / ("chartd-test-" + os::random_hex(kRandomBytes));
  if (!fs::create_directory(path_)) throw std::runtime_error(os::to_utf8(path_) + " exists");
}

fs::path TempDir::operator/(std::string_view name) const {
  return path_ / os::path_from_utf8(name).make_preferred();
}

TempDir::~TempDir() {
  try {
    os::remove_folder(path_);
  } catch (const os::FileError&) {
    // Ignored: a folder that is left behind fails no test.
  }
}

}  // namespace chartd::test
