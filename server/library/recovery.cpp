#include "server/library/recovery.hpp"

#include <algorithm>
#include <ostream>

#include "common/base/text.hpp"
#include "common/check/report.hpp"
#include "common/os/path.hpp"
#include "server/library/catalogue_rescue.hpp"
#include "server/library/derivations.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {
namespace {

using Printer = std::function<void(const Text&)>;

/// The error says what is wrong with it.
tl::expected<Content, Text> open_if_intact(Library& library, const std::string& id) {
  std::optional<Content> zip = library.packages().open(id);
  if (!zip) return tl::unexpected(Text{"its file is missing", "文件已丢失"});
  if (sha256_of(zip->source()) == id) return std::move(*zip);
  return tl::unexpected(Text{"its bytes no longer match its hash", "内容与哈希值不再一致"});
}

/// A stored package has passed once, under limits that may have been wider than today's. The depth
/// of JSON stays limited, since that guards the stack.
CheckSettings without_limits(CheckSettings settings) {
  constexpr std::int64_t kAnySize = std::int64_t{1} << 40;
  constexpr std::int64_t kAnyCount = 2'000'000'000;
  settings.limits = {
      .max_upload_bytes = kAnySize,
      .max_unpacked_bytes = kAnySize,
      .max_chart_bytes = kAnySize,
      .max_zip_entries = kAnyCount,
      .max_json_depth = std::max(settings.limits.max_json_depth, Limits().max_json_depth),
      .max_lines = kAnyCount,
      .max_layers = kAnyCount,
      .max_notes = kAnyCount,
      .max_events = kAnyCount,
      .max_table_pieces = kAnyCount,
      .max_music_seconds = kAnyCount};
  return settings;
}

Inspection inspect_zip(const Content& zip, const std::string& id, const CheckSettings& settings) {
  return inspect({.settings = settings, .known_id = id, .zip = zip});
}

/// False if it cannot be read under any limits.
bool adopt_regardless_of_limits(Library& library, const Content& zip, const std::string& id) {
  const Inspection inspection = inspect_zip(zip, id, without_limits(library.check_settings()));
  if (inspection.is_readable()) library.adopt(inspection, zip.size());
  return inspection.is_readable();
}

/// Returns whether it was sound.
bool verify_catalogue(const DataFolder& folder, const Printer& print) {
  const std::optional<std::string> damage = find_catalogue_damage(folder);
  if (!damage) return true;
  print(say("The catalogue {} is damaged: {}", "谱面目录 {} 已损坏：{}",
            os::to_utf8(folder.catalogue()), printable(*damage)));
  const Rescue rescue = rescue_catalogue(folder);
  print(say("It is now {}. The new one has the {} rows that could still be read.",
            "已把它移至 {}。新目录保留了仍可读取的 {} 行记录。", os::to_utf8(rescue.set_aside_as),
            rescue.rows_kept));
  return false;
}

/// Returns whether it is intact.
bool verify_package(Library& library, const StoredChart& chart, const Printer& print) {
  const std::string name = quote(chart.description.chart.name);
  const auto zip = open_if_intact(library, chart.id);
  if (!zip) {
    print(say("damaged {} {}: {}. Upload it again, or remove it.",
              "已损坏 {} {}：{}。请重新上传，或删除它。", chart.id, name, zip.error()));
    return false;
  }
  const Inspection inspection = inspect_zip(*zip, chart.id, library.check_settings());
  if (make_report(inspection).ok) {
    library.adopt(inspection, zip->size());
    derive::cache_results(library, inspection);
  } else {
    adopt_regardless_of_limits(library, *zip, chart.id);
    print(say("intact {} {}, but it has errors under the present settings.",
              "完好 {} {}，但在当前设置下有错误。", chart.id, name));
  }
  return true;
}

/// Then no player gets their bytes, and a watched folder that has the file stores it again.
void set_damaged_parts_aside(Library& library) {
  const PartStore& parts = library.packages().parts();
  for (const Part& part : parts.owned_parts()) {
    if (parts.has(part) && !parts.is_intact(part)) library.folder().set_aside(parts.path_of(part));
  }
}

}  // namespace

void adopt_unlisted_packages(Library& library) {
  for (const std::string& id : library.packages().ids()) {
    if (library.find(id)) continue;
    try {
      const auto zip = open_if_intact(library, id);
      if (zip && adopt_regardless_of_limits(library, *zip, id)) {
        log_info(say("Listed the package {}, which the catalogue did not know",
                     "已登记目录中没有的谱面包 {}", id));
        continue;
      }
      library.packages().set_aside(id);
      log_warning(say("Moved the unreadable package {} to {}", "已把无法读取的谱面包 {} 移至 {}",
                      id, os::to_utf8(library.folder().damaged())));
    } catch (const std::system_error& failure) {
      log_warning(describe(failure));  // a full disk must not keep the rest from being served
    }
  }
}

bool verify_store(const Settings& settings, std::ostream& out) {
  const Printer print = [&](const Text& line) { out << line.in(settings.language()) << '\n'; };
  const bool is_catalogue_sound =
      verify_catalogue(DataFolder(os::path_from_utf8(settings.data_dir)), print);
  Library library(settings);
  adopt_unlisted_packages(library);
  library.store().write(catalogue::remove_orphans);
  library.derived().clear();
  const auto charts = library.store().read([](Database& db) { return catalogue::list(db, {}); });
  const auto damaged = std::ranges::count_if(
      charts, [&](const StoredChart& chart) { return !verify_package(library, chart, print); });
  if (damaged > 0) set_damaged_parts_aside(library);
  print(say("{} packages checked, {} damaged. Caches rebuilt.",
            "已检查 {} 个谱面包，其中 {} 个损坏。缓存已重建。", charts.size(), damaged));
  return is_catalogue_sound && damaged == 0;
}

}  // namespace chartd::server
