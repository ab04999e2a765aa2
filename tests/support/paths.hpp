#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace chartd::test {

std::filesystem::path source_path(std::string_view relative);
std::filesystem::path vector_path(std::string_view name);

/// A program under test, such as "chartd": its launcher for Wine if there is one, else its build.
std::filesystem::path program_path(std::string_view name);
/// The program as built for the system that the tests run on.
std::filesystem::path native_program_path(std::string_view name);
/// The folder named by CHARTD_WINE_LAUNCHERS. Its scripts start the Windows programs under Wine.
std::optional<std::filesystem::path> wine_launchers();

/// The folder of real charts named by CHARTD_CORPUS, else the one beside the checkout, if any.
std::optional<std::filesystem::path> corpus_path();

std::string read_bytes(const std::filesystem::path& path);
void write_bytes(const std::filesystem::path& path, std::string_view bytes);

/// The rows of a tab-separated file, without its header.
std::vector<std::vector<std::string>> read_tsv(const std::filesystem::path& path);

/// A new folder that is removed with this object.
class TempDir {
 public:
  TempDir();
  ~TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;

  const std::filesystem::path& path() const { return path_; }
  /// `name` is UTF-8.
  std::filesystem::path operator/(std::string_view name) const;

 private:
  std::filesystem::path path_;
};

}  // namespace chartd::test
