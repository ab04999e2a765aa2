#include "server/library/description.hpp"

#include <algorithm>

namespace chartd::server {
namespace {

std::optional<NamedFile> file_named(const Inspection& inspection, const std::string& name) {
  const auto file = std::ranges::find(inspection.files, name, &PackageFile::name);
  if (file == inspection.files.end()) return std::nullopt;
  return NamedFile{.name = file->name, .sha256 = file->sha256};
}

Json file_json(const std::optional<NamedFile>& file) {
  if (!file) return {};
  return {{"name", file->name}, {"sha256", file->sha256}};
}

std::optional<NamedFile> read_file_at(const Fields& fields, const char* key) {
  const std::optional<Fields> file = fields.optional(key, &Fields::object);
  if (!file) return std::nullopt;
  return NamedFile{.name = file->text("name"), .sha256 = file->text("sha256")};
}

}  // namespace

ChartDescription description_of(const Inspection& inspection) {
  const Report report = make_report(inspection);
  return {.chart = report.chart.value(),
          .counts = report.counts,
          .music = file_named(inspection, inspection.info.music),
          .cover = file_named(inspection, inspection.info.illustration)};
}

Json to_json(const ChartDescription& description) {
  const ChartDetails& chart = description.chart;
  return {{"name", chart.name},
          {"level", chart.level},
          {"charter", chart.charter},
          {"composer", chart.composer},
          {"illustrator", chart.illustrator},
          {"chart", chartd::to_json(chart)},
          {"counts", chartd::to_json(description.counts)},
          {"music", file_json(description.music)},
          {"cover", file_json(description.cover)}};
}

ChartDescription read_description(std::string_view json) {
  const Json parsed = Json::parse(json);
  const Fields fields(parsed);
  return {.chart = read_chart_details(fields.object("chart")),
          .counts = read_finding_counts(fields.object("counts")),
          .music = read_file_at(fields, "music"),
          .cover = read_file_at(fields, "cover")};
}

}  // namespace chartd::server
