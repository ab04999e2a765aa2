#include "common/check/inspection.hpp"

#include <algorithm>
#include <new>
#include <system_error>

#include "common/base/sha256.hpp"
#include "common/base/stop.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/check/packed_inspection.hpp"
#include "common/check/phira/acceptance.hpp"
#include "common/check/rules/chart_rules.hpp"
#include "common/check/rules/media_rules.hpp"
#include "common/check/rules/package_rules.hpp"
#include "common/check/rules/timing_rules.hpp"
#include "common/findings/refusal.hpp"
#include "common/os/file_error.hpp"
#include "common/os/path.hpp"
#include "common/package/entry_name.hpp"
#include "common/time/local_clock.hpp"

namespace chartd {
namespace {

namespace fs = std::filesystem;

/// Asked before the file is opened, since opening a pipe would wait for its writer.
std::uint64_t plain_file_size(const fs::path& path) {
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  if (error == std::errc::not_supported) {
    throw UserError(say("{} is a pipe or a device, not a file or a folder",
                        "{} 是管道或设备，而不是文件或文件夹", os::to_utf8(path)));
  }
  if (error) throw os::FileError(os::FileError::Action::open, path, error);
  return size;
}

void refuse_large_file(std::uint64_t size, const Limits& limits) {
  if (size <= static_cast<std::uint64_t>(limits.max_upload_bytes)) return;
  throw past_limit(say("The file has {} bytes", "文件有 {} 字节", size), "max_upload_bytes",
                   limits.max_upload_bytes);
}

class Inspector {
 public:
  Inspector(const InspectRequest& request, bool runs_rules)
      : request_(request),
        limits_(request.settings.limits),
        runs_rules_(runs_rules),
        result_{.id = request.known_id,
                .findings = empty_findings(request.settings),
                .is_deep = runs_rules && request.is_deep},
        reading_{.limits = limits_,
                 .findings = result_.findings,
                 .stop = request.stop,
                 .acceptance = runs_rules ? &phira_acceptance() : nullptr},
        media_rules_(request, result_) {}

  PackedInspection run_as_packed(ScanCache cache) {
    PackedInspection packed;
    packing_ = &packed;
    cache_ = std::move(cache);
    packed.inspection = run();
    packing_ = nullptr;
    return packed;
  }

  Inspection run() {
    return finish_after([this] {
      read();
      if (result_.chart) evaluate();
    });
  }

  Inspection run_deeper(Inspection plain) {
    result_ = std::move(plain);
    result_.is_deep = true;
    return finish_after([this] { media_rules_.start(open_package(request_)); });
  }

 private:
  Inspection finish_after(const std::function<void()>& work) {
    try {
      work();
      const std::optional<Onsets> onsets = media_rules_.finish();
      if (onsets && result_.chart) check_timing(result_, *onsets, request_.settings.thresholds);
      // The rules see the chart as Phira does, which is without line.csv.
      if (result_.chart)
        apply_line_textures(line_textures_, result_.info.background_dim, *result_.chart);
    } catch (const Refusal& refusal) {
      result_.findings.add(refusal.rule, refusal.detail);
    } catch (const Stopped&) {
      if (!request_.timeout.stop_requested()) throw;
      result_.findings.add(Rule::limit_exceeded, timeout_detail());
    } catch (const std::bad_alloc&) {
      result_.chart.reset();
      result_.findings.add(
          Rule::limit_exceeded,
          {.message =
               {"The chart needs more memory than this process may have, though it is within the "
                "limit max_chart_bytes.",
                "谱面虽未超过限制 max_chart_bytes，但所需内存超过了本进程可用的内存。"},
           .place = {.file = reading_.file},
           .fix = {"Make the chart smaller, or allow more memory.",
                   "请缩小谱面，或提供更多内存。"}});
    }
    return std::move(result_);
  }

  bool needs_id() const { return runs_rules_ && result_.id.empty(); }

  void read() {
    if (request_.zip) {
      refuse_large_file(request_.zip->size(), limits_);
      return read_packed(request_.zip->size());
    }
    const fs::path& path = request_.path;
    if (fs::is_directory(path)) {
      result_.kind = SourceKind::folder;
      return read_packed(std::nullopt);
    }
    const std::uint64_t size = plain_file_size(path);
    std::string head = read_up_to(file_source(path), kMediaHeadBytes);
    refuse_large_file(size, limits_);
    if (media_kind(head) == MediaKind::unknown &&
        (may_be_chart(head) || looks_like_foreign_chart(head, os::to_utf8(path.filename())))) {
      return read_bare_chart(size);
    }
    read_packed(size);
  }

  void hash_file() {
    if (!needs_id()) return;
    Sha256 hash;
    ByteStream(file_source(request_.path)).drain([&](std::string_view bytes) {
      throw_if_stopped(request_.stop);
      hash.update(bytes);
    });
    result_.id = hash.hex();
  }

  void read_bare_chart(std::uint64_t size) {
    result_.kind = SourceKind::bare_chart;
    reading_.file = request_.display_name.empty() ? os::to_utf8(request_.path.filename())
                                                  : request_.display_name;
    if (request_.require_package) {
      hash_file();
      throw Refusal(
          Rule::package_unreadable,
          {.message = {"The file is not a zip: it looks like a bare chart, which has no music.",
                       "文件不是 zip：它看起来是单独的谱面文件，不含音乐。"},
           .place = {},
           .fix = {"Export the chart from RPE as a .pez, or zip it with its music and picture.",
                   "请从 RPE 导出 .pez，或将谱面与音乐、曲绘一起打包为 zip。"}});
    }
    allow_chart_bytes(size, reading_);
    Sha256 hash;
    const ByteSource file = file_source(request_.path);
    std::string bytes = read_up_to(needs_id() ? hashed(file, hash) : file, size, size);
    if (needs_id()) result_.id = hash.hex();
    result_.info.chart = reading_.file;
    result_.chart = read_chart(std::move(bytes), reading_);
    if (result_.chart) fill_from_meta(result_.info, result_.chart->meta);
  }

  void read_packed(std::optional<std::uint64_t> zip_bytes) {
    if (result_.is_deep && packing_ == nullptr) media_rules_.anticipate();
    if (zip_bytes) hash_file();
    const auto opened = std::make_shared<Package>(
        packing_ != nullptr ? Package::unsorted(request_.path, limits_, request_.stop)
                            : open_package(request_));
    const Package& package = *opened;
    PackageContents contents = read_contents(package);
    if (packing_ != nullptr) keep_needed_files(opened, contents);
    scan_files(package, contents.chart_sha256);
    if (runs_rules_) {
      if (needs_id()) result_.id = id_of_files(result_.files);
      check_packing(package, zip_bytes, request_.settings.thresholds, result_.findings);
      check_info(contents.info_files, result_);
      check_assets(package, contents, request_.settings, result_);
      if (packing_ == nullptr) check_name_encoding(package, result_);
      if (request_.is_deep) media_rules_.start(package);
    }
    // A file that is listed under its other name may be out of order.
    std::ranges::sort(result_.files, {}, &PackageFile::name);
  }

  PackageContents read_contents(const Package& package) {
    PackageContents contents = read_package(package, reading_, runs_rules_);
    result_.info = contents.info;
    line_textures_ = contents.line_csv.textures;
    result_.chart = std::move(contents.chart);
    list_files(package);
    return contents;
  }

  /// The rules for assets know which files are used. A first run of them needs no file's bytes.
  void keep_needed_files(const std::shared_ptr<Package>& package, PackageContents& contents) {
    const Findings of_reading = result_.findings;
    check_assets(*package, contents, request_.settings, result_);
    result_.findings = of_reading;
    std::vector<bool> is_needed;
    for (const Package::File& file : package->files()) {
      PackageFile& listed = result_.files[package->index_of(file)];
      if (!listed.is_needed() && !is_autosave(file.name)) {
        std::optional<FileScan>& known = cached_scan(*package, file);
        if (!known) known = FileScan{.media = {.kind = media_kind(package->head_of(file))}};
        listed.media = known->media;
      }
      is_needed.push_back(listed.is_needed());
      if (!listed.is_needed()) packing_->left_out.push_back(listed.name);
    }
    if (package->keep_only(is_needed)) {
      result_.findings = empty_findings(request_.settings);
      contents = read_contents(*package);
    }
    list_files(*package);
    packing_->package = package;
  }

  std::optional<FileScan>& cached_scan(const Package& package, const Package::File& file) {
    if (cache_) return cache_(package.name_on_disk(file));
    uncached_.reset();
    return uncached_;
  }

  void list_files(const Package& package) {
    const PackageInfo& info = result_.info;
    result_.files.clear();
    for (const Package::File& file : package.files()) {
      result_.files.push_back({.name = file.name, .size = file.size});
    }
    for (const std::string& name : {info.chart, info.music, info.illustration}) {
      const Package::File* file = package.find(name);
      if (file == nullptr) continue;
      PackageFile& listed = result_.files[package.index_of(*file)];
      listed.name = name;
      listed.used = true;
    }
  }

  void scan_files(const Package& package, const std::string& chart_sha256) {
    const PackageInfo& info = result_.info;
    for (const Package::File& file : package.files()) {
      PackageFile& listed = result_.files[package.index_of(file)];
      if (listed.name == info.chart) {
        listed.sha256 = chart_sha256;
        cached_scan(package, file) = FileScan{.sha256 = chart_sha256};
      } else if (runs_rules_ || listed.name == info.music) {
        std::optional<FileScan>& known = cached_scan(package, file);
        if (!known || known->sha256.empty()) known = scan(media_rules_.open(package, file));
        listed.sha256 = known->sha256;
        listed.media = known->media;
        if (listed.name == info.music) take_music_length(listed);
      }
    }
  }

  /// One pass gives a file's kind, length and hash, and shows whether it is damaged.
  FileScan scan(const ByteSource& source) const {
    Sha256 hash;
    ByteStream stream(runs_rules_ ? hashed(source, hash) : source);
    FileScan found{.media = probe_media(stream)};
    if (!runs_rules_) return found;
    stream.skip(UINT64_MAX);
    found.sha256 = hash.hex();
    return found;
  }

  void take_music_length(const PackageFile& music) {
    result_.music_seconds = music.media.seconds;
    if (music.media.seconds.value_or(0) <= static_cast<double>(limits_.max_music_seconds)) return;
    throw past_limit(
        say("The music lasts {:.0f} s", "音乐长达 {:.0f} 秒", music.media.seconds.value_or(0)),
        "max_music_seconds", limits_.max_music_seconds, {.file = music.name});
  }

  void evaluate() {
    const Chart& chart = *result_.chart;
    const PackageInfo& info = result_.info;
    result_.speed_model = resolve_model(request_.speed_model, chart);
    result_.offset_seconds = chart.offset_seconds + info.offset_seconds;
    result_.series = !info.path.empty()
                         ? info.path
                         : fmt::format("{} / {} / {}", info.name, info.level, info.charter);
    if (!runs_rules_) return;
    result_.floors =
        build_floor_table(chart, request_.speed_model,
                          static_cast<std::size_t>(limits_.max_table_pieces), request_.stop);
    throw_if_stopped(request_.stop);
    if (!result_.floors) {
      throw past_limit({"The floor table needs too many pieces", "位移表的分段过多"},
                       "max_table_pieces", limits_.max_table_pieces, {.file = reading_.file});
    }
    check_chart(result_, request_.settings.thresholds, request_.stop);
  }

  const InspectRequest& request_;
  const Limits& limits_;
  bool runs_rules_;
  Inspection result_;
  ChartReading reading_;
  std::vector<LineTexture> line_textures_;
  MediaRules media_rules_;
  PackedInspection* packing_ = nullptr;  ///< set if only the needed files count
  ScanCache cache_;
  std::optional<FileScan> uncached_;
};

}  // namespace

bool PackageFile::is_needed() const {
  return used || lower_case(name) == kLineCsvName || media.kind == MediaKind::font;
}

Package open_package(const InspectRequest& request) {
  const Limits& limits = request.settings.limits;
  return request.zip ? Package(*request.zip, limits, request.stop)
                     : Package(request.path, limits, request.stop);
}

std::string id_of_files(const std::vector<PackageFile>& files) {
  Sha256 hash;
  for (const PackageFile& file : files) {
    hash.update(fmt::format("{}  {}\n", file.sha256, file.name));
  }
  return hash.hex();
}

PackedInspection inspect_as_packed(const InspectRequest& folder, const ScanCache& cache) {
  const LocalTime began = local_now();
  PackedInspection packed = Inspector(folder, /*runs_rules=*/true).run_as_packed(cache);
  packed.inspection.id = id_of_files(packed.inspection.files);
  packed.seconds = to_seconds(local_now() - began);
  return packed;
}

void take_as_zip(Inspection& inspection, std::string sha256, std::uint64_t size,
                 const CheckSettings& settings) try {
  inspection.id = std::move(sha256);
  inspection.kind = SourceKind::zip;
  refuse_large_file(size, settings.limits);
  check_package_size(size, settings.thresholds, inspection.findings);
} catch (const Refusal& refusal) {
  inspection.findings.add(refusal.rule, refusal.detail);
}

Inspection inspect(const InspectRequest& request) {
  return Inspector(request, /*runs_rules=*/true).run();
}

Inspection deepen(Inspection plain, const InspectRequest& request) {
  return Inspector(request, /*runs_rules=*/true).run_deeper(std::move(plain));
}

Inspection load(const InspectRequest& request) {
  return Inspector(request, /*runs_rules=*/false).run();
}

}  // namespace chartd
