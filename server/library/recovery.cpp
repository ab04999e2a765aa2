#include "server/library/recovery.hpp"

#include <fmt/core.h>

#include <ostream>

#include "common/base/json_fields.hpp"
#include "common/base/text.hpp"
#include "common/check/report.hpp"
#include "server/library/publisher.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {
namespace {

namespace fs = std::filesystem;

/// Hashes the file anew. The error says what is wrong with it.
tl::expected<Inspection, std::string> reinspect(const Library& library, const std::string& id) {
  InspectRequest request = library.request_for(id);
  request.known_id.clear();
  if (!fs::exists(request.path)) return tl::make_unexpected("its file is missing");
  Inspection inspection = inspect(request);
  if (inspection.id != id) return tl::make_unexpected("its bytes no longer match its hash");
  return inspection;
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
        log_info(fmt::format("Listed the package {}, which the catalogue did not know", id));
        continue;
      }
      fs::create_directories(folder.damaged());
      fs::rename(folder.package(id), folder.damaged() / folder.package(id).filename());
      log_warning(
          fmt::format("Moved the unreadable package {} to {}", id, folder.damaged().string()));
    } catch (const std::system_error& failure) {
      log_warning(failure.what());  // a full disk must not keep the rest from being served
    }
  }
}

bool verify_store(Library& library, std::ostream& out) {
  const std::string integrity = library.store().read([](Database& db) {
    Query rows = db.query("PRAGMA integrity_check(1)");
    return rows.next() ? rows.text(0) : "no answer";
  });
  if (integrity != "ok") {
    out << fmt::format(
        "The catalogue is damaged: {}\nMove {} away, and chartd lists the packages "
        "anew at its next start.\n",
        printable(integrity), library.folder().catalogue().string());
    return false;
  }
  adopt_unlisted_packages(library);
  library.derived().clear();
  const auto charts = library.store().read([](Database& db) { return catalogue::list(db, {}); });
  int damaged = 0;
  for (const StoredChart& chart : charts) {
    const auto inspection = reinspect(library, chart.id);
    const std::string name = quote(Json::parse(chart.details).value("name", ""));
    if (!inspection) {
      ++damaged;
      out << fmt::format("damaged {} {}: {}. Upload it again, or remove it.\n", chart.id, name,
                         inspection.error());
    } else if (!make_report(*inspection).ok) {
      out << fmt::format("intact {} {}, but it has errors under the present settings.\n", chart.id,
                         name);
    } else {
      library.adopt(*inspection);
      cache_results(library.derived(), *inspection);
    }
  }
  out << fmt::format("{} packages checked, {} damaged. Caches rebuilt.\n", charts.size(), damaged);
  return damaged == 0;
}

}  // namespace chartd::server
