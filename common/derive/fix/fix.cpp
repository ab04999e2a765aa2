#include "common/derive/fix/fix.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/base/encoding.hpp"
#include "common/base/stop.hpp"
#include "common/base/text.hpp"
#include "common/chart/json/json_string.hpp"
#include "common/chart/rpe/rpe_writer.hpp"
#include "common/derive/fix/info_writer.hpp"
#include "common/derive/fix/mend_chart.hpp"
#include "common/os/temp_path.hpp"
#include "common/package/extra_json.hpp"
#include "common/package/package_reader.hpp"
#include "common/package/zip_writer.hpp"

namespace chartd {
namespace {

namespace fs = std::filesystem;

/// What reading the chart and writing it again mends by itself.
constexpr auto kMendedByRewriting = std::to_array<std::pair<Rule, Change>>({
    {Rule::package_nested, Change::repacked},
    {Rule::package_compression, Change::repacked},
    {Rule::package_name_encoding, Change::repacked},
    {Rule::asset_name_mismatch, Change::name_corrected},
    {Rule::chart_preamble, Change::text_recoded},
    {Rule::field_missing, Change::fields_repaired},
    {Rule::field_type, Change::fields_repaired},
    {Rule::beat_denominator, Change::fields_repaired},
    {Rule::note_type, Change::fields_repaired},
    {Rule::father_range, Change::fathers_removed},
    {Rule::bpm_order, Change::tempo_ordered},
    {Rule::event_order, Change::lists_tidied},
    {Rule::event_list_empty, Change::lists_tidied},
});

void refuse_to_touch_input(const fs::path& input, const fs::path& output) {
  const fs::path from = fs::canonical(input);
  const fs::path to = fs::weakly_canonical(fs::absolute(output));
  std::error_code absent;
  if (fs::equivalent(input, output, absent) || std::ranges::mismatch(from, to).in1 == from.end()) {
    throw std::runtime_error("the output must not be the input, or lie inside it");
  }
}

class Fixer {
 public:
  Fixer(const FixRequest& request, FixResult& result)
      : request_(request),
        input_(request.input),
        original_(result.inspection),
        changes_(result.changes),
        info_(original_.info) {}

  void write() {
    for (const auto& [rule, change] : kMendedByRewriting) {
      changes_.add(change, original_.findings.count(rule));
    }
    if (original_.kind == SourceKind::bare_chart) return write_bare_chart();
    package_.emplace(input_.path, input_.settings.limits, input_.stop);
    for (const PackageFile& file : original_.files) package_->settle_encoding(file.name);
    if (!std::ranges::equal(package_->files(), original_.files, {}, &Package::File::name,
                            &PackageFile::name)) {
      throw std::runtime_error("the input changed while it was read");
    }
    read_and_mend(package_->read(*package_->find(info_.chart)));
    mend_references();
    rename_chart();
    rewrite_extra();
    rewrite_info();
    texts_[info_.chart] = write_rpe(chart_, unknown_);
    write_package();
  }

 private:
  void read_and_mend(std::string bytes) {
    Findings known_already;
    ChartReading reading{info_.chart, input_.settings.limits, known_already, input_.stop,
                         &unknown_};
    auto chart = read_chart(std::move(bytes), reading);
    if (!chart) throw std::runtime_error("the input changed while it was read");
    chart_ = std::move(*chart);
    mend_chart(chart_, input_.speed_model, input_.settings.limits, input_.stop, changes_);
    if (info_.name.empty()) info_.name = fs::path(info_.chart).stem().string();
    info_.name += request_.name_suffix;
    chart_.meta.name = info_.name;
  }

  void write_bare_chart() {
    read_and_mend(read_up_to(file_source(input_.path), SIZE_MAX, fs::file_size(input_.path)));
    os::replace_file(request_.output, write_rpe(chart_, unknown_));
  }

  const PackageFile* listed(std::string_view name) const {
    const Package::File* file = name.empty() ? nullptr : package_->find(name);
    if (file == nullptr) return nullptr;
    return &original_.files.at(file - package_->files().data());
  }

  void mend_references() {
    const auto correct = [this](std::string& name) {
      const PackageFile* file = listed(name);
      if (file == nullptr || file->name == name) return;
      name = file->name;
      changes_.add(Change::name_corrected);
    };
    for (std::string& name : chart_.hitsounds) {
      if (is_built_in_hitsound(trim(name))) name = std::string(trim(name));
      if (!is_built_in_hitsound(name)) correct(name);
    }
    for (Line& line : chart_.lines) {
      correct(line.texture);
      const PackageFile* texture = listed(line.texture);
      if (line.gif.empty() || texture == nullptr || texture->media.kind == MediaKind::gif) continue;
      line.gif.clear();
      line.is_gif = false;
      changes_.add(Change::gif_events_dropped);
    }
  }

  void rename_chart() {
    const bool is_json = lower_case(info_.chart).ends_with(".json");
    if (is_json && info_.chart != kBatchExportName) return;
    replaced_.push_back(info_.chart);
    std::string stem = is_json ? "chart" : fs::path(info_.chart).replace_extension().string();
    while (package_->find(stem + ".json") != nullptr) stem += '_';
    info_.chart = stem + ".json";
  }

  /// The file that is called so in any letter case, which the output will have under `name`.
  std::optional<std::string> take(std::string_view name, std::size_t max_bytes) {
    const Package::File* file = package_->find(name);
    if (file == nullptr || file->size > max_bytes) return std::nullopt;
    replaced_.push_back(file->name);
    return package_->read(*file);
  }

  /// Only the names change; the rest of the text stays as it is.
  void rewrite_extra() {
    auto text = take(kExtraJsonName, kMaxExtraJsonBytes);
    if (!text) return;
    if (convert_to_utf8(*text) != Encoding::utf8) changes_.add(Change::text_recoded);
    const ExtraJson extra = read_extra_json(*text, "", input_.settings.limits.max_json_depth);
    std::string mended;
    std::size_t copied = 0;
    for (const ExtraJson::Reference& reference : extra.references) {
      const PackageFile* file = listed(reference.name);
      if (file == nullptr || file->name == reference.name) continue;
      mended.append(*text, copied, reference.offset - copied);
      mended += json_string((reference.is_shader ? "/" : "") + file->name);
      copied = reference.offset + reference.size;
      changes_.add(Change::name_corrected);
    }
    texts_[std::string(kExtraJsonName)] = mended.append(*text, copied);
  }

  void rewrite_info() {
    // META holds whole milliseconds; info.yml takes the rest.
    const double offset = std::round(chart_.offset_seconds * 1000) / 1000;
    info_.offset_seconds += chart_.offset_seconds - offset;
    // Phira then covers holds and applies sizeControl as RPE does.
    info_.hold_partial_cover = true;
    info_.note_uniform_scale = true;
    chart_.meta = {info_.path,
                   info_.name,
                   info_.level,
                   info_.charter,
                   info_.composer,
                   info_.music,
                   info_.illustration.empty() ? chart_.meta.background : info_.illustration};
    std::string yml = take("info.yml", kMaxInfoBytes).value_or("");
    convert_to_utf8(yml);
    texts_["info.yml"] = write_info_yml(info_, yml);
    if (auto txt = take("info.txt", kMaxInfoBytes)) {
      texts_["info.txt"] = write_info_txt(info_, read_info_file(InfoFormat::txt, std::move(*txt)));
    }
    changes_.add(Change::info_written);
  }

  void write_package() {
    std::vector<StreamedZipEntry> entries;
    for (const auto& text : texts_) {
      entries.push_back(
          {text.first, text.second.size(), [&text] { return memory_source(text.second); }});
    }
    for (const Package::File& file : package_->files()) {
      if (texts_.contains(file.name) || std::ranges::count(replaced_, file.name) > 0) continue;
      const PackageFile& known = *listed(file.name);
      const std::string lower = lower_case(file.name);
      if (file.name == kBatchExportName || lower == "info.csv" ||
          (lower.starts_with("autosave") && !known.used)) {
        changes_.add(Change::file_dropped);
        continue;
      }
      entries.push_back({file.name, file.size, [this, &file] { return package_->open(file); },
                         is_compressed(known.media.kind)});
    }
    write_zip_file(request_.output, entries);
  }

  const FixRequest& request_;
  const InspectRequest& input_;
  const Inspection& original_;
  Changes& changes_;
  PackageInfo info_;
  std::optional<Package> package_;
  Chart chart_;
  UnknownKeys unknown_;
  std::map<std::string, std::string> texts_;  ///< the files that are written anew
  std::vector<std::string> replaced_;         ///< what those were called
};

}  // namespace

FixResult fix_for_phira(const FixRequest& request) {
  FixResult result{.inspection = inspect(request.input)};
  refuse_to_touch_input(request.input.path, request.output);
  // A rule that a setting has raised to an error is no reason not to mend what it found.
  if (!result.inspection.is_readable()) return result;
  try {
    Fixer(request, result).write();
  } catch (const Refusal& refusal) {
    result.changes = {};
    result.inspection.findings.add(refusal.rule, refusal.detail);
    return result;
  } catch (const Stopped&) {
    if (!request.input.timeout.stop_requested()) throw;
    result.changes = {};
    result.inspection.findings.add(Rule::limit_exceeded, timeout_detail());
    return result;
  }
  result.is_written = true;
  result.inspection = Inspection();  // frees the input's chart first
  result.inspection = inspect({.path = request.output,
                               .settings = request.input.settings,
                               .stop = request.input.stop,
                               .timeout = request.input.timeout});
  return result;
}

}  // namespace chartd
