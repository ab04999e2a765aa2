#include "common/package/package.hpp"

#include <algorithm>

#include "common/base/encoding.hpp"
#include "common/base/stop.hpp"
#include "common/base/text.hpp"

namespace chartd {
namespace {

namespace fs = std::filesystem;
using Entry = Archive::Entry;

/// With forward slashes, and without empty and "." parts.
std::string clean_path(std::string_view name) {
  std::string slashed(name);
  std::ranges::replace(slashed, '\\', '/');
  std::string clean;
  for (const std::string_view part : split(slashed, '/')) {
    if (part.empty() || part == ".") continue;
    if (!clean.empty()) clean += '/';
    clean += part;
  }
  return clean;
}

std::string loose_name(std::string_view name) { return lower_case(clean_path(trim(name))); }

/// For a name in no known encoding. An escape with a backslash would read as a folder.
std::string percent_escaped(std::string_view bytes) {
  std::string name;
  for (const char letter : bytes) {
    const auto byte = static_cast<unsigned char>(letter);
    name += byte < 0x80 ? std::string(1, letter) : fmt::format("%{:02X}", byte);
  }
  return name;
}

bool is_litter(std::string_view path) {
  return std::ranges::any_of(split(path, '/'), [](std::string_view part) {
    const std::string lower = lower_case(part);
    return lower == "__macosx" || lower == ".ds_store" || lower == "thumbs.db" ||
           lower == "desktop.ini" || lower.starts_with("._");
  });
}

/// The GBK reading of a name that is UTF-8 too, as a few are whose characters all take two bytes.
std::optional<std::string> second_reading(const Entry& entry, std::string_view name) {
  const auto is_at_least = [name](unsigned lowest) {
    return std::ranges::any_of(name,
                               [=](char c) { return static_cast<unsigned char>(c) >= lowest; });
  };
  if (entry.is_marked_utf8 || !is_at_least(0x80) || is_at_least(0xE0)) return std::nullopt;
  return gbk_to_utf8(name);
}

Refusal unsafe(Text message, const std::string& name) {
  return {Rule::package_unsafe_path, {std::move(message), {name}}};
}

void refuse_unsafe(const Entry& entry, const std::string& name) {
  const bool has_drive =
      name.size() > 1 && name[1] == ':' && lower_case(name)[0] >= 'a' && lower_case(name)[0] <= 'z';
  if (name.starts_with('/') || name.starts_with('\\') || has_drive) {
    throw unsafe(say("{} is an absolute path.", "{} 是绝对路径。", quote(name)), name);
  }
  const std::string path = clean_path(name);
  if (std::ranges::count(split(path, '/'), "..") > 0) {
    throw unsafe(say("{} leaves the package's root.", "{} 越出了包的根目录。", quote(name)), name);
  }
  if (entry.type == Entry::Type::link) {
    throw unsafe(say("{} is a symbolic link.", "{} 是符号链接。", quote(name)), name);
  }
  if (entry.type == Entry::Type::device || (entry.type == Entry::Type::file && path.empty())) {
    throw unsafe(say("{} is not a plain file.", "{} 不是普通文件。", quote(name)), name);
  }
}

/// For a file that goes on past its declared size. Reads on a while, to tell a slip from a bomb.
Refusal overrun(const ByteSource& source, const Package::File& file, std::uint64_t count,
                const Limits& limits, const std::stop_token& stop) {
  const auto patience =
      static_cast<std::uint64_t>(std::min(limits.max_chart_bytes, limits.max_unpacked_bytes));
  std::string buffer(kMiB, '\0');
  while (count <= patience) {
    throw_if_stopped(stop);
    const std::size_t more = source(buffer);
    if (more == 0) {
      return {Rule::package_unreadable,
              {say("{} declares {} bytes, but has {}.", "{} 声明的大小为 {} 字节，实际为 {} 字节。",
                   quote(file.name), file.size, count),
               {file.name}}};
    }
    count += more;
  }
  return {Rule::limit_exceeded,
          {say("{} declares {} bytes, but unpacks to over {}: the limit max_chart_bytes is {}, and "
               "max_unpacked_bytes is {}.",
               "{} 声明的大小为 {} 字节，解压后却超过 {} 字节：限制 max_chart_bytes 为 "
               "{}，max_unpacked_bytes 为 {}。",
               quote(file.name), file.size, patience, limits.max_chart_bytes,
               limits.max_unpacked_bytes),
           {file.name},
           {"Pack the files again.", "请重新打包。"}}};
}

}  // namespace

Package::Package(const fs::path& path, const Limits& limits, std::stop_token stop)
    : limits_(limits),
      stop_(std::move(stop)),
      archive_(fs::is_directory(path) ? open_folder(path, limits) : open_zip(path, limits)) {
  list_files();
  strip_top_folder();
  index_names();
}

void Package::list_files() {
  const auto& entries = archive_->entries();
  const bool has_gbk =
      std::ranges::any_of(entries, [](const Entry& entry) { return !is_utf8(entry.raw_name); });
  auto room = static_cast<std::uint64_t>(limits_.max_unpacked_bytes);
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const Entry& entry = entries[index];
    std::string name = entry.raw_name;
    if (!is_utf8(name)) {
      name = gbk_to_utf8(name).value_or(percent_escaped(name));
    } else if (has_gbk) {
      name = second_reading(entry, name).value_or(name);
    }
    refuse_unsafe(entry, name);
    if (entry.declared_size > room) {
      throw past_limit({"The package unpacks to too many bytes", "谱面包解压后的体积过大"},
                       "max_unpacked_bytes", limits_.max_unpacked_bytes);
    }
    room -= entry.declared_size;
    std::string path = clean_path(name);
    if (entry.type == Entry::Type::folder || is_litter(path)) continue;
    if (name != entry.raw_name && layout_.gbk_name.empty()) layout_.gbk_name = path;
    files_.push_back({std::move(path), entry.declared_size, index});
  }
}

void Package::strip_top_folder() {
  if (files_.empty()) return;
  std::string_view shared = files_.front().name;
  for (const File& file : files_) {
    shared = {shared.begin(), std::ranges::mismatch(shared, file.name).in1};
  }
  layout_.top_folder = shared.substr(0, shared.rfind('/') + 1);
  if (layout_.top_folder.empty()) return;
  for (File& file : files_) file.name.erase(0, layout_.top_folder.size());

  // Phira descends into a folder only if it is the one entry of the form "NAME/".
  const auto& entries = archive_->entries();
  const auto is_top_entry = [](const Entry& entry) {
    return !entry.raw_name.empty() && entry.raw_name.find('/') == entry.raw_name.size() - 1;
  };
  layout_.phira_finds_top_folder = std::ranges::count(layout_.top_folder, '/') == 1 &&
                                   std::ranges::count_if(entries, is_top_entry) == 1 &&
                                   entries[files_.front().entry].raw_name.starts_with(
                                       std::ranges::find_if(entries, is_top_entry)->raw_name);
}

void Package::index_names() {
  std::ranges::sort(files_, {}, &File::name);
  const auto twin = std::ranges::adjacent_find(files_, {}, &File::name);
  if (twin != files_.end()) {
    throw unsafe(say("Two entries are named {}.", "有两个条目都名为 {}。", quote(twin->name)),
                 twin->name);
  }
  by_loose_name_.clear();
  for (std::size_t index = 0; index < files_.size(); ++index) {
    const File& file = files_[index];
    by_loose_name_.emplace(loose_name(file.name), index);
    if (const auto other = second_reading(archive_->entries()[file.entry], file.name)) {
      by_loose_name_.emplace(loose_name(*other), index);
    }
  }
}

const Package::File* Package::find(std::string_view name) const {
  for (const std::string& spelling : {std::string(name), clean_path(trim(name))}) {
    const auto exact = std::ranges::lower_bound(files_, spelling, {}, &File::name);
    if (exact != files_.end() && exact->name == spelling) return &*exact;
  }
  const auto [first, last] = by_loose_name_.equal_range(loose_name(name));
  return first != last && std::next(first) == last ? &files_[first->second] : nullptr;
}

void Package::settle_encoding(std::string_view name) {
  const File* found = find(name);
  if (found == nullptr || loose_name(found->name) == loose_name(name)) return;
  for (File& file : files_) {
    const auto other = second_reading(archive_->entries()[file.entry], file.name);
    if (!other) continue;
    file.name = *other;
    if (layout_.gbk_name.empty()) layout_.gbk_name = file.name;
  }
  index_names();
}

ByteSource Package::open(const File& file) const {
  return [this, file, source = archive_->open(file.entry, file.name),
          total = std::uint64_t{0}](std::span<char> buffer) mutable {
    throw_if_stopped(stop_);
    const std::size_t count = source(buffer);
    total += count;
    if (total > file.size) throw overrun(source, file, total, limits_, stop_);
    if (count == 0 && total < file.size) {
      throw Refusal(Rule::package_unreadable, {say("{} is cut short: it has {} of its {} bytes.",
                                                   "{0} 不完整：应有 {2} 字节，实际只有 {1} 字节。",
                                                   quote(file.name), total, file.size),
                                               {file.name}});
    }
    return count;
  };
}

void Package::stream(const File& file, const std::function<void(std::string_view)>& sink) const {
  ByteStream(open(file)).drain(sink);
}

std::string Package::read(const File& file) const {
  return read_up_to(open(file), SIZE_MAX, file.size);
}

}  // namespace chartd
