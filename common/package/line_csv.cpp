#include "common/package/line_csv.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>

#include "common/base/encoding.hpp"
#include "common/base/text.hpp"
#include "common/findings/encoding_hint.hpp"
#include "common/package/csv.hpp"
#include "common/package/entry_name.hpp"
#include "common/package/info_file.hpp"
#include "common/package/media.hpp"

namespace chartd {
namespace {

/// The columns of a table whose header does not name them.
constexpr auto kUsualColumns =
    std::to_array<std::string_view>({"chart", "lineid", "image", "vert", "horz", "isdark"});
constexpr std::size_t kNeededColumns = 3;

/// `Scale` is for a screen of this height.
constexpr double kScaleScreenPx = 1080;
constexpr double kLargestSizeFactor = 1e6;

/// The rows under the first separator that gives one of them enough cells.
std::vector<CsvRow> line_csv_rows(std::string_view text) {
  for (const std::string_view separator : kCellSeparators) {
    std::vector<CsvRow> rows = split_csv(text, separator).rows;
    const auto is_wide = [](const CsvRow& row) { return row.cells.size() >= kNeededColumns; };
    if (std::ranges::none_of(rows, is_wide)) continue;
    for (CsvRow& row : rows) row = trimmed(std::move(row));
    return rows;
  }
  return {};
}

bool is_line_csv_header(const CsvRow& row) {
  return std::ranges::count(row.cells, "lineid", lower_case) > 0;
}

class LineCsvReader {
 public:
  LineCsvReader(const Package& package, const Chart& chart, const std::string& chart_name,
                LineCsv& result)
      : package_(package), chart_(chart), chart_name_(chart_name), result_(result) {}

  void read(std::string_view text) {
    const std::vector<CsvRow> rows = line_csv_rows(text);
    if (rows.empty()) return;
    auto header = std::ranges::find_if(rows, is_line_csv_header);
    if (header == rows.end()) {
      header = rows.begin();
      for (const std::string_view name : kUsualColumns) columns_.emplace(name, columns_.size());
    } else {
      for (std::size_t i = 0; i < header->cells.size(); ++i)
        columns_.emplace(lower_case(header->cells[i]), i);
    }
    std::for_each(header + 1, rows.end(), [this](const CsvRow& row) { read_row(row); });
  }

 private:
  std::string_view cell(const CsvRow& row, const char* column) const {
    const auto found = columns_.find(column);
    if (found == columns_.end() || found->second >= row.cells.size()) return {};
    return row.cells[found->second];
  }

  /// Empty if the cell is, or if it is not a usable number, which is a fault.
  std::optional<double> factor(const CsvRow& row, const char* column) {
    const std::string text(cell(row, column));
    if (text.empty()) return std::nullopt;
    const std::optional<double> number = parse_info_number(text);
    if (number && std::abs(*number) <= kLargestSizeFactor) return number;
    result_.faults.push_back({.message = say("{} is not a usable number, and is ignored.",
                                             "{} 不是有效的数字，已忽略。", quote(text)),
                              .place = {.file = result_.name, .text_line = row.text_line},
                              .fix = {"Correct that cell.", "请修正该单元格。"}});
    return std::nullopt;
  }

  void ignore(const CsvRow& row, const Text& reason) {
    result_.faults.push_back(
        {.message = say("{}, so the row is ignored.", "{}，因此忽略该行。", reason),
         .place = {.file = result_.name, .text_line = row.text_line},
         .fix = {"Correct or delete the row.", "请修正或删除该行。"}});
  }

  std::optional<PictureSize> size_of(const Package::File& file) {
    const auto [known, is_new] = sizes_.try_emplace(&file);
    if (is_new) {
      ByteStream stream(package_.open(file));
      known->second = probe_media(stream).size;
    }
    return known->second;
  }

  void read_row(const CsvRow& row) {
    const std::string_view chart = cell(row, "chart");
    const std::string_view image = cell(row, "image");
    const std::optional<double> line = parse_decimal(cell(row, "lineid"));
    // A blank row, a remark or a second header has no line's number and no file's name.
    if (image.empty() || (!line && image.find('.') == std::string_view::npos)) return;
    if (!chart.empty() && loose_name(chart) != loose_name(chart_name_)) {
      if (package_.find(chart) != nullptr) return;  // it is for another chart of the package
      return ignore(row, say("There is no chart {}", "没有谱面 {}", quote(chart)));
    }
    if (!line || *line < 0 || *line >= static_cast<double>(chart_.lines.size()) ||
        *line != std::floor(*line)) {
      return ignore(
          row, say("The chart has no line {}", "谱面没有判定线 {}", quote(cell(row, "lineid"))));
    }
    const Package::File* file = package_.find(image);
    const std::optional<PictureSize> size = file == nullptr ? std::nullopt : size_of(*file);
    if (!size) return ignore(row, say("There is no picture {}", "没有图片 {}", quote(image)));

    double scale = 1;
    if (const auto screens = factor(row, "vert"))
      scale = std::abs(*screens) * kCanvasHeight / static_cast<double>(size->height);
    if (const auto given = factor(row, "scale")) scale = *given * kCanvasHeight / kScaleScreenPx;
    const double stretch = factor(row, "aspect").value_or(factor(row, "horz").value_or(1));
    const double dim = factor(row, "usebackgrounddim").value_or(factor(row, "isdark").value_or(0));
    result_.textures.push_back({.line = static_cast<std::size_t>(*line),
                                .picture = file->name_matching(image),
                                .scale_x = scale * stretch,
                                .scale_y = scale,
                                .is_dimmed = dim != 0,
                                .text_line = row.text_line});
  }

  const Package& package_;
  const Chart& chart_;
  const std::string& chart_name_;
  LineCsv& result_;
  std::map<std::string, std::size_t> columns_;  ///< by their names in lower case
  std::map<const Package::File*, std::optional<PictureSize>> sizes_;
};

/// Players differ on the columns, so a file that any cell names stays in the package.
std::vector<std::string> files_named_in(std::string_view text, const Package& package) {
  std::vector<std::string> names;
  for (const std::string_view separator : kCellSeparators) {
    for (const CsvRow& row : split_csv(text, separator).rows) {
      for (const std::string& cell : trimmed(row).cells) {
        if (!cell.empty() && package.find(cell) != nullptr) names.push_back(cell);
      }
    }
  }
  return names;
}

template <typename Value>
void hold_if_unset(std::vector<BasicEvent<Value>>& events, const Value& value, const Line& line,
                   const TempoMap& tempo) {
  if (!events.empty()) return;
  const double start_beat = tempo.beat_at(0);
  events.push_back({.start_time = 0,
                    .end_time = tempo.seconds_at(start_beat + 1) * line.bpm_factor,
                    .start_beat = start_beat,
                    .end_beat = start_beat + 1,
                    .start = value,
                    .end = value});
}

}  // namespace

LineCsv read_line_csv(const Package& package, const Chart& chart, const std::string& chart_name) {
  const Package::File* file = package.find(kLineCsvName);
  if (file == nullptr || file->size > kMaxInfoBytes) return {};
  const DecodedText decoded = decode_text(package.read(*file));
  LineCsv result{.name = file->name,
                 .named_files = files_named_in(decoded.text, package),
                 .encoding_hint = encoding_hint(decoded, file->name)};
  LineCsvReader(package, chart, chart_name, result).read(decoded.text);
  return result;
}

void apply_line_textures(std::span<const LineTexture> textures, double background_dim,
                         Chart& chart) {
  // Of two rows for one line, the last wins.
  std::map<std::size_t, const LineTexture*> by_line;
  for (const LineTexture& texture : textures) by_line[texture.line] = &texture;
  for (const auto& [index, texture] : by_line) {
    Line& line = chart.lines[index];
    line.texture = texture->picture;
    hold_if_unset(line.scale_x, texture->scale_x, line, chart.tempo);
    hold_if_unset(line.scale_y, texture->scale_y, line, chart.tempo);
    if (!texture->is_dimmed) continue;
    const auto grey = static_cast<float>(std::round(UINT8_MAX * (1 - background_dim)));
    hold_if_unset(line.color, Color{grey, grey, grey}, line, chart.tempo);
  }
}

}  // namespace chartd
