#include "server/library/derived_files.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <system_error>
#include <utility>
#include <vector>

#include "common/base/sha256.hpp"
#include "common/os/file_system.hpp"
#include "common/os/folder.hpp"
#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"

namespace chartd::server {
namespace {

namespace fs = std::filesystem;

/// Short, since a path on Windows may have only 260 characters.
constexpr std::size_t kStampDigits = 12;
constexpr std::size_t kEtagOwnerDigits = 24;
/// Eviction goes well under the limit, so that the next file does not need another count.
constexpr double kShareKeptByEviction = 0.75;
constexpr std::int64_t kMostBytesInMemory = std::int64_t{256} * 1024 * 1024;
constexpr int kMostBuildAttempts = 3;

/// A data folder may also hold a cache that is named by the full hash.
bool is_stamp(const std::string& name) {
  return is_sha256(name) ||
         (name.size() == kStampDigits && name.find_first_not_of("0123456789abcdef") == name.npos);
}

/// The folder may be absent. It has a folder for each owner, and those hold the files.
std::vector<os::FolderEntry> cached_files(const fs::path& folder) {
  std::vector<os::FolderEntry> files;
  if (!fs::exists(folder)) return files;
  for (const os::FolderEntry& owner : os::list_folder(folder)) {
    if (owner.type != os::FolderEntry::Type::folder) continue;
    std::ranges::move(os::list_folder(owner.path), std::back_inserter(files));
  }
  return files;
}

class FileOutput final : public DerivedOutput {
 public:
  explicit FileOutput(fs::path path) : path_(std::move(path)) {}

  void append(std::string_view bytes) override {
    if (!file_) file_ = os::File::create(path_);
    file_->append(bytes);
  }

  void clear() override {
    if (file_) file_->clear();
  }

  const fs::path& path() override {
    is_made_by_builder_ = true;
    return path_;
  }

  /// A builder that has appended nothing has made an empty file.
  void close() {
    if (!is_made_by_builder_) append({});
    file_.reset();
  }

 private:
  fs::path path_;
  std::optional<os::File> file_;
  bool is_made_by_builder_ = false;
};

class MemoryOutput final : public DerivedOutput {
 public:
  struct DoesNotFit : std::exception {};

  explicit MemoryOutput(MemoryCache& cache) : cache_(cache), buffer_(cache.new_buffer()) {}

  void append(std::string_view bytes) override {
    if (!cache_.append(*buffer_, bytes)) throw DoesNotFit();
  }
  void clear() override { buffer_ = cache_.new_buffer(); }
  const fs::path& path() override { throw DoesNotFit(); }

  Content keep_as(const DerivedKey& key) { return cache_.keep(key, buffer_); }

 private:
  MemoryCache& cache_;
  std::shared_ptr<MemoryCache::Buffer> buffer_;
};

}  // namespace

DerivedFiles::DerivedFiles(const fs::path& folder, const std::string& stamp, std::int64_t max_bytes)
    : stamp_(stamp.substr(0, kStampDigits)),
      folder_(folder / stamp_),
      max_bytes_(max_bytes),
      memory_(kMostBytesInMemory) {
  if (!fs::exists(folder)) return;
  for (const auto& entry : fs::directory_iterator(folder)) {
    const std::string name = os::to_utf8(entry.path().filename());
    if (is_stamp(name) && name != stamp_) os::remove_folder(entry.path());
  }
  evict();
}

fs::path DerivedFiles::path_of(const DerivedKey& key) const {
  return folder_ / key.owner / key.name;
}

std::optional<Content> DerivedFiles::open(const DerivedKey& key) {
  if (auto file = os::File::open_if_present(path_of(key))) return Content(std::move(*file));
  return memory_.find(key);
}

Outcome<Content> DerivedFiles::obtain(const Derivation& derivation, const std::stop_token& stop) {
  if (std::optional<Content> cached = open(derivation.key)) return std::move(*cached);
  for (int attempt = 1;; ++attempt) {
    try {
      return build_on_disk(derivation, stop);
    } catch (const std::system_error& failure) {
      if (os::is_out_of_space(failure.code())) break;
      // The folder may have been deleted during the build.
      const bool is_worth_retrying = failure.code() == std::errc::no_such_file_or_directory;
      if (!is_worth_retrying || attempt == kMostBuildAttempts) throw;
    }
  }
  return build_on_full_disk(derivation, stop);
}

Outcome<Content> DerivedFiles::build_on_disk(const Derivation& derivation,
                                             const std::stop_token& stop) {
  fs::create_directories(folder_.parent_path());
  os::TempPath temp(folder_.parent_path());  // where evict() does not count it
  FileOutput output(temp.path());
  const Outcome<> built = derivation.build(output, stop);
  if (!built) return tl::unexpected(built.error());
  output.close();

  const fs::path path = path_of(derivation.key);
  const std::lock_guard lock(mutex_);
  fs::create_directories(path.parent_path());
  temp.keep_as(path);
  Content content(os::File::open(path));
  bytes_ += static_cast<std::int64_t>(content.size());
  if (bytes_ > max_bytes_) evict();
  return content;
}

Outcome<Content> DerivedFiles::build_on_full_disk(const Derivation& derivation,
                                                  const std::stop_token& stop) try {
  MemoryOutput output(memory_);
  return derivation.build(output, stop).map([&] { return output.keep_as(derivation.key); });
} catch (const MemoryOutput::DoesNotFit&) {
  clear_disk();
  return build_on_disk(derivation, stop);
}

void DerivedFiles::evict() {
  std::multimap<fs::file_time_type, os::FolderEntry> by_age;
  bytes_ = 0;
  for (const os::FolderEntry& entry : cached_files(folder_)) {
    by_age.emplace(entry.written, entry);
    bytes_ += static_cast<std::int64_t>(entry.size);
  }
  for (const auto& [age, entry] : by_age) {
    if (static_cast<double>(bytes_) <= static_cast<double>(max_bytes_) * kShareKeptByEviction)
      break;
    bytes_ -= static_cast<std::int64_t>(entry.size);
    os::remove_file(entry.path);
    std::error_code not_empty;
    fs::remove(entry.path.parent_path(), not_empty);
  }
}

void DerivedFiles::remove(const std::string& owner) {
  memory_.remove(owner);
  const std::lock_guard lock(mutex_);
  os::remove_folder(folder_ / owner);
}

void DerivedFiles::clear() {
  memory_.clear();
  clear_disk();
}

void DerivedFiles::clear_disk() {
  const std::lock_guard lock(mutex_);
  os::remove_folder(folder_);
  bytes_ = 0;
}

std::string DerivedFiles::etag(const DerivedKey& key) const {
  return key.owner.substr(0, kEtagOwnerDigits) + "-" + stamp_ + "-" + key.name;
}

}  // namespace chartd::server
