#include "tests/harness/edited_sample.hpp"

#include <utility>

namespace chartd::test {

EditedSample::EditedSample(Sample start)
    : sample(std::move(start)), chart(Json::parse(sample.chart())) {}

void EditedSample::insert_line_at_front() {
  Json& lines = chart["judgeLineList"];
  Json line = lines.back();
  line["notes"] = Json::array();
  Json& move = line["eventLayers"][0]["moveYEvents"][0];
  move["start"] = move["end"] = lines.size();
  lines.insert(lines.begin(), line);
}

std::string EditedSample::package() const {
  std::vector<ZipEntry> files = sample.files();
  for (ZipEntry& file : files) {
    if (file.name == "chart.json") file.bytes = chart.dump();
  }
  return write_zip(files);
}

}  // namespace chartd::test
