#include <algorithm>
#include <set>

#include "common/base/encoding.hpp"
#include "common/base/text.hpp"
#include "common/check/rules/package_rules.hpp"
#include "common/check/rules/places.hpp"
#include "common/findings/encoding_hint.hpp"
#include "common/package/extra_json.hpp"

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
    for (const NamedInfoFile& file : contents.info_files) use_info_file(file);
    use_line_csv();
    check_music();
    check_cover(contents.named_illustration);
    check_extra();
    if (!inspection_.chart) return;
    const Places places{.chart = *inspection_.chart, .file = inspection_.info.chart};
    check_textures(places);
    check_hitsounds(places);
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

  void use_info_file(const NamedInfoFile& file) {
    use(file.name);
    for (const InfoField& field : file.content.fields) {
      if (field.key == "unlockVideo") use(field.value);
    }
  }

  /// Its columns differ between players, so any cell may name a texture.
  void use_line_csv() {
    const Package::File* file = package_.find(kLineCsvName);
    if (file == nullptr || file->size > kMaxInfoBytes) return;
    const DecodedText decoded = decode_text(package_.read(*file));
    if (auto hint = encoding_hint(decoded, file->name))
      findings_.add(Rule::text_encoding, std::move(*hint));
    for (const std::string& cell : csv_cells(decoded.text)) use(cell);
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
    } else if (file->name != name.substr(0, name.find('\0'))) {  // RPE pads with NULs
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
        const PackageFile* file = need(line.texture, kRole, places.of_line(index, "/Texture"));
        if (file != nullptr) check_picture(*file, kRole);
      }
      const PackageFile* file = line.gif.empty() ? nullptr : use(line.texture);
      if (file == nullptr || file->media.kind == gif) continue;
      findings_.add(Rule::asset_format, Breaks::phira,
                    {.message = say("The line has gifEvents, but its texture {} is {}.",
                                    "判定线带有 gifEvents，但其贴图 {} 是 {}。", quote(file->name),
                                    content_of(file->media)),
                     .place = places.of_event(index, {.kind = EventKind::gif}, line.gif.front()),
                     .fix = {"Use a GIF or delete the events, or run chartctl fix.",
                             "请改用 GIF 或删除这些事件，或运行 chartctl fix。"}});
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
        } else if (const PackageFile* file = need(name, kRole, places.of_note(index, note))) {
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
    ExtraJson extra = read_extra_json(package_.read(*package_.find(file->name)), file->name,
                                      settings_.limits.max_json_depth);
    if (extra.encoding_hint) findings_.add(Rule::text_encoding, std::move(*extra.encoding_hint));
    for (Detail& fault : extra.faults) {
      findings_.add(Rule::asset_format, Breaks::phira, std::move(fault));
    }
    std::set<std::string_view> seen;
    for (const ExtraJson::Reference& named : extra.references) {
      if (!seen.insert(named.name).second) continue;
      need(named.name, named.is_shader ? FixedText{"shader", "着色器"} : FixedText{"video", "视频"},
           {.file = file->name, .pointer = named.pointer});
    }
    if (!extra.draws_something) return;
    findings_.add(Rule::feature_unsupported,
                  {.message = {"The built-in player does not draw shaders or videos.",
                               "内置播放器不支持着色器和视频。"},
                   .place = {.file = file->name}});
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
