#include "server/library/derivations.hpp"

#include <fmt/core.h>

#include <utility>

#include "common/base/gzip.hpp"
#include "common/base/sha256.hpp"
#include "common/base/stop.hpp"
#include "common/base/text.hpp"
#include "common/derive/diff/revision_diff.hpp"
#include "common/derive/fix/fix.hpp"
#include "common/derive/player/decoded_sound.hpp"
#include "common/derive/player/sound_excerpts.hpp"
#include "common/derive/player/staging.hpp"
#include "common/derive/player/thumbnail.hpp"
#include "common/package/media.hpp"
#include "server/library/stored_package.hpp"

namespace chartd::server::derive {
namespace {

/// Enough of an id to tell charts apart, in a name that Windows' limit on paths allows.
constexpr std::size_t kIdDigitsInName = 32;
/// Raise it when a sound comes to be decoded differently. It is part of the ETags too.
constexpr int kDecodingVersion = 2;
/// Enough for a row of the library on a screen with three pixels to the CSS pixel.
constexpr std::int64_t kRowCoverPixels = 320 * 180;
constexpr std::int64_t kPlateCoverPixels = 1024 * 576;

/// For a file that is made in memory.
Derivation from_bytes(DerivedKey key,
                      std::function<Outcome<std::string>(const std::stop_token&)> make) {
  return {.key = std::move(key),
          .build = [make = std::move(make)](DerivedOutput& out, const std::stop_token& stop) {
            return make(stop).map([&](const auto& bytes) { out.append(bytes); });
          }};
}

DerivedKey report_key(const std::string& id, Language language) {
  return {.owner = id, .name = fmt::format("report-{}.json", tag_of(language))};
}

DerivedKey floor_key(const std::string& id, SpeedModelChoice model) {
  return {.owner = id, .name = fmt::format("floor-{}.json", to_string(model))};
}

Outcome<std::string> make_floor_table(const StoredPackage& package, SpeedModelChoice model) {
  const auto loaded = load_stored(package, model);
  if (!loaded) return tl::unexpected(loaded.error());
  const Limits& limits = package.library.limits();
  const auto table =
      build_floor_table((*loaded)->chart.value(), model, limits.max_table_pieces, package.stop);
  throw_if_stopped(package.stop);
  if (table) return floor_table_json(*table);
  return fail(ErrorCode::chart_past_limit,
              {"Under this speed model the table is too large (the setting max_table_pieces).",
               "在此速度模型下位移表过大（设置项 max_table_pieces）。"});
}

Outcome<Inspection> inspect_revision(const StoredPackage& package) {
  Outcome<Inspection> inspection = stored_request(package).map(inspect_for_diff);
  if (inspection && !inspection->chart) return tl::unexpected(unreadable_package_failure());
  return inspection;
}

Outcome<> write_player_table(const StoredPackage& package, SpeedModelChoice model,
                             DerivedOutput& out) {
  const auto loaded = load_stored(package, model);
  if (!loaded) return tl::unexpected(loaded.error());
  const Limits& limits = package.library.limits();
  std::vector<std::string> listed_names;
  package.library.store().read([&](Database& db) {
    for (StoredFile& file : catalogue::files_of(db, package.id))
      listed_names.push_back(std::move(file.name));
  });
  return open_stored(package, [&](const Package& files) -> Outcome<> {
    const auto table = build_player_table((*loaded)->chart.value(),
                                          staging_of(files, **loaded, limits, listed_names), model,
                                          limits.max_table_pieces, package.stop);
    if (!table) {
      return fail(ErrorCode::chart_past_limit,
                  {"The chart is too large for the player (the setting max_table_pieces).",
                   "谱面过大，播放器无法载入（设置项 max_table_pieces）。"});
    }
    out.append(*table);
    return {};
  });
}

/// The file is kept under its own hash, so it is checked against that.
Outcome<> unpack(Library& library, const std::string& sha256, DerivedOutput& out,
                 const std::stop_token& stop) {
  const auto copy = [&](const Package& package, const Package::File& file) -> Outcome<> {
    out.clear();
    Sha256 hash;
    ByteStream(hashed(package.open(file), hash)).drain([&](auto bytes) { out.append(bytes); });
    if (hash.hex() == sha256) return {};
    return tl::unexpected(unreadable_package_failure());
  };
  return open_stored_file(library, sha256, stop, copy);
}

/// What `make` gives for a sound's bytes and its longest allowed time, unless it gives nothing.
Derivation from_sound(Library& library, const StoredFile& file, std::string_view name,
                      std::optional<std::string> (*make)(std::string_view, double,
                                                         const std::stop_token&)) {
  const auto build = [&library, file, make](DerivedOutput& out, const std::stop_token& stop) {
    const Limits& limits = library.limits();
    const auto write = [&](const Package& files, const Package::File& sound) -> Outcome<> {
      std::optional<std::string> made;
      if (std::cmp_less_equal(sound.size, limits.max_upload_bytes)) {
        made = make(files.read(sound), static_cast<double>(limits.max_music_seconds), stop);
      }
      if (!made) {
        return fail(ErrorCode::sound_undecodable,
                    {"The server cannot decode this file. Use Ogg Vorbis, MP3, WAV or FLAC.",
                     "服务器无法解码此文件。请使用 Ogg Vorbis、MP3、WAV 或 FLAC。"});
      }
      out.append(*made);
      return {};
    };
    return open_stored_file(library, file.sha256, stop, write);
  };
  return {.key = {.owner = file.sha256, .name = fmt::format("sound{}-{}", kDecodingVersion, name)},
          .build = build,
          .queue = Queue::playback};
}

std::optional<std::string> excerpts_as_json(std::string_view sound, double max_seconds,
                                            const std::stop_token& stop) {
  const std::optional<SoundExcerpts> excerpts = excerpts_of(sound, max_seconds, stop);
  return excerpts ? std::optional(sound_excerpts_json(*excerpts)) : std::nullopt;
}

Outcome<> write_cover(Library& library, const std::string& sha256, std::int64_t max_pixels,
                      DerivedOutput& out, const std::stop_token& stop) {
  const Limits& limits = library.limits();
  const auto write = [&](const Package& files, const Package::File& file) -> Outcome<> {
    if (std::cmp_greater(file.size, limits.max_upload_bytes) ||
        !is_picture(media_kind(ByteStream(files.open(file)).peek(kMediaHeadBytes)))) {
      return fail(ErrorCode::file_not_found,
                  {"This file is no picture that can be a cover.", "此文件不是可用作曲绘的图片。"});
    }
    const std::string picture = files.read(file);
    const std::optional<std::string> thumbnail = thumbnail_of(
        picture, {.max_source_pixels = limits.max_picture_pixels, .max_pixels = max_pixels}, stop);
    out.append(thumbnail && thumbnail->size() < picture.size() ? *thumbnail : picture);
    return {};
  };
  return open_stored_file(library, sha256, stop, write);
}

}  // namespace

Derivation report(Library& library, const std::string& id, Language language) {
  return from_bytes(report_key(id, language), [&library, id, language](const auto& stop) {
    return stored_request({.library = library, .id = id, .stop = stop})
        .map([language](const InspectRequest& request) {
          return report_json(make_report(inspect(request)), language) + "\n";
        });
  });
}

Derivation floor_table(Library& library, const std::string& id, SpeedModelChoice model) {
  return from_bytes(floor_key(id, model), [&library, id, model](const auto& stop) {
    return make_floor_table({.library = library, .id = id, .stop = stop}, model);
  });
}

Derivation diff(Library& library, const std::string& from, const std::string& to,
                LinePairing pairing, Language language) {
  const auto make = [&library, from, to, pairing,
                     language](const std::stop_token& stop) -> Outcome<std::string> {
    const auto before = inspect_revision({.library = library, .id = from, .stop = stop});
    if (!before) return tl::unexpected(before.error());
    const auto after = inspect_revision({.library = library, .id = to, .stop = stop});
    if (!after) return tl::unexpected(after.error());
    return revision_diff_json(diff_revisions(*before, *after, pairing), language) + "\n";
  };
  const std::string name = fmt::format("diff{}-{}-{}.json", static_cast<int>(pairing),
                                       from.substr(0, kIdDigitsInName), tag_of(language));
  Derivation derivation = from_bytes({.owner = to, .name = name}, make);
  derivation.other_chart = from;
  return derivation;
}

// Each import makes a new entry in Phira, so the chart's name tells the revisions apart.
Derivation phira_package(Library& library, const StoredChart& chart) {
  const auto build = [&library, id = chart.id, revision = chart.revision](
                         DerivedOutput& out, const std::stop_token& stop) -> Outcome<> {
    const auto input = stored_request({.library = library, .id = id, .stop = stop});
    if (!input) return tl::unexpected(input.error());
    const FixResult result = fix_for_phira(
        {.input = *input, .output = out.path(), .name_suffix = fmt::format(" r{}", revision)});
    if (!result.is_written) return tl::unexpected(unreadable_package_failure());
    return {};
  };
  return {.key = {.owner = chart.id, .name = fmt::format("phira-{}.pez", chart.revision)},
          .build = build};
}

Derivation player_table(Library& library, const std::string& id, SpeedModelChoice model) {
  return {.key = {.owner = id,
                  .name = fmt::format("player{}-{}", kPlayerTableVersion, to_string(model))},
          .build =
              [&library, id, model](DerivedOutput& out, const std::stop_token& stop) {
                return write_player_table({.library = library, .id = id, .stop = stop}, model, out);
              },
          .queue = model ? Queue::derivation : Queue::playback};
}

Derivation unpacked_file(Library& library, const StoredFile& file) {
  return {.key = {.owner = file.sha256, .name = "blob"},
          .build =
              [&library, file](DerivedOutput& out, const std::stop_token& stop) {
                return unpack(library, file.sha256, out, stop);
              },
          .queue = Queue::unpacking};
}

Derivation decoded_sound(Library& library, const StoredFile& file) {
  return from_sound(library, file, "decoded.flac", decode_to_flac);
}

Derivation sound_excerpts(Library& library, const StoredFile& file) {
  return from_sound(library, file, "excerpts.json", excerpts_as_json);
}

Derivation cover(Library& library, const StoredFile& file, CoverSize size) {
  const std::int64_t pixels = size == CoverSize::row ? kRowCoverPixels : kPlateCoverPixels;
  return {.key = {.owner = file.sha256, .name = fmt::format("cover-{}", pixels)},
          .build =
              [&library, file, pixels](DerivedOutput& out, const std::stop_token& stop) {
                return write_cover(library, file.sha256, pixels, out, stop);
              },
          .queue = Queue::unpacking};
}

Derivation gzipped(Library& library, Derivation plain) {
  const auto input = std::make_shared<const Derivation>(std::move(plain));
  const auto build = [&library, input](DerivedOutput& out, const std::stop_token& stop) {
    return library.derived().obtain(*input, stop).map([&](const Content& content) {
      out.append(gzip(content.read_all()));
    });
  };
  return {.key = {.owner = input->key.owner, .name = input->key.name + ".gz"},
          .build = build,
          .queue = input->queue,
          .input = input,
          .other_chart = input->other_chart};
}

std::string_view tag_of(Language language) { return language == Language::chinese ? "zh" : "en"; }

void keep_bytes(DerivedFiles& cache, DerivedKey key, const std::function<std::string()>& make) {
  // If that fails, the file is made when it is asked for.
  (void)cache.obtain(from_bytes(std::move(key), [&](const auto&) { return make(); }));
}

void cache_results(Library& library, const Inspection& inspection) {
  const Report plain = make_report(inspection);
  for (const Language language : {Language::english, Language::chinese}) {
    keep_bytes(library.derived(), report_key(inspection.id, language),
               [&] { return report_json(plain, language) + "\n"; });
  }
  keep_bytes(library.derived(), floor_key(inspection.id, std::nullopt),
             [&] { return floor_table_json(inspection.floors.value()); });
}

std::vector<Derivation> first_needs_of_player(Library& library, const StoredChart& chart) {
  const auto stored = [&chart](const NamedFile& file) {
    return StoredFile{.chart = chart.id, .name = file.name, .sha256 = file.sha256};
  };
  std::vector<Derivation> needs{gzipped(library, player_table(library, chart.id, std::nullopt))};
  if (const std::optional<NamedFile>& picture = chart.description.cover) {
    for (const CoverSize size : {CoverSize::row, CoverSize::plate})
      needs.push_back(cover(library, stored(*picture), size));
  }
  const std::optional<NamedFile>& music = chart.description.music;
  if (music && lower_case(music->name).ends_with(".mp3")) {
    needs.push_back(sound_excerpts(library, stored(*music)));
  }
  return needs;
}

}  // namespace chartd::server::derive
