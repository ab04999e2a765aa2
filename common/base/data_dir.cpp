#include "common/base/data_dir.hpp"

#include "common/base/text.hpp"
#include "common/os/file.hpp"
#include "common/os/machine.hpp"

namespace chartd {
namespace {

/// The file may have been saved by an editor, with a BOM or a line end.
std::string read_one_word(const std::filesystem::path& path) {
  constexpr std::size_t kLongestWord = 4096;
  const auto file = os::File::open_if_present(path);
  std::string word(trim(file ? file->read_at(0, kLongestWord) : ""));
  std::erase_if(word, [](unsigned char byte) { return byte <= ' '; });
  return word;
}

}  // namespace

std::filesystem::path default_data_dir() { return os::user_data_folder() / "chartd"; }

std::string read_token(const std::filesystem::path& data_dir) {
  return read_one_word(data_dir / kTokenFileName);
}

std::string read_address(const std::filesystem::path& data_dir) {
  return read_one_word(data_dir / kAddressFileName);
}

}  // namespace chartd
