#include <fmt/core.h>

#include "common/base/gzip.hpp"
#include "common/base/json_fields.hpp"
#include "common/base/text.hpp"
#include "common/derive/player/decoded_sound.hpp"
#include "common/derive/player/staging.hpp"
#include "server/api/derived_reply.hpp"
#include "server/api/query_options.hpp"
#include "server/api/stored_chart.hpp"

namespace chartd::server {
namespace {

using PackageWork = std::function<Result<std::string>(Package&, const std::stop_token&)>;

Derivation from_package(Api& api, const std::string& id, PackageWork work) {
  return [&api, id, work](TempFile& out, const std::stop_token& stop) -> Result<> {
    return open_stored(api, id, stop, [&](Package& package) {
      return work(package, stop).map([&](const std::string& bytes) { out.append(bytes); });
    });
  };
}

DerivedKey table_key(const std::string& id, SpeedModelChoice model, bool gzips) {
  return {id,
          fmt::format("player{}-{}{}", kPlayerTableVersion, to_string(model), gzips ? ".gz" : "")};
}

Derivation table_derivation(Api& api, const std::string& id, SpeedModelChoice model, bool gzips) {
  const auto build = [&api, id, model, gzips](Package& package,
                                              const std::stop_token& stop) -> Result<std::string> {
    const Result<Inspection> loaded = read_stored(api, load, id, model, stop);
    if (!loaded) return tl::unexpected(loaded.error());
    const Limits& limits = api.settings.check.limits;
    auto table = build_player_table(*loaded->chart, staging_of(package, *loaded, limits), model,
                                    limits.max_table_pieces, stop);
    if (table) return gzips ? gzip(*table) : std::move(*table);
    return refuse(422, "limit-exceeded",
                  "The chart is too large for the player (the setting max_table_pieces).");
  };
  return from_package(api, id, build);
}

Response table(Api& api, const Request& request, const StoredChart& chart) {
  const Result<SpeedModelChoice> model = speed_model_of(request);
  if (!model) return error_response(model.error());
  const bool gzips = accepts_gzip(request);
  return derived_reply(
      api, request, table_key(chart.id, *model, gzips),
      {.content_type = "application/octet-stream", .is_gzipped = gzips, .vary = "Accept-Encoding"},
      table_derivation(api, chart.id, *model, gzips));
}

/// By the file's own hash, so that the revisions of a chart share it.
DerivedKey sound_key(const StoredFile& file) { return {file.sha256, "decoded.flac"}; }

Derivation sound_derivation(Api& api, const StoredFile& wanted) {
  const auto decode = [&api, wanted](Package& package,
                                     const std::stop_token& stop) -> Result<std::string> {
    const Limits& limits = api.settings.check.limits;
    const Package::File* file = package.find(wanted.name);
    if (file != nullptr && std::cmp_less_equal(file->size, limits.max_upload_bytes)) {
      const auto seconds = static_cast<double>(limits.max_music_seconds);
      if (auto flac = decode_to_flac(package.read(*file), seconds, stop)) return std::move(*flac);
    }
    return refuse(422, "sound-undecodable",
                  "The server cannot decode this file. Use Ogg Vorbis, MP3, WAV or FLAC.");
  };
  return from_package(api, wanted.chart, decode);
}

Response sound(Api& api, const Request& request, const StoredFile& file) {
  return derived_reply(api, request, sound_key(file),
                       {.content_type = "audio/flac", .is_immutable = true},
                       sound_derivation(api, file));
}

/// Every browser asks for an MP3 decoded. Other music is decoded for the first that cannot read it.
void prepare(Api& api, const StoredChart& chart) {
  warm(api, table_key(chart.id, std::nullopt, true),
       table_derivation(api, chart.id, std::nullopt, true));
  const Json music = Json::parse(chart.details).at("music");
  if (music.is_null()) return;
  const StoredFile file{.chart = chart.id, .name = music.at("name"), .sha256 = music.at("sha256")};
  if (lower_case(file.name).ends_with(".mp3")) {
    warm(api, sound_key(file), sound_derivation(api, file));
  }
}

}  // namespace

void add_player_routes(Router& router, Api& api) {
  router.add({"GET", "/app/tables/{id}", Audience::guest, Body::none, with_chart(api, table)});
  router.add({"GET", "/app/sounds/{sha256}", Audience::guest, Body::none, with_file(api, sound)});
  api.publisher.on_published([&api](const StoredChart& chart) { prepare(api, chart); });
}

}  // namespace chartd::server
