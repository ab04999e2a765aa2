#include <algorithm>
#include <set>

#include "common/base/text.hpp"
#include "common/check/rules/extra_rules.hpp"
#include "common/check/rules/package_rules.hpp"
#include "common/check/rules/places.hpp"
#include "common/package/extra/extra_file.hpp"

namespace chartd {
namespace {

using enum MediaKind;

Text content_of(const Media& media) {
  if (media.kind == unknown) return {"in no known format", "未知格式"};
  return {std::string(to_string(media.kind)), std::string(to_string(media.kind))};
}

class AssetRules {
 public:
  AssetRules(const Package& package, const CheckSettings& settings, Inspection& inspection)
      : package_(package),
        settings_(settings),
        inspection_(inspection),
        findings_(inspection.findings) {}

  void check(const PackageContents& contents) {
    for (const NamedInfoFile& file : contents.info_files) {
      use(file.name);
      check_unlock_video(file);
    }
    check_music();
    check_cover(contents.named_illustration);
    check_extra();
    if (!inspection_.chart) return;
    const Places places{.chart = *inspection_.chart, .file = inspection_.info.chart};
    check_textures(places);
    check_hitsounds(places);
    // Phira draws all text in its own font, so an absent one breaks nothing.
    for (const std::string& font : places.chart.fonts) use(font);
    check_line_csv(contents.line_csv, places.chart);
    check_unused();
  }

 private:
  /// Marks the file as used; the first use decides which of two possible names it is listed under.
  /// Null if there is no such file.
  PackageFile* use(std::string_view name) {
    const Package::File* found = name.empty() ? nullptr : package_.find(name);
    if (found == nullptr) return nullptr;
    PackageFile& file = inspection_.files[package_.index_of(*found)];
    if (!file.used) file.name = found->name_matching(name);
    file.used = true;
    return &file;
  }

  void check_unlock_video(const NamedInfoFile& file) {
    const YamlEntry* entry = file.content.entry("unlockVideo");
    if (entry == nullptr || !entry->is_scalar()) return;
    need_by_name(entry->text, {"unlock video", "解锁视频"},
                 {.file = file.name, .text_line = entry->text_line});
  }

  void check_line_csv(const LineCsv& csv, const Chart& chart) {
    if (csv.encoding_hint) findings_.add(Rule::text_encoding, *csv.encoding_hint);
    for (const std::string& name : csv.named_files) use(name);
    for (const Detail& fault : csv.faults) findings_.add(Rule::line_csv, fault);
    for (const LineTexture& texture : csv.textures) {
      if (chart.lines[texture.line].texture == texture.picture) continue;
      findings_.add(
          Rule::line_csv,
          {.message = say("Phira does not read line.csv, and so does not show {}.",
                          "Phira 不读取 line.csv，因此不会显示 {}。", quote(texture.picture)),
           .place = {.file = csv.name, .line = texture.line, .text_line = texture.text_line}});
    }
  }

  /// Phira reads the name of a zip's entry as UTF-8 only if the zip says so, else as code page 437.
  void check_name_is_marked(const PackageFile& file, const Place& place) {
    if (inspection_.kind != SourceKind::zip || std::ranges::all_of(file.name, is_ascii)) return;
    if (package_.archive().entries()[package_.find(file.name)->entry].is_marked_utf8) return;
    findings_.add(Rule::package_name_encoding, Breaks::phira,
                  {.message = say("The zip does not mark the name {} as UTF-8, so Phira does not "
                                  "find the file.",
                                  "zip 没有把文件名 {} 标记为 UTF-8，因此 Phira 找不到该文件。",
                                  quote(file.name)),
                   .place = place});
  }

  /// As need(), for a file that Phira does not go on to look for by its extension.
  const PackageFile* need_by_name(std::string_view name, FixedText role, const Place& place) {
    const PackageFile* file = need(name, role, place);
    if (file != nullptr) check_name_is_marked(*file, place);
    return file;
  }

  /// For a file that Phira opens by exactly this name. Null if it is absent or empty.
  const PackageFile* need(std::string_view name, FixedText role, const Place& place) {
    const PackageFile* file = use(name);
    const auto report = [&](Text message, Text fix = {}) {
      findings_.add(Rule::asset_missing, Breaks::phira,
                    {.message = std::move(message), .place = place, .fix = std::move(fix)});
    };
    if (file == nullptr) {
      report(say("The {} {} is not in the package.", "包内没有{} {}。", role, quote(name)));
    } else if (file->size == 0) {
      report(say("The {} {} is empty.", "{} {} 是空文件。", role, quote(name)));
      return nullptr;
    } else if (file->name != name.substr(0, name.find('\0'))) {  // the reader reports NULs
      report(say("The {} is given as {}, but the file is {}.",
                 "{}的文件名写的是 {}，实际的文件却是 {}。", role, quote(name), quote(file->name)),
             info_of(Rule::asset_name_mismatch).fix.owned());
    }
    return file;
  }

  void wrong_format(const PackageFile& file, FixedText role, bool is_broken) {
    findings_.add(
        Rule::asset_format, Breaks::phira,
        {.message = is_broken ? say("The {} starts as {}, but is broken.",
                                    "{}以 {} 格式开头，但已损坏。", role, content_of(file.media))
                              : say("The {} is {}, which Phira cannot open.",
                                    "{}是 {}，Phira 无法打开。", role, content_of(file.media)),
         .place = {.file = file.name}});
  }

  void check_sound(const PackageFile& file, FixedText role) {
    if (!checked_.insert(&file).second) return;
    const MediaKind kind = file.media.kind;
    const bool is_playable =
        kind == vorbis || kind == mp3 || kind == wav || kind == flac || kind == aac;
    const bool is_broken = is_playable && kind != flac && !file.media.seconds;
    if (!is_playable || is_broken) wrong_format(file, role, is_broken);
  }

  void check_picture(const PackageFile& file, FixedText role) {
    if (!checked_.insert(&file).second) return;
    const MediaKind kind = file.media.kind;
    const auto size = file.media.size;
    if (!size) {
      wrong_format(file, role,
                   kind == png || kind == jpeg || kind == gif || kind == bmp || kind == webp);
    } else if (std::max(size->width, size->height) > settings_.thresholds.large_picture_px) {
      findings_.add(Rule::picture_size,
                    {.message = say("The {} is large: {} × {}.", "{}过大：{} × {}。", role,
                                    size->width, size->height),
                     .place = {.file = file.name}});
    }
  }

  void check_music() {
    const PackageFile* music = use(inspection_.info.music);
    if (music == nullptr) return;
    check_sound(*music, {"music", "音乐"});
    if (music->media.kind != mp3) return;
    findings_.add(Rule::music_mp3,
                  {.message = {"Its start differs between players by tens of milliseconds.",
                               "它的起点在不同播放器中相差几十毫秒。"},
                   .place = {.file = music->name}});
  }

  void check_cover(const std::string& named) {
    constexpr FixedText kRole{"picture", "曲绘"};
    const std::string& found = inspection_.info.illustration;
    if (found.empty() && named.empty()) {
      findings_.add(Rule::asset_missing, Breaks::phira,
                    {.message = {"The package names no picture.", "谱面包没有指定曲绘。"},
                     .place = {},
                     .fix = {"Add a picture, and name it in info.txt (Picture: NAME).",
                             "请加入曲绘，并在 info.txt 中写明（Picture: 文件名）。"}});
      return;
    }
    const std::string& name = found.empty() ? named : found;
    const PackageFile* cover = need(name, kRole, {.file = name});
    if (cover == nullptr) return;
    check_picture(*cover, kRole);
    const auto size = cover->media.size;
    if (size && (size->width < settings_.thresholds.small_cover_width_px ||
                 size->height < settings_.thresholds.small_cover_height_px)) {
      findings_.add(Rule::picture_size,
                    {.message = say("The cover is small: {} × {}.", "曲绘过小：{} × {}。",
                                    size->width, size->height),
                     .place = {.file = cover->name}});
    }
  }

  void check_textures(const Places& places) {
    constexpr FixedText kRole{"texture", "贴图"};
    std::set<std::string_view> seen;
    for (std::size_t index = 0; index < places.chart.lines.size(); ++index) {
      const Line& line = places.chart.lines[index];
      if (line.texture.empty()) continue;
      if (seen.insert(line.texture).second) {
        const PackageFile* file =
            need_by_name(line.texture, kRole, places.of_line(index, "/Texture"));
        if (file != nullptr) check_picture(*file, kRole);
      }
      if (const PackageFile* file = use(line.texture)) check_gif(places, index, *file);
    }
  }

  void check_gif(const Places& places, std::size_t index, const PackageFile& texture) {
    const Line& line = places.chart.lines[index];
    const std::optional<GifAnimation>& animation = texture.media.animation;
    if (!line.listed.gif) {
      if (!line.is_gif || !line.text.empty() || !animation || animation->frames < 2) return;
      return findings_.add(
          Rule::gif_still,
          {.message =
               say("The line has no gifEvents, so Phira shows only the first frame of {}.",
                   "判定线没有 gifEvents，Phira 只会显示 {} 的第一帧。", quote(texture.name)),
           .place = places.of_line(index, "/Texture")});
    }
    const ListId list{.kind = EventKind::gif};
    const Place place = line.gif.empty() ? places.of_line(index, places.list_path(list))
                                         : places.of_event(index, list, line.gif.front());
    if (!animation) {
      findings_.add(Rule::asset_format, Breaks::phira,
                    {.message = say("The line has gifEvents, but its texture {} is {}.",
                                    "判定线带有 gifEvents，但其贴图 {} 是 {}。",
                                    quote(texture.name), content_of(texture.media)),
                     .place = place,
                     .fix = {"Use a GIF or delete the events, or run chartctl fix.",
                             "请改用 GIF 或删除这些事件，或运行 chartctl fix。"}});
    } else if (animation->seconds == 0) {
      findings_.add(Rule::asset_format, Breaks::phira,
                    {.message = say("The line has gifEvents, but the delays of {} add up to 0, so "
                                    "Phira never finishes loading.",
                                    "判定线带有 gifEvents，但 {} 各帧的延时之和为 0，Phira "
                                    "会一直卡在加载中。",
                                    quote(texture.name)),
                     .place = place,
                     .fix = {"Give the GIF's frames a delay, or run chartctl fix.",
                             "请为 GIF 的各帧设置延时，或运行 chartctl fix。"}});
    }
  }

  void check_hitsounds(const Places& places) {
    constexpr FixedText kRole{"hit sound", "打击音效"};
    std::vector<bool> seen(places.chart.hitsounds.size());
    for (std::size_t index = 0; index < places.chart.lines.size(); ++index) {
      for (const Note& note : places.chart.lines[index].notes) {
        if (note.hitsound < 0 || seen[note.hitsound]) continue;
        seen[note.hitsound] = true;
        const std::string& name = places.chart.hitsounds[note.hitsound];
        if (is_built_in_hitsound(name)) {
          use(name);
        } else if (const PackageFile* file =
                       need_by_name(name, kRole, places.of_note(index, note))) {
          check_sound(*file, kRole);
        }
      }
    }
  }

  void check_extra() {
    const PackageFile* file = use(kExtraJsonName);
    if (file == nullptr) return;
    if (file->size > kMaxExtraJsonBytes) {
      return findings_.add(Rule::check_incomplete,
                           {.message = say("It has over {} bytes, and is not checked.",
                                           "它超过 {} 字节，未作检查。", kMaxExtraJsonBytes),
                            .place = {.file = file->name},
                            .fix = {"Check it by playing.", "请通过试玩检查。"}});
    }
    check_name_is_lower_case(file->name, findings_);
    const Chart no_chart;
    const Chart* chart = inspection_.chart ? &*inspection_.chart : nullptr;
    auto extra = read_extra_file(package_, chart == nullptr ? no_chart : *chart, settings_.limits);
    if (!extra) return;
    check_extra_file(*extra, file->name, chart, settings_.limits, findings_);
    std::set<std::string_view> seen;
    for (const ExtraReference& named : extra->repairs.references) {
      if (!seen.insert(named.name).second) continue;
      need_by_name(named.name,
                   named.is_shader ? FixedText{"shader", "着色器"} : FixedText{"video", "视频"},
                   {.file = file->name, .pointer = named.pointer});
    }
  }

  void check_unused() {
    for (const PackageFile& file : inspection_.files) {
      if (file.is_needed() || file.name == kBatchExportName) continue;
      findings_.add(Rule::asset_unused, {.message = say("Nothing names this file of {} bytes.",
                                                        "该文件（{} 字节）未被引用。", file.size),
                                         .place = {.file = file.name}});
    }
  }

  const Package& package_;
  const CheckSettings& settings_;
  Inspection& inspection_;
  Findings& findings_;
  std::set<const PackageFile*> checked_;
};

}  // namespace

void check_assets(const Package& package, const PackageContents& contents,
                  const CheckSettings& settings, Inspection& inspection) {
  AssetRules(package, settings, inspection).check(contents);
}

}  // namespace chartd
