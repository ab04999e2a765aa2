#include "server/library/recovery.hpp"

#include <ostream>

#include "common/base/text.hpp"
#include "common/check/report.hpp"
#include "common/os/path.hpp"
#include "server/library/derivations.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {
namespace {

/// Hashes the file anew. The error says what is wrong with it.
tl::expected<Inspection, Text> reinspect(const Library& library, const std::string& id) {
  InspectRequest request = library.request_for(id);
  request.known_id.clear();
  if (!std::filesystem::exists(request.path)) {
    return tl::unexpected(Text{"its file is missing", "文件已丢失"});
  }
  Inspection inspection = inspect(request);
  if (inspection.id == id) return inspection;
  return tl::unexpected(Text{"its bytes no longer match its hash", "内容与哈希值不再一致"});
}

}  // namespace

void adopt_unlisted_packages(Library& library) {
  const DataFolder& folder = library.folder();
  for (const std::string& id : folder.package_ids()) {
    if (library.find(id)) continue;
    try {
      const auto inspection = reinspect(library, id);
      if (inspection && make_report(*inspection).ok) {
        library.adopt(*inspection);
        log_info(say("Listed the package {}, which the catalogue did not know",
                     "已登记目录中没有的谱面包 {}", id));
        continue;
      }
      folder.set_aside(folder.package(id));
      log_warning(say("Moved the unreadable package {} to {}", "已把无法读取的谱面包 {} 移至 {}",
                      id, os::to_utf8(folder.damaged())));
    } catch (const std::system_error& failure) {
      log_warning(describe(failure));  // a full disk must not keep the rest from being served
    }
  }
}

bool verify_store(Library& library, std::ostream& out, Language language) {
  const auto print = [&](const Text& line) { out << line.in(language) << '\n'; };
  const std::string integrity = library.store().read([](Database& db) {
    Query rows = db.query("PRAGMA integrity_check(1)");
    return rows.next() ? rows.text(0) : "no answer";
  });
  if (integrity != "ok") {
    print(
        say("The catalogue is damaged: {}\nMove {} away, and chartd lists the packages anew at "
            "its next start.",
            "谱面目录已损坏：{}\n请移走 {}，chartd 下次启动时会重新登记所有谱面包。",
            printable(integrity), os::to_utf8(library.folder().catalogue())));
    return false;
  }
  adopt_unlisted_packages(library);
  library.derived().clear();
  const auto charts = library.store().read([](Database& db) { return catalogue::list(db, {}); });
  int damaged = 0;
  for (const StoredChart& chart : charts) {
    const auto inspection = reinspect(library, chart.id);
    const std::string name = quote(chart.description.chart.name);
    if (!inspection) {
      ++damaged;
      print(say("damaged {} {}: {}. Upload it again, or remove it.",
                "已损坏 {} {}：{}。请重新上传，或删除它。", chart.id, name, inspection.error()));
    } else if (!make_report(*inspection).ok) {
      print(say("intact {} {}, but it has errors under the present settings.",
                "完好 {} {}，但在当前设置下有错误。", chart.id, name));
    } else {
      library.adopt(*inspection);
      derive::cache_results(library, *inspection);
    }
  }
  print(say("{} packages checked, {} damaged. Caches rebuilt.",
            "已检查 {} 个谱面包，其中 {} 个损坏。缓存已重建。", charts.size(), damaged));
  return damaged == 0;
}

}  // namespace chartd::server
