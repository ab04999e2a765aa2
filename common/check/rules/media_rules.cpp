#include "common/check/rules/media_rules.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "common/findings/refusal.hpp"

namespace chartd {
namespace {

FixedText name_of(MediaRole role) {
  if (role == MediaRole::music) return {"music", "音乐"};
  return role == MediaRole::sound ? FixedText{"sound", "音效"} : FixedText{"picture", "图片"};
}

/// A decoder needs all of a file in memory. No compressed file is larger than its package.
std::string read_for_decoding(const Package& package, const PackageFile& file,
                              const Limits& limits) {
  if (std::cmp_greater(file.size, limits.max_upload_bytes)) {
    throw past_limit(say("The file has {} bytes", "文件有 {} 字节", file.size), "max_upload_bytes",
                     limits.max_upload_bytes, {.file = file.name});
  }
  return package.read(*package.find(file.name));
}

}  // namespace

void MediaRules::anticipate() try {
  // A cache most likely has the analysis, but only the file's hash would tell.
  if (request_.media_cache != nullptr) return;
  // A Package is for one thread at a time, so the decoding one gets its own.
  const auto package = std::make_shared<const Package>(open_package(request_));
  const auto is_sound = [&](const Package::File& file) {
    return is_audio(media_kind(package->head_of(file)));
  };
  const auto& files = package->files();
  const auto sound = std::ranges::find_if(files, is_sound);
  if (sound == files.end() || std::any_of(sound + 1, files.end(), is_sound)) return;
  if (std::cmp_greater(sound->size, request_.settings.limits.max_upload_bytes)) return;
  anticipated_bytes_ =
      std::async(std::launch::deferred, [package, sound] { return package->read(*sound); });
  anticipated_name_ = sound->name;
  decoding_anticipated_ = analyse_music(anticipated_bytes_);
} catch (const Refusal&) {
  return;
}

ByteSource MediaRules::open(const Package& package, const Package::File& file) const {
  return file.name == anticipated_name_ ? memory_source(anticipated_bytes_.get())
                                        : package.open(file);
}

void MediaRules::start(const Package& package) {
  for (const PackageFile& file : inspection_.files) {
    if (file.name == inspection_.info.music) start_music(package, file);
  }
  for (const PackageFile& file : inspection_.files) {
    if (!file.used || file.name == inspection_.info.music) continue;
    if (is_audio(file.media.kind)) check_file(package, file, MediaRole::sound);
    // A picture whose size cannot be read has drawn asset-format already.
    if (file.media.size) check_file(package, file, MediaRole::picture);
  }
}

std::optional<Onsets> MediaRules::finish() {
  if (decoding_music_.valid()) {
    music_ = decoding_music_.get();
    keep(music_file_, MediaRole::music, *music_);
  }
  if (!music_) return std::nullopt;
  report(music_file_, MediaRole::music, *music_);
  if (music_->fault) return std::nullopt;
  return std::move(music_->onsets);
}

void MediaRules::start_music(const Package& package, const PackageFile& file) {
  music_file_ = file;
  music_ = find_cached(file, MediaRole::music);
  if (music_) return;
  if (package.find(file.name)->name == anticipated_name_) {
    decoding_music_ = std::move(decoding_anticipated_);
    return;
  }
  std::promise<std::string> bytes;
  bytes.set_value(read_for_decoding(package, file, request_.settings.limits));
  decoding_music_ = analyse_music(bytes.get_future());
}

std::future<MediaAnalysis> MediaRules::analyse_music(std::shared_future<std::string> bytes) const {
  return std::async(std::launch::async, [bytes = std::move(bytes),
                                         limits = request_.settings.limits, stop = request_.stop] {
    return analyse_media(bytes.get(), MediaRole::music, limits, stop);
  });
}

void MediaRules::check_file(const Package& package, const PackageFile& file, MediaRole role) {
  std::optional<MediaAnalysis> analysis = find_cached(file, role);
  if (!analysis) {
    const Limits& limits = request_.settings.limits;
    analysis = analyse_media(read_for_decoding(package, file, limits), role, limits, request_.stop);
    keep(file, role, *analysis);
  }
  report(file, role, *analysis);
}

std::optional<MediaAnalysis> MediaRules::find_cached(const PackageFile& file,
                                                     MediaRole role) const {
  if (request_.media_cache == nullptr) return std::nullopt;
  return request_.media_cache->find(file.sha256, role);
}

void MediaRules::keep(const PackageFile& file, MediaRole role,
                      const MediaAnalysis& analysis) const {
  if (request_.media_cache != nullptr) request_.media_cache->keep(file.sha256, role, analysis);
}

void MediaRules::report(const PackageFile& file, MediaRole role, const MediaAnalysis& analysis) {
  if (!analysis.fault) return;
  const DecodeFault& fault = *analysis.fault;
  const Limits& limits = request_.settings.limits;
  const bool is_picture = role == MediaRole::picture;
  Findings& findings = inspection_.findings;
  switch (fault.kind) {
    case DecodeFault::Kind::damaged:
      // Phira's decoders of JPEG and of sound read past some damage; its others refuse the file.
      findings.add(
          Rule::media_damaged, breaks_phira_if(is_picture && file.media.kind != MediaKind::jpeg),
          {.message = say("The {} is damaged: {}.", "{}已损坏：{}。", name_of(role), fault.reason),
           .place = {.file = file.name}});
      break;
    case DecodeFault::Kind::too_large:
      findings.add(Rule::limit_exceeded,
                   past_limit(say("The {} is not decoded, since {}", "未解码该{}，因为{}",
                                  name_of(role), fault.reason),
                              is_picture ? "max_picture_pixels" : "max_music_seconds",
                              is_picture ? limits.max_picture_pixels : limits.max_music_seconds,
                              {.file = file.name})
                       .detail);
      break;
    case DecodeFault::Kind::unsupported:
      if (is_picture) break;  // a BMP, whose length was checked
      findings.add(Rule::check_incomplete,
                   {.message = say("The {} is in a format that chartd cannot decode.",
                                   "chartd 无法解码该{}的格式。", name_of(role)),
                    .place = {.file = file.name},
                    .fix = {"Convert it to Ogg Vorbis.", "请将其转换为 Ogg Vorbis。"}});
      break;
  }
}

}  // namespace chartd
