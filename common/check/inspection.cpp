#include "common/check/inspection.hpp"

#include <new>
#include <system_error>

#include "common/base/sha256.hpp"
#include "common/base/stop.hpp"
#include "common/base/text.hpp"
#include "common/check/rules/chart_rules.hpp"
#include "common/check/rules/package_rules.hpp"
#include "common/findings/refusal.hpp"

namespace chartd {
namespace {

namespace fs = std::filesystem;

ByteSource hashed(ByteSource source, Sha256& hash) {
  return [source = std::move(source), &hash](std::span<char> buffer) {
    const std::size_t count = source(buffer);
    hash.update({buffer.data(), count});
    return count;
  };
}

class Inspector {
 public:
  Inspector(const InspectRequest& request, bool is_full)
      : request_(request),
        limits_(request.settings.limits),
        is_full_(is_full),
        result_{.id = request.known_id, .findings = empty_findings(request.settings)},
        reading_{.limits = limits_, .findings = result_.findings, .stop = request.stop} {}

  Inspection run() {
    try {
      read();
      if (result_.chart) evaluate();
    } catch (const Refusal& refusal) {
      result_.findings.add(refusal.rule, refusal.detail);
    } catch (const Stopped&) {
      if (!request_.timeout.stop_requested()) throw;
      result_.findings.add(Rule::limit_exceeded, timeout_detail());
    } catch (const std::bad_alloc&) {
      result_.chart.reset();
      result_.findings.add(
          Rule::limit_exceeded,
          {{"The chart needs more memory than this process may have, though it is within the "
            "limit max_chart_bytes.",
            "谱面虽未超过限制 max_chart_bytes，但所需内存超过了本进程可用的内存。"},
           {reading_.file},
           {"Make the chart smaller, or allow more memory.", "请缩小谱面，或提供更多内存。"}});
    }
    return std::move(result_);
  }

 private:
  bool needs_id() const { return is_full_ && result_.id.empty(); }

  void read() {
    const fs::path& path = request_.path;
    if (fs::is_directory(path)) {
      result_.kind = SourceKind::folder;
      return read_packed(std::nullopt);
    }
    std::error_code error;
    const std::uint64_t size = fs::file_size(path, error);
    if (error == std::errc::not_supported) {
      throw std::system_error(error,
                              path.string() + " is a pipe or a device, not a file or a folder");
    }
    if (error) throw std::system_error(error, path.string());
    std::string head = read_up_to(file_source(path), kMediaHeadBytes);
    if (size > static_cast<std::uint64_t>(limits_.max_upload_bytes)) {
      throw past_limit(say("The file has {} bytes", "文件有 {} 字节", size), "max_upload_bytes",
                       limits_.max_upload_bytes);
    }
    if (media_kind(head) == MediaKind::unknown && may_be_chart(std::move(head))) {
      return read_bare_chart(size);
    }
    hash_file();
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
    reading_.file =
        request_.display_name.empty() ? request_.path.filename().string() : request_.display_name;
    if (request_.require_package) {
      hash_file();
      throw Refusal(Rule::package_unreadable,
                    {{"The file is not a zip: it looks like a bare chart, which has no music.",
                      "文件不是 zip：它看起来是单独的谱面文件，不含音乐。"},
                     {},
                     {"Export the chart from RPE as a .pez, or zip it with its music and picture.",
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
    Package package(request_.path, limits_, request_.stop);
    PackageContents contents = read_package(package, reading_, is_full_);
    result_.info = contents.info;
    result_.chart = std::move(contents.chart);
    for (const Package::File& file : package.files()) {
      PackageFile& listed = result_.files.emplace_back(PackageFile{file.name, file.size});
      if (file.name == result_.info.chart) {
        listed.sha256 = contents.chart_sha256;
      } else if (is_full_ || file.name == result_.info.music) {
        scan(package.open(file), listed);
      }
    }
    if (!is_full_) return;
    if (needs_id()) result_.id = folder_id();
    check_packing(package, zip_bytes, request_.settings.thresholds, result_.findings);
    check_info(contents.info_files, result_);
    check_assets(package, contents, request_.settings, result_);
  }

  /// One pass gives a file's kind, length and hash, and shows whether it is damaged.
  void scan(const ByteSource& source, PackageFile& file) {
    Sha256 hash;
    ByteStream stream(is_full_ ? hashed(source, hash) : source);
    file.media = probe_media(stream);
    if (file.name == result_.info.music) result_.music_seconds = file.media.seconds;
    if (result_.music_seconds > static_cast<double>(limits_.max_music_seconds)) {
      throw past_limit(
          say("The music lasts {:.0f} s", "音乐长达 {:.0f} 秒", *result_.music_seconds),
          "max_music_seconds", limits_.max_music_seconds, {file.name});
    }
    if (!is_full_) return;
    stream.skip(UINT64_MAX);
    file.sha256 = hash.hex();
  }

  std::string folder_id() const {
    Sha256 hash;
    for (const PackageFile& file : result_.files) {
      hash.update(fmt::format("{}  {}\n", file.sha256, file.name));
    }
    return hash.hex();
  }

  void evaluate() {
    const Chart& chart = *result_.chart;
    const PackageInfo& info = result_.info;
    result_.speed_model = resolve_model(request_.speed_model, chart);
    result_.offset_seconds = chart.offset_seconds + info.offset_seconds;
    result_.series = !info.path.empty()
                         ? info.path
                         : fmt::format("{} / {} / {}", info.name, info.level, info.charter);
    if (!is_full_) return;
    result_.floors =
        build_floor_table(chart, request_.speed_model,
                          static_cast<std::size_t>(limits_.max_table_pieces), request_.stop);
    throw_if_stopped(request_.stop);
    if (!result_.floors) {
      throw past_limit({"The floor table needs too many pieces", "位移表的分段过多"},
                       "max_table_pieces", limits_.max_table_pieces, {reading_.file});
    }
    check_chart(result_, request_.settings.thresholds, request_.stop);
  }

  const InspectRequest& request_;
  const Limits& limits_;
  bool is_full_;
  Inspection result_;
  ChartReading reading_;
};

}  // namespace

bool PackageFile::is_needed() const {
  return used || lower_case(name) == kLineCsvName || media.kind == MediaKind::font;
}

Inspection inspect(const InspectRequest& request) { return Inspector(request, true).run(); }

Inspection load(const InspectRequest& request) { return Inspector(request, false).run(); }

}  // namespace chartd
