#include "server/library/description.hpp"

#include "common/base/json_fields.hpp"
#include "common/base/short_text.hpp"
#include "common/check/report.hpp"

namespace chartd::server {
namespace {

Json file_json(const Inspection& inspection, const std::string& name) {
  const auto file = std::ranges::find(inspection.files, name, &PackageFile::name);
  if (file == inspection.files.end()) return {};
  return {{"name", file->name}, {"sha256", file->sha256}};
}

}  // namespace

StoredChart described_chart(const Inspection& inspection) {
  const Json report = report_to_json(make_report(inspection), Language::english);
  const PackageInfo& info = inspection.info;
  const Json details{{"name", info.name},
                     {"level", info.level},
                     {"charter", info.charter},
                     {"composer", info.composer},
                     {"illustrator", info.illustrator},
                     {"chart", report.at("chart")},
                     {"counts", report.at("counts")},
                     {"music", file_json(inspection, info.music)},
                     {"cover", file_json(inspection, info.illustration)}};
  return {.id = inspection.id, .music_seconds = inspection.music_seconds, .details = dump(details)};
}

std::vector<StoredFile> described_files(const Inspection& inspection) {
  std::vector<StoredFile> files;
  files.reserve(inspection.files.size());
  for (const PackageFile& file : inspection.files) {
    files.push_back({inspection.id, file.name, static_cast<std::int64_t>(file.size), file.sha256});
  }
  return files;
}

std::string download_name(const StoredChart& chart, std::string_view ending) {
  std::string name = short_text(Json::parse(chart.details).value("name", ""), 60);
  const auto is_unsafe = [](char c) {
    return std::string_view(R"(\/:*?"<>|)").find(c) != std::string::npos;
  };
  std::ranges::replace_if(name, is_unsafe, '_');
  return (name.empty() ? "chart" : name) + "-r" + std::to_string(chart.revision) +
         std::string(ending);
}

}  // namespace chartd::server
