#include "common/derive/fix/fix.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "common/base/encoding.hpp"
#include "common/base/stop.hpp"
#include "common/base/text.hpp"
#include "common/base/user_error.hpp"
#include "common/chart/rpe/rpe_writer.hpp"
#include "common/chart/timing.hpp"
#include "common/check/phira/acceptance.hpp"
#include "common/check/phira/info_check.hpp"
#include "common/check/rules/extra_rules.hpp"
#include "common/derive/fix/info_writer.hpp"
#include "common/derive/fix/mend_chart.hpp"
#include "common/derive/fix/mend_drawing.hpp"
#include "common/os/file.hpp"
#include "common/os/path.hpp"
#include "common/os/temp_path.hpp"
#include "common/package/extra/extra_file.hpp"
#include "common/package/gif.hpp"
#include "common/package/line_csv.hpp"
#include "common/package/package_reader.hpp"
#include "common/package/zip_writer.hpp"

namespace chartd {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kMaxRewrittenGifBytes = 128 * kMiB;  // of all GIFs together

/// What reading the files and writing them again mends by itself.
constexpr auto kMendedByRewriting = std::to_array<std::pair<Rule, Change>>({
    {Rule::package_nested, Change::repacked},
    {Rule::package_compression, Change::repacked},
    {Rule::package_name_encoding, Change::repacked},
    {Rule::asset_name_mismatch, Change::name_corrected},
    {Rule::info_syntax, Change::info_repaired},
    {Rule::info_value, Change::info_repaired},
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
    reread_chart(package_->read(*package_->find(info_.chart)));
    rewrite_extra();
    apply_line_csv();
    mend();
    mend_references();
    rename_chart();
    rewrite_info();
    rewritten_[info_.chart] = write_rpe(chart_, unknown_);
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

  void reread_chart(std::string bytes) {
    Findings findings;
    ChartReading reading{.file = info_.chart,
                         .limits = input_.settings.limits,
                         .findings = findings,
                         .stop = input_.stop,
                         .unknown_keys = &unknown_,
                         .acceptance = &phira_acceptance()};
    auto chart = read_chart(std::move(bytes), reading);
    if (!chart) throw input_changed();
    chart_ = std::move(*chart);
    // Of these rules, the chart's own findings are mended by writing it again.
    changes_.add(Change::fields_repaired, findings.count(Rule::field_duplicate));
    changes_.add(Change::name_corrected, findings.count(Rule::asset_missing));
  }

  void mend() {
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
    reread_chart(os::read_file(input_.path));
    mend();
    os::replace_file(request_.output, write_rpe(chart_, unknown_));
  }

  const PackageFile* find_inspected(std::string_view name) const {
    const Package::File* file = name.empty() ? nullptr : package_->find(name);
    return file == nullptr ? nullptr : inspected_.at(file);
  }

  void correct_name(std::string& name) {
    const PackageFile* file = find_inspected(name);
    if (file == nullptr || file->name == name) return;
    name = file->name;
    changes_.add(Change::name_corrected);
  }

  void mend_references() {
    for (std::string& name : chart_.hitsounds) {
      if (!is_built_in_hitsound(name)) correct_name(name);
    }
    for (Line& line : chart_.lines) {
      correct_name(line.texture);
      if (const PackageFile* texture = find_inspected(line.texture)) mend_gif(line, *texture);
    }
  }

  /// Phira needs the key gifEvents to move a GIF, and fails with it on anything else.
  void mend_gif(Line& line, const PackageFile& texture) {
    const std::optional<GifAnimation>& animation = texture.media.animation;
    const bool is_animated = animation && animation->frames > 1;
    if (line.is_gif && is_animated && !line.listed.gif) {
      line.listed.gif = true;
      changes_.add(Change::gif_events_added);
    }
    if (!line.listed.gif || (animation && animation->seconds > 0)) return;
    if (is_animated && add_gif_delays(texture)) return;
    line.gif.clear();
    line.listed.gif = false;
    line.is_gif = line.is_gif && animation;
    changes_.add(Change::gif_events_dropped);
  }

  /// False if the GIF is too large to hold in memory.
  bool add_gif_delays(const PackageFile& gif) {
    if (rewritten_.contains(gif.name)) return true;
    if (gif.size > gif_bytes_left_) return false;
    gif_bytes_left_ -= gif.size;
    rewritten_[gif.name] = with_gif_delays(package_->read(*package_->find(gif.name)));
    changes_.add(Change::gif_delays_added);
    return true;
  }

  void apply_line_csv() {
    const LineCsv csv = read_line_csv(*package_, chart_, info_.chart);
    if (csv.textures.empty()) return;
    apply_line_textures(csv.textures, info_.background_dim, chart_);
    replaced_.push_back(csv.name);
    changes_.add(Change::line_csv_applied, csv.textures.size());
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

  /// A file that needs no repair keeps its text. It takes the tempo of the chart as it was read.
  void rewrite_extra() {
    const Limits& limits = input_.settings.limits;
    std::optional<ExtraFile> extra = read_extra_file(*package_, chart_, limits);
    if (!extra) return;
    replaced_.push_back(package_->find(kExtraJsonName)->name);
    if (extra->decoded.encoding != Encoding::utf8) changes_.add(Change::text_recoded);
    Findings misfits;
    if (!extra->syntax_error) check_extra_shape(*extra, "", limits, misfits);
    const ExtraRepairs& repairs = extra->repairs;
    // Parsing has left only the last of two equal keys.
    const std::size_t values = repairs.values + misfits.count(Rule::field_duplicate);
    changes_.add(Change::extra_repaired, values);
    changes_.add(Change::name_corrected, repairs.names);
    if (repairs.took_chart_tempo) changes_.add(Change::extra_tempo_added);
    const bool is_changed = values > 0 || repairs.names > 0 || repairs.took_chart_tempo;
    rewritten_[std::string(kExtraJsonName)] =
        is_changed ? dump(extra->json) : std::move(extra->decoded.text);
    recode_shaders(*extra);
  }

  void recode_shaders(const ExtraFile& extra) {
    for (const ExtraFault& fault : extra.faults) {
      if (fault.kind != ExtraFault::Kind::shader_not_utf8) continue;
      rewritten_[fault.where] = decode_text(package_->read(*package_->find(fault.where))).text;
      changes_.add(Change::text_recoded);
    }
  }

  /// Sets the switches that bring Phira closer to RPE, unless the charter has set them.
  void set_switches(const InfoFile& yml) {
    if (!gives_info_key(yml, "holdPartialCover")) {
      info_.hold_partial_cover = true;
      changes_.add(Change::hold_cover_set);
    }
    if (!gives_info_key(yml, "noteUniformScale") && gains_from_uniform_scale(chart_)) {
      info_.note_uniform_scale = true;
      changes_.add(Change::uniform_scale_set);
    }
  }

  /// Mends the entries that must fit the package's files.
  void mend_entries(InfoFile& yml) {
    while (const YamlEntry* entry = impossible_preview(yml, original_.music_seconds)) {
      const std::string key = entry->key;
      std::erase_if(yml.entries, [&](const YamlEntry& other) { return other.key == key; });
    }
    for (YamlEntry& entry : yml.entries) {
      if (entry.key != "unlockVideo") continue;
      if (entry.form == YamlEntry::Form::quoted && entry.text.empty()) {
        entry.form = YamlEntry::Form::null;
        changes_.add(Change::info_repaired);
      }
      correct_name(entry.text);
    }
  }

  void rewrite_info() {
    // META holds an integer of milliseconds, so info.yml takes the remainder.
    info_.offset_seconds += chart_.offset_seconds - rounded_to_millisecond(chart_.offset_seconds);
    chart_.meta = {
        .id = info_.path,
        .name = info_.name,
        .level = info_.level,
        .charter = info_.charter,
        .composer = info_.composer,
        .song = info_.music,
        .background = info_.illustration.empty() ? chart_.meta.background : info_.illustration,
        .illustrator = info_.illustrator};
    InfoFile old_yml =
        read_info_file(InfoFormat::yml, take("info.yml", kMaxInfoBytes).value_or(""));
    set_switches(old_yml);
    mend_entries(old_yml);
    rewritten_["info.yml"] = write_info_yml(info_, old_yml);
    if (auto txt = take("info.txt", kMaxInfoBytes)) {
      rewritten_["info.txt"] =
          write_info_txt(info_, read_info_file(InfoFormat::txt, std::move(*txt)));
    }
    changes_.add(Change::info_written);
  }

  void write_package() {
    std::vector<StreamedZipEntry> entries;
    entries.reserve(rewritten_.size() + package_->files().size());
    for (const auto& text : rewritten_) {
      entries.push_back({.name = text.first, .size = text.second.size(), .open = [&text] {
                           return memory_source(text.second);
                         }});
    }
    for (const Package::File& file : package_->files()) {
      const PackageFile& known = *inspected_.at(&file);
      const std::string& name = known.name;
      if (rewritten_.contains(name) || std::ranges::count(replaced_, name) > 0) continue;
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
  std::map<std::string, std::string> rewritten_;  ///< the files that are written anew
  std::vector<std::string> replaced_;             ///< what those were called
  std::uint64_t gif_bytes_left_ = kMaxRewrittenGifBytes;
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
