#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <iterator>

#include "common/floor/floor_table.hpp"

namespace chartd {
namespace {

SpeedModel model_named(const nlohmann::json& name, SpeedModel fallback) {
  const std::optional<SpeedModelChoice> choice = parse_speed_model(name.get<std::string>());
  const bool names_a_model = choice && choice->has_value();
  return names_a_model ? **choice : fallback;
}

bool is_consistent(const LineTable& line) {
  const std::size_t notes = line.notes.time.size();
  return line.floor.size() > 0 && line.floor.cubics.size() == line.floor.size() &&
         line.notes.end_time.size() == notes && line.notes.floor.size() == notes &&
         line.notes.end_floor.size() == notes;
}

}  // namespace

// Written as text: a JSON tree of 20 million pieces would take gigabytes.
std::string floor_table_json(const FloorTable& table, std::optional<std::size_t> only_line) {
  fmt::memory_buffer text;
  const auto out = std::back_inserter(text);
  fmt::format_to(
      out, R"({{"format":1,"model":"{}","unit_px":{},"max_error":{},"clock":"chart","lines":[)",
      to_string(table.model), kFloorUnitPx, kFloorMaxError);
  for (std::size_t index = 0; index < table.lines.size(); ++index) {
    if (only_line && index != only_line) continue;
    const LineTable& line = table.lines[index];
    fmt::format_to(out, R"({}{{"index":{},"model":"{}","t":[{}],"c":[)",
                   index == only_line.value_or(0) ? "" : ",", index, to_string(line.model),
                   fmt::join(line.floor.starts, ","));
    for (std::size_t i = 0; i < line.floor.size(); ++i) {
      fmt::format_to(out, "{}[{}]", i == 0 ? "" : ",", fmt::join(line.floor.cubics[i], ","));
    }
    fmt::format_to(out,
                   R"(],"notes":{{"time":[{}],"end_time":[{}],"floor":[{}],"end_floor":[{}]}}}})",
                   fmt::join(line.notes.time, ","), fmt::join(line.notes.end_time, ","),
                   fmt::join(line.notes.floor, ","), fmt::join(line.notes.end_floor, ","));
  }
  fmt::format_to(out, "]}}\n");
  return fmt::to_string(text);
}

std::optional<FloorTable> parse_floor_table(std::string_view json) try {
  const auto root = nlohmann::json::parse(json);
  if (root.at("format") != 1) return std::nullopt;
  FloorTable table;
  table.model = model_named(root.at("model"), table.model);
  for (const auto& entry : root.at("lines")) {
    LineTable& line = table.lines.emplace_back();
    line.model = model_named(entry.value("model", root.at("model")), table.model);
    entry.at("t").get_to(line.floor.starts);
    entry.at("c").get_to(line.floor.cubics);
    const auto& notes = entry.at("notes");
    notes.at("time").get_to(line.notes.time);
    notes.at("end_time").get_to(line.notes.end_time);
    notes.at("floor").get_to(line.notes.floor);
    notes.at("end_floor").get_to(line.notes.end_floor);
    if (!is_consistent(line)) return std::nullopt;
  }
  return table;
} catch (const nlohmann::json::exception&) {
  return std::nullopt;
}

}  // namespace chartd
