#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "common/base/hashed_file.hpp"
#include "common/check/inspection.hpp"
#include "server/library/catalogue.hpp"
#include "server/library/data_folder.hpp"
#include "server/library/derived_files.hpp"
#include "server/library/store.hpp"
#include "server/runtime/settings.hpp"

namespace chartd::server {

/// How a package came, and where it belongs.
struct Arrival {
  std::string source = kUploaded;
  std::string series;  ///< empty for the package's own
};

/// The stored packages. Safe on any thread. Reads are quick; changes wait for the disk.
class Library {
 public:
  struct Change {
    std::optional<StoredChart> current;
    std::vector<std::string> removed;
  };
  struct Added {
    StoredChart chart;
    bool is_new = false;
  };

  /// Opens `settings.data_dir`. Throws if it is in use, or from a newer version.
  explicit Library(const Settings& settings);

  /// The listener gets each change, in order. It must not block or change the library.
  void on_change(std::function<void(const Change&)> listener) { listener_ = std::move(listener); }

  /// Null if there is none.
  std::shared_ptr<const StoredChart> current() const;
  /// By id, or "current".
  Outcome<std::shared_ptr<const StoredChart>> find(const std::string& id);

  /// Keeps a package that has passed its inspection. When this returns, it is safe on the disk.
  Outcome<Added> add(HashedFile package, const Inspection& inspection, const Arrival& arrival);
  /// Lists a package that already lies in the package folder, or describes a listed one anew.
  void adopt(const Inspection& inspection);

  Outcome<> set_current(const std::string& id);
  Outcome<> set_pinned(const std::string& id, bool pinned);
  Outcome<> remove(const std::string& id);

  /// For inspect() or load() of a stored package, under the server's settings.
  InspectRequest request_for(const std::string& id, SpeedModelChoice model = {},
                             std::stop_token stop = {}) const;

  const Limits& limits() const { return settings_.check.limits; }
  const DataFolder& folder() const { return folder_; }
  Store& store() { return store_; }
  DerivedFiles& derived() { return *derived_; }

 private:
  Outcome<> check_quota(std::int64_t more_bytes);
  /// Commits `work`, removes the charts that it returns, and tells the listener.
  void change(const std::function<std::vector<std::string>(Database&)>& work);
  Outcome<> change_chart(const std::string& id,
                         const std::function<void(Database&, const std::string&)>& work);

  const Settings& settings_;
  DataFolder folder_;
  Store store_;
  std::optional<DerivedFiles> derived_;
  std::function<void(const Change&)> listener_;

  std::mutex change_mutex_;  ///< keeps the files and the catalogue in step
  mutable std::mutex current_mutex_;
  std::shared_ptr<const StoredChart> current_;
};

}  // namespace chartd::server
