#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/check/options.hpp"
#include "server/http/upload.hpp"
#include "server/library/library.hpp"
#include "server/runtime/metrics.hpp"

namespace chartd::server {

struct CheckRequest {
  SpeedModelChoice speed_model;
  ReportOptions options;
  Language language = Language::english;
};

struct Verdict {
  bool passed = false;
  std::string report;                   ///< JSON
  std::optional<Library::Added> added;  ///< for a package that was published
};

/// Takes packages from bytes to the library. Its calls are slow: run them off the HTTP thread.
class Publisher {
 public:
  /// With no library it only validates.
  Publisher(const Settings& settings, Metrics& metrics, Library* library)
      : settings_(settings), metrics_(metrics), library_(library) {}

  /// The hook is called for each published chart, and must not block.
  void on_published(std::function<void(const StoredChart&)> hook) {
    hooks_.push_back(std::move(hook));
  }

  /// Takes a package or a bare chart, and stores nothing.
  Verdict validate(Upload& upload, const CheckRequest& check, const std::stop_token& stop);

  /// A package that passes is stored, with its report and floor table ready.
  Result<Verdict> publish(Upload& upload, const CheckRequest& check, const Arrival& arrival,
                          const std::stop_token& stop);

  /// An empty upload in the library's folder, for a package that does not come over HTTP.
  std::unique_ptr<Upload> new_upload() const;

 private:
  Inspection inspect_upload(Upload& upload, SpeedModelChoice model, bool require_package,
                            const std::stop_token& stop);

  const Settings& settings_;
  Metrics& metrics_;
  Library* library_;
  std::vector<std::function<void(const StoredChart&)>> hooks_;
};

DerivedKey report_key(const std::string& id, Language language);
DerivedKey floor_key(const std::string& id, SpeedModelChoice model);

/// Caches the plain reports and the floor table of an inspection under the default speed model.
void cache_results(DerivedFiles& cache, const Inspection& inspection);

}  // namespace chartd::server
