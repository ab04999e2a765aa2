#include "common/derive/fix/fix.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/base/encoding.hpp"
#include "common/base/stop.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/chart/json/json_string.hpp"
#include "common/chart/rpe/rpe_writer.hpp"
#include "common/chart/timing.hpp"
#include "common/derive/fix/info_writer.hpp"
#include "common/derive/fix/mend_chart.hpp"
#include "common/os/file.hpp"
#include "common/os/path.hpp"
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
    {Rule::text_encoding, Change::encoding_guessed},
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
  // It compares files and not names, since Windows ignores a name's case.
  for (fs::path place = fs::weakly_canonical(fs::absolute(output));; place = place.parent_path()) {
    std::error_code absent;
    if (fs::equivalent(from, place, absent)) {
      throw UserError({"the output must not be the input, or lie inside it",
                       "输出不能是输入本身，也不能位于输入之内"});
    }
    if (!place.has_relative_path()) return;
  }
}

double rounded_to_millisecond(double seconds) {
  return std::round(seconds * kMillisPerSecond) / kMillisPerSecond;
}

UserError input_changed() {
  return UserError({"the input changed while it was read", "读取过程中输入发生了变化"});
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
    package_.emplace(open_package(input_));
    match_files();
    read_and_mend(package_->read(*package_->find(info_.chart)));
    mend_references();
    rename_chart();
    rewrite_extra();
    rewrite_info();
    texts_[info_.chart] = write_rpe(chart_, unknown_);
    write_package();
  }

 private:
  /// Pairs the files of the package, which is now open a second time, with those inspected.
  void match_files() {
    for (const PackageFile& file : original_.files) inspected_[package_->find(file.name)] = &file;
    const bool is_unchanged = !inspected_.contains(nullptr) &&
                              inspected_.size() == original_.files.size() &&
                              inspected_.size() == package_->files().size();
    if (!is_unchanged) throw input_changed();
  }

  void read_and_mend(std::string bytes) {
    Findings known_already;
    ChartReading reading{.file = info_.chart,
                         .limits = input_.settings.limits,
                         .findings = known_already,
                         .stop = input_.stop,
                         .unknown_keys = &unknown_};
    auto chart = read_chart(std::move(bytes), reading);
    if (!chart) throw input_changed();
    chart_ = std::move(*chart);
    mend_chart(chart_, input_.speed_model, input_.settings.limits, input_.stop, changes_);
    shift_offset();
    if (info_.name.empty()) info_.name = os::to_utf8(os::path_from_utf8(info_.chart).stem());
    info_.name += request_.name_suffix;
    chart_.meta.name = info_.name;
  }

  void shift_offset() {
    const double shift = rounded_to_millisecond(request_.offset_shift_seconds);
    if (shift == 0) return;
    chart_.offset_seconds += shift;
    changes_.add(Change::offset_shifted);
  }

  void write_bare_chart() {
    read_and_mend(os::read_file(input_.path));
    os::replace_file(request_.output, write_rpe(chart_, unknown_));
  }

  const PackageFile* find_inspected(std::string_view name) const {
    const Package::File* file = package_->find(name);
    return file == nullptr ? nullptr : inspected_.at(file);
  }

  void mend_references() {
    const auto correct = [this](std::string& name) {
      const PackageFile* file = find_inspected(name);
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
      const PackageFile* texture = find_inspected(line.texture);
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
    std::string stem =
        is_json ? "chart"
                : os::to_generic_utf8(os::path_from_utf8(info_.chart).replace_extension());
    while (package_->find(stem + ".json") != nullptr) stem += '_';
    info_.chart = stem + ".json";
  }

  /// Reads the file of this name, in any letter case, and leaves it out of the output.
  std::optional<std::string> take(std::string_view name, std::size_t max_bytes) {
    const Package::File* file = package_->find(name);
    if (file == nullptr || file->size > max_bytes) return std::nullopt;
    replaced_.push_back(file->name);
    return package_->read(*file);
  }

  /// Only the names change; the rest of the text stays as it is.
  void rewrite_extra() {
    auto bytes = take(kExtraJsonName, kMaxExtraJsonBytes);
    if (!bytes) return;
    const DecodedText decoded = decode_text(std::move(*bytes));
    if (decoded.encoding != Encoding::utf8) changes_.add(Change::text_recoded);
    const ExtraJson extra =
        read_extra_json(decoded.text, "", input_.settings.limits.max_json_depth);
    std::string mended;
    std::size_t copied = 0;
    for (const ExtraJson::Reference& reference : extra.references) {
      const PackageFile* file = find_inspected(reference.name);
      if (file == nullptr || file->name == reference.name) continue;
      mended.append(decoded.text, copied, reference.offset - copied);
      mended += json_string((reference.is_shader ? "/" : "") + file->name);
      copied = reference.offset + reference.size;
      changes_.add(Change::name_corrected);
    }
    texts_[std::string(kExtraJsonName)] = mended.append(decoded.text, copied);
  }

  void rewrite_info() {
    // META holds an integer of milliseconds, so info.yml takes the remainder.
    info_.offset_seconds += chart_.offset_seconds - rounded_to_millisecond(chart_.offset_seconds);
    // Phira then covers holds and applies sizeControl as RPE does.
    info_.hold_partial_cover = true;
    info_.note_uniform_scale = true;
    chart_.meta = {
        .id = info_.path,
        .name = info_.name,
        .level = info_.level,
        .charter = info_.charter,
        .composer = info_.composer,
        .song = info_.music,
        .background = info_.illustration.empty() ? chart_.meta.background : info_.illustration};
    const std::string old_yml = decode_text(take("info.yml", kMaxInfoBytes).value_or("")).text;
    texts_["info.yml"] = write_info_yml(info_, old_yml);
    if (auto txt = take("info.txt", kMaxInfoBytes)) {
      texts_["info.txt"] = write_info_txt(info_, read_info_file(InfoFormat::txt, std::move(*txt)));
    }
    changes_.add(Change::info_written);
  }

  void write_package() {
    std::vector<StreamedZipEntry> entries;
    entries.reserve(texts_.size() + package_->files().size());
    for (const auto& text : texts_) {
      entries.push_back({.name = text.first, .size = text.second.size(), .open = [&text] {
                           return memory_source(text.second);
                         }});
    }
    for (const Package::File& file : package_->files()) {
      const PackageFile& known = *inspected_.at(&file);
      const std::string& name = known.name;
      if (texts_.contains(name) || std::ranges::count(replaced_, name) > 0) continue;
      const std::string lower = lower_case(name);
      if (name == kBatchExportName || lower == "info.csv" ||
          (lower.starts_with("autosave") && !known.used)) {
        changes_.add(Change::file_dropped);
        continue;
      }
      entries.push_back({.name = name,
                         .size = file.size,
                         .open = [this, &file] { return package_->open(file); },
                         .is_compressed = is_compressed(known.media.kind)});
    }
    write_zip_file(request_.output, entries);
  }

  const FixRequest& request_;
  const InspectRequest& input_;
  const Inspection& original_;
  Changes& changes_;
  PackageInfo info_;
  std::optional<Package> package_;
  std::map<const Package::File*, const PackageFile*> inspected_;
  Chart chart_;
  UnknownKeys unknown_;
  std::map<std::string, std::string> texts_;  ///< the files that are written anew
  std::vector<std::string> replaced_;         ///< what those were called
};

}  // namespace

FixResult fix_for_phira(const FixRequest& request) {
  FixResult result{.inspection = inspect(request.input)};
  if (!request.input.zip) refuse_to_touch_input(request.input.path, request.output);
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
