#pragma once

#include <optional>
#include <string>

#include "common/base/hashed_file.hpp"
#include "common/check/report.hpp"
#include "server/library/derivation_jobs.hpp"
#include "server/library/library.hpp"
#include "server/library/zip_splicer.hpp"
#include "server/runtime/metrics.hpp"
#include "server/runtime/work_queues.hpp"

namespace chartd::server {

/// How to check one file.
struct CheckRequest {
  SpeedModelChoice speed_model;
  ReportOptions options;
  std::string file_name;  ///< what the report calls a bare chart; may be empty
  Cancellation cancellation;
  bool is_deep = false;
};

struct Verdict {
  Report report;
  std::optional<Library::Added> added;  ///< set exactly when the report is ok
};

/// Takes packages to the library, wherever they came from. Safe on any thread, but slow: keep it
/// off the network's strands. When time runs out the report says so; any other stop throws Stopped.
class Publisher {
 public:
  /// With both pointers null it only validates. `derivations` prepares what players will ask for.
  Publisher(const Settings& settings, Metrics& metrics, DerivationJobs* derivations,
            Library* library)
      : settings_(settings), metrics_(metrics), derivations_(derivations), library_(library) {}

  /// Takes a package or a bare chart, and stores nothing.
  Report validate(const HashedFile& file, const CheckRequest& check);

  /// A package that passes is stored, with its report and floor table ready. The file must lie in
  /// the data folder's incoming().
  Outcome<Verdict> publish(HashedFile package, const CheckRequest& check, const Arrival& arrival);

  /// The same for a folder that has passed. Its chart is not read again.
  Outcome<Verdict> publish(PackedInspection folder, ZipSplicer& splicer, const Arrival& arrival);

 private:
  InspectRequest request_for(const HashedFile& file, const CheckRequest& check) const;
  Inspection inspect_and_count(InspectRequest request);
  Outcome<Verdict> store(NewPackage package, Inspection inspected, Report report,
                         const Arrival& arrival);

  const Settings& settings_;
  Metrics& metrics_;
  DerivationJobs* derivations_;
  Library* library_;
};

}  // namespace chartd::server
