#include "common/package/package_reader.hpp"

#include <algorithm>
#include <ranges>

#include "common/base/sha256.hpp"
#include "common/base/text.hpp"
#include "common/package/extra_json.hpp"

namespace chartd {
namespace {

using File = Package::File;
using Files = std::vector<const File*>;

/// A file's name, and the file that gives it.
struct Naming {
  std::string name;
  std::string source;
};

std::string base_name(const File& file) {
  return lower_case(std::string_view(file.name).substr(file.name.rfind('/') + 1));
}

/// Keeps the files that pass, unless none does.
template <typename Test>
void prefer(Files& files, const Test& passes) {
  if (std::ranges::none_of(files, passes)) return;
  std::erase_if(files, [&](const File* file) { return !passes(file); });
}

bool is_in_root(const File* file) { return file->name.find('/') == std::string::npos; }

std::string listed(const Files& files) {
  constexpr std::size_t kMostShown = 5;
  std::string text;
  for (const File* file : files | std::views::take(kMostShown)) {
    text += (text.empty() ? "" : ", ") + quote(file->name);
  }
  return text + (files.size() > kMostShown ? ", …" : "");
}

class PackageReader {
 public:
  PackageReader(Package& package, ChartReading& reading)
      : package_(package), reading_(reading), findings_(reading.findings) {}

  PackageContents read(bool hash_chart) {
    read_info_files();
    const auto charts = namings(&PackageInfo::chart, "");
    for (const Naming& naming : charts) package_.settle_encoding(naming.name);
    if (const File* file = find_chart(charts)) read_chart_file(*file, hash_chart);

    const ChartMeta meta = contents_.chart ? contents_.chart->meta : ChartMeta{};
    fill_from_meta(contents_.info, meta);
    const auto songs = namings(&PackageInfo::music, meta.song);
    const auto pictures = namings(&PackageInfo::illustration, meta.background);
    for (const auto& list : {songs, pictures}) {
      for (const Naming& naming : list) package_.settle_encoding(naming.name);
    }
    const File* chart = package_.find(reading_.file);
    const File* music = find_music(songs);
    const File* picture = find_picture(pictures);
    contents_.info.chart = chart != nullptr ? chart->name : "";
    contents_.info.music = music != nullptr ? music->name : "";
    contents_.info.illustration = picture != nullptr ? picture->name : "";
    if (!pictures.empty()) contents_.named_illustration = pictures.front().name;
    return std::move(contents_);
  }

 private:
  void read_info_files() {
    for (const auto& [format, name] : kInfoFileNames) {
      const File* file = package_.find(name);
      if (file == nullptr) continue;
      InfoFile content{format};
      if (file->size <= kMaxInfoBytes) {
        content = read_info_file(format, package_.read(*file));
      } else {
        content.faults.push_back({say("The file has over {} bytes, and is not read.",
                                      "文件超过 {} 字节，未读取。", kMaxInfoBytes),
                                  0, false});
      }
      contents_.info_files.push_back({file->name, std::move(content)});
    }
    for (const NamedInfoFile& file : std::views::reverse(contents_.info_files)) {
      apply_info_file(file.content, contents_.info);
    }
  }

  /// What each source calls a file, the weightiest first.
  std::vector<Naming> namings(std::string PackageInfo::*field, const std::string& in_meta) const {
    std::vector<Naming> found;
    for (const NamedInfoFile& file : contents_.info_files) {
      PackageInfo own;
      apply_info_file(file.content, own);
      if (!(own.*field).empty()) found.push_back({own.*field, file.name});
    }
    if (!in_meta.empty()) found.push_back({in_meta, reading_.file});
    return found;
  }

  std::string head_of(const File& file) const {
    return read_up_to(package_.open(file), kMediaHeadBytes);
  }

  template <typename Test>
  Files files_that(const Test& pass) const {
    Files files;
    for (const File& file : package_.files()) {
      if (pass(file)) files.push_back(&file);
    }
    return files;
  }

  const File* first_named(const std::vector<Naming>& names) const {
    for (const Naming& naming : names) {
      if (const File* file = package_.find(naming.name)) return file;
    }
    return nullptr;
  }

  /// Reports it if the file is not the one named first, letter for letter.
  const File* settled(const File* file, const std::vector<Naming>& names, FixedText role) {
    if (file == nullptr || names.empty() || names.front().name == file->name) return file;
    findings_.add(Rule::asset_name_mismatch, {say("The {} is given as {}, but the file is {}.",
                                                  "{}的文件名写的是 {}，实际的文件却是 {}。", role,
                                                  quote(names.front().name), quote(file->name)),
                                              {names.front().source}});
    return file;
  }

  void report_absent(Rule rule, FixedText role, const std::vector<Naming>& names,
                     const Files& candidates) {
    const Text named =
        names.empty() ? Text{}
                      : say("The {} is given as {}, but there is no such file. ",
                            "{}的文件名写的是 {}，但没有这个文件。", role, quote(names[0].name));
    Text message = candidates.empty()
                       ? say("{}The package has no {}.", "{}包内没有{}。", named, role)
                       : say("{}Nothing says which of these is the {}: {}.",
                             "{}无法确定以下哪个是{}：{}。", named, role, listed(candidates));
    findings_.add(rule, {std::move(message), {names.empty() ? "" : names[0].source}});
  }

  Files chart_candidates() const {
    Files files = files_that([this](const File& file) { return looks_like_chart(head_of(file)); });
    if (files.empty()) {
      // A chart that is broken from its start still deserves a message about its text.
      files = files_that([](const File& file) {
        const std::string name = base_name(file);
        return (name.ends_with(".json") || name.ends_with(".pec")) && name != kExtraJsonName &&
               name != kBatchExportName && name != "info.json";
      });
    }
    prefer(files, [](const File* file) { return !base_name(*file).starts_with("autosave"); });
    prefer(files, [](const File* file) { return !base_name(*file).ends_with(".bak"); });
    prefer(files, is_in_root);
    return files;
  }

  const File* find_chart(const std::vector<Naming>& names) {
    constexpr FixedText kRole{"chart", "谱面"};
    if (const File* named = first_named(names)) return settled(named, names, kRole);
    const Files candidates = chart_candidates();
    if (candidates.size() == 1) return settled(candidates.front(), names, kRole);
    const Files inner = files_that(
        [this](const File& file) { return media_kind(head_of(file)) == MediaKind::zip; });
    if (candidates.empty() && !inner.empty()) {
      findings_.add(Rule::chart_missing,
                    {say("The package has no chart, but holds another zip: {}.",
                         "包内没有谱面，但含有另一个 zip：{}。", listed(inner)),
                     {},
                     {"Unpack it, and use the package inside.", "请先解压，再使用里面的谱面包。"}});
    } else {
      report_absent(Rule::chart_missing, kRole, names, candidates);
    }
    return nullptr;
  }

  void read_chart_file(const File& file, bool hash_chart) {
    reading_.file = file.name;
    allow_chart_bytes(file.size, reading_);
    std::string bytes = package_.read(file);
    if (hash_chart) contents_.chart_sha256 = sha256_hex(bytes);
    contents_.chart = read_chart(std::move(bytes), reading_);
  }

  /// The files of a kind, less those that the chart uses as hit sounds or textures.
  Files media_candidates(bool (*is_wanted)(MediaKind)) const {
    std::vector<bool> is_taken(package_.archive().entries().size());
    const auto take = [&](const std::string& name) {
      if (const File* file = name.empty() ? nullptr : package_.find(name))
        is_taken[file->entry] = true;
    };
    if (contents_.chart) {
      std::ranges::for_each(contents_.chart->hitsounds, take);
      std::ranges::for_each(contents_.chart->lines, take, &Line::texture);
    }
    Files files = files_that([&](const File& file) {
      return !is_taken[file.entry] && is_wanted(media_kind(head_of(file)));
    });
    prefer(files, is_in_root);
    return files;
  }

  const File* find_music(const std::vector<Naming>& names) {
    constexpr FixedText kRole{"music", "音乐"};
    const File* music = first_named(names);
    if (music == nullptr) {
      const Files candidates = media_candidates(is_audio);
      if (candidates.size() == 1) music = candidates.front();
      // Without the chart, its META might have told.
      const bool is_sure = candidates.empty() || contents_.chart;
      if (music == nullptr && is_sure) report_absent(Rule::music_missing, kRole, names, candidates);
    } else if (music->size == 0) {
      findings_.add(
          Rule::music_missing,
          {say("The music {} is empty.", "音乐 {} 是空文件。", quote(music->name)), {music->name}});
      return nullptr;
    }
    return settled(music, names, kRole);
  }

  const File* find_picture(const std::vector<Naming>& names) {
    const File* picture = first_named(names);
    if (picture == nullptr) {
      const Files candidates = media_candidates(is_picture);
      if (candidates.size() == 1) picture = candidates.front();
    }
    return settled(picture, names, {"picture", "曲绘"});
  }

  Package& package_;
  ChartReading& reading_;
  Findings& findings_;
  PackageContents contents_;
};

}  // namespace

PackageContents read_package(Package& package, ChartReading& reading, bool hash_chart) {
  return PackageReader(package, reading).read(hash_chart);
}

void fill_from_meta(PackageInfo& info, const ChartMeta& meta) {
  if (info.name.empty()) info.name = meta.name;
  if (info.level.empty()) info.level = meta.level;
  if (info.charter.empty()) info.charter = meta.charter;
  if (info.composer.empty()) info.composer = meta.composer;
  if (info.path.empty()) info.path = meta.id;
}

void allow_chart_bytes(std::uint64_t size, const ChartReading& reading) {
  if (size <= static_cast<std::uint64_t>(reading.limits.max_chart_bytes)) return;
  throw past_limit(say("The chart has {} bytes", "谱面有 {} 字节", size), "max_chart_bytes",
                   reading.limits.max_chart_bytes, {reading.file});
}

}  // namespace chartd
