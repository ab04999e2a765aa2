#include "common/package/package_reader.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "common/base/sha256.hpp"
#include "common/base/text.hpp"
#include "common/package/entry_name.hpp"
#include "common/package/extra/extra_file.hpp"

namespace chartd {
namespace {

using File = Package::File;
using Files = std::vector<const File*>;

constexpr FixedText kChartRole{"chart", "谱面"};
constexpr FixedText kMusicRole{"music", "音乐"};
constexpr FixedText kPictureRole{"picture", "曲绘"};

/// A file's name, and the file that gives it.
struct Naming {
  std::string name;
  std::string source;
};

/// A file that was found, and the name that it goes by. Both are empty if none was.
struct Match {
  const File* file = nullptr;
  std::string name;
};

Match only_candidate(const Files& candidates) {
  if (candidates.size() != 1) return {};
  return {.file = candidates.front(), .name = candidates.front()->name};
}

std::string base_name(const File& file) {
  return lower_case(std::string_view(file.name).substr(file.name.rfind('/') + 1));
}

/// Keeps the files that pass the test, unless none does.
template <typename Test>
void prefer(Files& files, const Test& test) {
  if (std::ranges::none_of(files, test)) return;
  std::erase_if(files, [&](const File* file) { return !test(file); });
}

bool is_in_root(const File* file) { return file->name.find('/') == std::string::npos; }

std::string quoted_names(const Files& files) {
  constexpr std::size_t kMaxShown = 5;
  std::string text;
  for (const File* file : files | std::views::take(kMaxShown)) {
    text += (text.empty() ? "" : ", ") + quote(file->name);
  }
  return text + (files.size() > kMaxShown ? ", …" : "");
}

class PackageReader {
 public:
  PackageReader(const Package& package, ChartReading& reading)
      : package_(package), reading_(reading), findings_(reading.findings) {}

  PackageContents read(bool hash_chart) {
    read_info_files();
    const Match chart = find_chart(namings(&PackageInfo::chart, ""));
    if (chart.file != nullptr) read_chart_file(chart, hash_chart);
    if (contents_.chart) contents_.line_csv = read_line_csv(package_, *contents_.chart, chart.name);

    const ChartMeta meta = contents_.chart ? contents_.chart->meta : ChartMeta{};
    fill_from_meta(contents_.info, meta);
    const auto pictures = namings(&PackageInfo::illustration, meta.background);
    contents_.info.chart = chart.name;
    contents_.info.music = find_music(namings(&PackageInfo::music, meta.song)).name;
    contents_.info.illustration = find_picture(pictures).name;
    if (!pictures.empty()) contents_.named_illustration = pictures.front().name;
    return std::move(contents_);
  }

 private:
  void read_info_files() {
    for (const auto& [format, name] : kInfoFileNames) {
      const File* file = package_.find(name);
      if (file == nullptr) continue;
      InfoFile content{.format = format};
      if (file->size <= kMaxInfoBytes) {
        content = read_info_file(format, package_.read(*file));
      } else {
        content.faults.push_back({.message = say("The file has over {} bytes, and is not read.",
                                                 "文件超过 {} 字节，未读取。", kMaxInfoBytes),
                                  .text_line = 0});
      }
      contents_.info_files.push_back({.name = file->name, .content = std::move(content)});
    }
    for (const NamedInfoFile& file : std::views::reverse(contents_.info_files)) {
      apply_info_file(file.content, contents_.info);
    }
  }

  /// What each source calls a file, in the order in which they count.
  std::vector<Naming> namings(std::string PackageInfo::* field, const std::string& in_meta) const {
    std::vector<Naming> found;
    for (const NamedInfoFile& file : contents_.info_files) {
      PackageInfo own;
      apply_info_file(file.content, own);
      if (!(own.*field).empty()) found.push_back({.name = own.*field, .source = file.name});
    }
    if (!in_meta.empty()) found.push_back({.name = in_meta, .source = reading_.file});
    return found;
  }

  template <typename Test>
  Files files_that(const Test& test) const {
    Files files;
    for (const File& file : package_.files()) {
      if (test(file)) files.push_back(&file);
    }
    return files;
  }

  Match first_named(const std::vector<Naming>& names) const {
    for (const Naming& naming : names) {
      const File* file = package_.find(naming.name);
      if (file != nullptr) return {.file = file, .name = file->name_matching(naming.name)};
    }
    return {};
  }

  /// Reports a file that is not the one named first, letter for letter.
  void check_spelling(const Match& match, const std::vector<Naming>& names, FixedText role) {
    if (match.file == nullptr || names.empty() || names.front().name == match.name) return;
    findings_.add(Rule::asset_name_mismatch,
                  {.message = say("The {} is given as {}, but the file is {}.",
                                  "{}的文件名写的是 {}，实际的文件却是 {}。", role,
                                  quote(names.front().name), quote(match.name)),
                   .place = {.file = names.front().source}});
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
                             "{}无法确定以下哪个是{}：{}。", named, role, quoted_names(candidates));
    findings_.add(rule, {.message = std::move(message),
                         .place = {.file = names.empty() ? "" : names[0].source}});
  }

  Files chart_candidates() const {
    Files files =
        files_that([this](const File& file) { return looks_like_chart(package_.head_of(file)); });
    if (files.empty()) {
      files = files_that([this](const File& file) {
        const std::string head = package_.head_of(file);
        return media_kind(head) == MediaKind::unknown && looks_like_foreign_chart(head, file.name);
      });
    }
    if (files.empty()) {
      // A chart that is broken from its start still deserves a message about its text.
      files = files_that([](const File& file) {
        const std::string name = base_name(file);
        return (name.ends_with(".json") || name.ends_with(".pec")) && name != kExtraJsonName &&
               name != kBatchExportName && name != "info.json";
      });
    }
    prefer(files, [](const File* file) { return !is_autosave(file->name); });
    prefer(files, [](const File* file) { return !base_name(*file).ends_with(".bak"); });
    prefer(files, is_in_root);
    return files;
  }

  Match find_chart(const std::vector<Naming>& names) {
    Match chart = first_named(names);
    if (chart.file == nullptr) {
      const Files candidates = chart_candidates();
      chart = only_candidate(candidates);
      if (chart.file == nullptr) report_no_chart(names, candidates);
    }
    check_spelling(chart, names, kChartRole);
    return chart;
  }

  void report_no_chart(const std::vector<Naming>& names, const Files& candidates) {
    const Files inner = files_that(
        [this](const File& file) { return media_kind(package_.head_of(file)) == MediaKind::zip; });
    if (candidates.empty() && !inner.empty()) {
      findings_.add(
          Rule::chart_missing,
          {.message = say("The package has no chart, but holds another zip: {}.",
                          "包内没有谱面，但含有另一个 zip：{}。", quoted_names(inner)),
           .place = {},
           .fix = {"Unpack it, and use the package inside.", "请先解压，再使用里面的谱面包。"}});
    } else {
      report_absent(Rule::chart_missing, kChartRole, names, candidates);
    }
  }

  void read_chart_file(const Match& chart, bool hash_chart) {
    reading_.file = chart.name;
    allow_chart_bytes(chart.file->size, reading_);
    std::string bytes = package_.read(*chart.file);
    if (hash_chart) contents_.chart_sha256 = sha256_hex(bytes);
    contents_.chart = read_chart(std::move(bytes), reading_);
  }

  /// The files of a kind, less those that the chart uses as hit sounds or textures.
  Files media_candidates(bool (*is_wanted)(MediaKind)) const {
    std::vector<bool> is_taken(package_.archive().entries().size());
    const auto take = [&](const std::string& name) {
      if (const File* file = package_.find(name)) is_taken[file->entry] = true;
    };
    if (contents_.chart) {
      std::ranges::for_each(contents_.chart->hitsounds, take);
      std::ranges::for_each(contents_.chart->lines, take, &Line::texture);
    }
    Files files = files_that([&](const File& file) {
      return !is_taken[file.entry] && is_wanted(media_kind(package_.head_of(file)));
    });
    prefer(files, is_in_root);
    return files;
  }

  /// A texture of line.csv is the cover only if no other picture can be.
  Files picture_candidates() const {
    std::set<const File*> textures;
    for (const std::string& name : contents_.line_csv.named_files)
      textures.insert(package_.find(name));
    Files files = media_candidates(is_picture);
    prefer(files, [&](const File* file) { return !textures.contains(file); });
    return files;
  }

  Match find_music(const std::vector<Naming>& names) {
    Match music = first_named(names);
    if (music.file == nullptr) {
      const Files candidates = media_candidates(is_audio);
      music = only_candidate(candidates);
      // A chart that could not be read might have chosen among several in its META.
      const bool is_surely_missing =
          music.file == nullptr && (candidates.empty() || contents_.chart);
      if (is_surely_missing) report_absent(Rule::music_missing, kMusicRole, names, candidates);
    } else if (music.file->size == 0) {
      findings_.add(Rule::music_missing, {.message = say("The music {} is empty.",
                                                         "音乐 {} 是空文件。", quote(music.name)),
                                          .place = {.file = music.name}});
      return {};
    }
    check_spelling(music, names, kMusicRole);
    return music;
  }

  Match find_picture(const std::vector<Naming>& names) {
    Match picture = first_named(names);
    if (picture.file == nullptr) picture = only_candidate(picture_candidates());
    check_spelling(picture, names, kPictureRole);
    return picture;
  }

  const Package& package_;
  ChartReading& reading_;
  Findings& findings_;
  PackageContents contents_;
};

}  // namespace

PackageContents read_package(const Package& package, ChartReading& reading, bool hash_chart) {
  return PackageReader(package, reading).read(hash_chart);
}

void fill_from_meta(PackageInfo& info, const ChartMeta& meta) {
  if (info.name.empty()) info.name = meta.name;
  if (info.level.empty()) info.level = meta.level;
  if (info.charter.empty()) info.charter = meta.charter;
  if (info.composer.empty()) info.composer = meta.composer;
  if (info.illustrator.empty()) info.illustrator = meta.illustrator;
  if (info.path.empty()) info.path = meta.id;
}

void allow_chart_bytes(std::uint64_t size, const ChartReading& reading) {
  if (size <= static_cast<std::uint64_t>(reading.limits.max_chart_bytes)) return;
  throw past_limit(say("The chart has {} bytes", "谱面有 {} 字节", size), "max_chart_bytes",
                   reading.limits.max_chart_bytes, {.file = reading.file});
}

}  // namespace chartd
