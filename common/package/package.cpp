#include "common/package/package.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "common/base/encoding.hpp"
#include "common/base/stop.hpp"
#include "common/base/text.hpp"
#include "common/package/entry_name.hpp"
#include "common/package/media.hpp"

namespace chartd {
namespace {

namespace fs = std::filesystem;
using Entry = Archive::Entry;

Refusal unsafe_path(Text message, const std::string& name) {
  return {Rule::package_unsafe_path, {.message = std::move(message), .place = {.file = name}}};
}

void refuse_unsafe(const Entry& entry, const std::string& name) {
  const bool has_drive = name.size() > 1 && is_letter(name[0]) && name[1] == ':';
  if (name.starts_with('/') || name.starts_with('\\') || has_drive) {
    throw unsafe_path(say("{} is an absolute path.", "{} 是绝对路径。", quote(name)), name);
  }
  const std::string path = clean_path(name);
  if (std::ranges::count(split(path, '/'), "..") > 0) {
    throw unsafe_path(say("{} leaves the package's root.", "{} 越出了包的根目录。", quote(name)),
                      name);
  }
  if (entry.type == Entry::Type::link) {
    throw unsafe_path(say("{} is a symbolic link.", "{} 是符号链接。", quote(name)), name);
  }
  if (entry.type == Entry::Type::device || (entry.type == Entry::Type::file && path.empty())) {
    throw unsafe_path(say("{} is not a plain file.", "{} 不是普通文件。", quote(name)), name);
  }
}

/// For a file that has gone on past its declared size, of which `bytes_read` are read. It reads
/// further, to tell a wrong size from a zip bomb.
Refusal overrun(const ByteSource& source, const Package::File& file, std::uint64_t bytes_read,
                const Limits& limits, const std::stop_token& stop) {
  const auto max_bytes =
      static_cast<std::uint64_t>(std::min(limits.max_chart_bytes, limits.max_unpacked_bytes));
  std::string buffer(kMiB, '\0');
  while (bytes_read <= max_bytes) {
    throw_if_stopped(stop);
    const std::size_t more = source(buffer);
    if (more == 0) {
      return {Rule::package_unreadable,
              {.message = say("{} declares {} bytes, but has {}.",
                              "{} 声明的大小为 {} 字节，实际为 {} 字节。", quote(file.name),
                              file.size, bytes_read),
               .place = {.file = file.name}}};
    }
    bytes_read += more;
  }
  return {Rule::limit_exceeded,
          {.message = say(
               "{} declares {} bytes, but unpacks to over {}: the limit max_chart_bytes is {}, and "
               "max_unpacked_bytes is {}.",
               "{} 声明的大小为 {} 字节，解压后却超过 {} 字节：限制 max_chart_bytes 为 "
               "{}，max_unpacked_bytes 为 {}。",
               quote(file.name), file.size, max_bytes, limits.max_chart_bytes,
               limits.max_unpacked_bytes),
           .place = {.file = file.name},
           .fix = {"Pack the files again.", "请重新打包。"}}};
}

Refusal cut_short(const Package::File& file, std::uint64_t bytes_read) {
  return {Rule::package_unreadable,
          {.message = say("{} is cut short: it has {} of its {} bytes.",
                          "{0} 不完整：应有 {2} 字节，实际只有 {1} 字节。", quote(file.name),
                          bytes_read, file.size),
           .place = {.file = file.name}}};
}

/// The folders that all of the files are in, each with a slash after it.
std::string shared_folders(const std::vector<Package::File>& files) {
  if (files.empty()) return "";
  std::string_view shared = files.front().name;
  for (const Package::File& file : files) {
    shared = {shared.begin(), std::ranges::mismatch(shared, file.name).in1};
  }
  const std::size_t last_slash = shared.rfind('/');
  return last_slash == std::string_view::npos ? "" : std::string(shared.substr(0, last_slash + 1));
}

void remove_folders(std::string& path, std::ptrdiff_t count) {
  for (; count > 0; --count) {
    const std::size_t slash = path.find('/');
    if (slash != std::string::npos) path.erase(0, slash + 1);
  }
}

}  // namespace

const std::string& Package::File::name_matching(std::string_view reference) const {
  const bool means_other = !other_name.empty() && loose_name(reference) == loose_name(other_name);
  return means_other ? other_name : name;
}

Package::Package(std::unique_ptr<Archive> archive, const Limits& limits, std::stop_token stop,
                 bool checks_entries)
    : limits_(limits), stop_(std::move(stop)), archive_(std::move(archive)) {
  list_files(checks_entries);
  strip_top_folder();
  index_names();
}

Package::Package(const fs::path& path, const Limits& limits, std::stop_token stop)
    : Package(fs::is_directory(path) ? open_folder(path, limits)
                                     : open_zip(os::File::open(path), limits),
              limits, std::move(stop), /*checks_entries=*/true) {}

Package::Package(Content zip, const Limits& limits, std::stop_token stop)
    : Package(open_zip(std::move(zip), limits), limits, std::move(stop), /*checks_entries=*/true) {}

Package Package::unsorted(const fs::path& folder, const Limits& limits, std::stop_token stop) {
  const Limits wide{.max_zip_entries = std::max(limits.max_zip_entries, kMostFilesInChartFolder)};
  return {open_folder(folder, wide), limits, std::move(stop), /*checks_entries=*/false};
}

bool Package::keep_only(const std::vector<bool>& is_kept) {
  std::vector<File> kept;
  for (const File& file : files_) {
    if (!is_kept[index_of(file)]) continue;
    check_entry(archive_->entries()[file.entry], file.name);
    kept.push_back(file);
  }
  if (std::ssize(kept) > limits_.max_zip_entries) {
    throw past_limit({"The package needs too many files", "谱面包所需的文件过多"},
                     "max_zip_entries", limits_.max_zip_entries);
  }
  files_ = std::move(kept);
  strip_top_folder();
  index_names();
  // Packing gives clean names.
  return !std::exchange(layout_, {}).top_folder.empty();
}

void Package::check_entry(const Entry& entry, const std::string& name) {
  refuse_unsafe(entry, name);
  const auto max_bytes = static_cast<std::uint64_t>(limits_.max_unpacked_bytes);
  if (entry.declared_size > max_bytes - checked_bytes_) {
    throw past_limit({"The package unpacks to too many bytes", "谱面包解压后的体积过大"},
                     "max_unpacked_bytes", limits_.max_unpacked_bytes);
  }
  checked_bytes_ += entry.declared_size;
}

void Package::list_files(bool checks_entries) {
  const auto& entries = archive_->entries();
  const bool has_gbk_names =
      std::ranges::any_of(entries, [](const Entry& entry) { return !is_utf8(entry.raw_name); });
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Entry& entry = entries[index];
    const EntryName decoded = decode_entry_name(entry, has_gbk_names);
    if (checks_entries) check_entry(entry, decoded.name);
    std::string path = clean_path(decoded.name);
    if (entry.type == Entry::Type::folder || is_litter(path)) continue;
    if (decoded.name != entry.raw_name && layout_.gbk_name.empty()) layout_.gbk_name = path;
    files_.push_back({.name = std::move(path),
                      .other_name = clean_path(decoded.other_name),
                      .size = entry.declared_size,
                      .entry = index});
  }
}

void Package::strip_top_folder() {
  layout_.top_folder = shared_folders(files_);
  const std::ptrdiff_t depth = std::ranges::count(layout_.top_folder, '/');
  if (depth == 0) return;
  for (File& file : files_) {
    file.name.erase(0, layout_.top_folder.size());
    remove_folders(file.other_name, depth);
    if (file.other_name == file.name) file.other_name.clear();
  }
}

void Package::index_names() {
  by_exact_name_.clear();
  by_loose_name_.clear();
  std::ranges::sort(files_, {}, &File::name);
  for (std::size_t index = 0; index < files_.size(); ++index) {
    const std::string& name = files_[index].name;
    if (!by_exact_name_.try_emplace(name, index).second) {
      throw unsafe_path(say("Two entries are named {}.", "有两个条目都名为 {}。", quote(name)),
                        name);
    }
    by_loose_name_.emplace(loose_name(name), index);
  }
  // An other name yields to a file that has it as its own.
  for (std::size_t index = 0; index < files_.size(); ++index) {
    std::string& other_name = files_[index].other_name;
    if (other_name.empty()) continue;
    if (by_exact_name_.try_emplace(other_name, index).second) {
      by_loose_name_.emplace(loose_name(other_name), index);
    } else {
      other_name.clear();
    }
  }
}

const Package::File* Package::find(std::string_view name) const {
  for (const std::string& spelling : {std::string(name), clean_path(trim(name))}) {
    const auto exact = by_exact_name_.find(spelling);
    if (exact != by_exact_name_.end()) return &files_[exact->second];
  }
  const auto [first, last] = by_loose_name_.equal_range(loose_name(name));
  const bool is_only_match = first != last && std::next(first) == last;
  return is_only_match ? &files_[first->second] : nullptr;
}

ByteSource Package::open(const File& file) const {
  refuse_unsafe(archive_->entries()[file.entry], file.name);
  return [this, file, source = archive_->open(file.entry, file.name),
          bytes_read = std::uint64_t{0}](std::span<char> buffer) mutable {
    throw_if_stopped(stop_);
    const std::size_t count = source(buffer);
    bytes_read += count;
    if (bytes_read > file.size) throw overrun(source, file, bytes_read, limits_, stop_);
    if (count == 0 && bytes_read < file.size) throw cut_short(file, bytes_read);
    return count;
  };
}

std::string Package::head_of(const File& file) const try {
  return read_up_to(open(file), kMediaHeadBytes);
} catch (const Refusal&) {
  return {};
}

void Package::stream(const File& file, const std::function<void(std::string_view)>& sink) const {
  ByteStream(open(file)).drain(sink);
}

std::string Package::read(const File& file) const {
  return read_up_to(open(file), /*max_bytes=*/SIZE_MAX, /*expected_bytes=*/file.size);
}

}  // namespace chartd
