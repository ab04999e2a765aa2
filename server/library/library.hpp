#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "common/check/inspection.hpp"
#include "server/library/catalogue.hpp"
#include "server/library/data_folder.hpp"
#include "server/library/derived_files.hpp"
#include "server/library/open_packages.hpp"
#include "server/library/package_files.hpp"
#include "server/library/space_reserve.hpp"
#include "server/library/store.hpp"
#include "server/runtime/settings.hpp"

namespace chartd::server {

/// How a package came, and where it belongs.
struct Arrival {
  std::string source = kUploaded;
  std::string series;  ///< empty for the package's own
  bool is_from_guest = false;
  /// Set by a source, and stored in one step with the chart. Its `chart` is filled in.
  std::optional<Delivery> delivery;

  bool is_automatic() const { return source == kWatched || source == kFollowed; }
};

/// The stored packages. Safe on any thread. Reads are quick; changes wait for the disk.
class Library {
 public:
  struct Change {
    std::optional<StoredChart> current;
    bool is_current_from_guest = false;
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

  /// The bytes of a chart's package. Refused if its files have gone, or changed their size.
  Outcome<Content> open(const StoredChart& chart);

  /// Keeps a package that has passed its inspection. When this returns, it is safe on the disk.
  /// Past the quota, old automatic revisions make room for it, unless it is a guest's.
  Outcome<Added> add(NewPackage package, const Inspection& inspection, const Arrival& arrival);
  /// Lists a package that already lies in the package folder, or describes a listed one anew.
  void adopt(const Inspection& inspection, std::uint64_t size);
  /// Replaces the files of a listed chart that has these very bytes, and changes nothing else.
  void mend(SplicedZip zip);

  /// Store::write() of playtest records. Past the quota, old automatic revisions make
  /// room for them, so `work` may run twice.
  Outcome<> add_records(const std::function<void(Database&)>& work);

  Outcome<> set_current(const std::string& id);
  Outcome<> set_pinned(const std::string& id, bool pinned);
  /// It works on a full disk too.
  Outcome<> remove(const std::string& id);

  /// The inspection of the chart that was published last, which saves reading the chart again. Null
  /// for any other chart.
  std::shared_ptr<const Inspection> fresh_inspection(const std::string& id) const;
  /// Keeps it until another replaces it, or the result and its copies are gone.
  std::shared_ptr<const void> keep_fresh(std::shared_ptr<const Inspection> inspection);

  const CheckSettings& check_settings() const { return settings_.check; }
  const Limits& limits() const { return settings_.check.limits; }
  const DataFolder& folder() const { return folder_; }
  Store& store() { return store_; }
  DerivedFiles& derived() { return derived_; }
  PackageFiles& packages() { return packages_; }
  OpenPackages& open_packages() { return open_packages_; }
  SpaceReserve& reserve() { return reserve_; }

 private:
  Store open_store();
  std::int64_t bytes_over_quota(Database& db) const;
  /// The first so many of `candidates` that free these bytes. What they cannot free is taken from
  /// the oldest replays. Throws OverQuota if that is not enough either.
  std::vector<std::string> make_room(Database& db, std::int64_t bytes,
                                     const std::vector<std::string>& candidates) const;
  std::vector<std::string> enter_arrival(Database& db, const StoredChart& chart,
                                         const Arrival& arrival, bool is_new);
  Failure quota_failure() const;
  void remove_rows_bit_by_bit(const std::string& id);
  /// For charts that the catalogue no longer lists.
  void finish_removal(const std::vector<std::string>& ids);
  void remove_files(const std::string& id);
  /// Commits `work`, removes the charts that it returns, and tells the listener.
  void change(const std::function<std::vector<std::string>(Database&)>& work);
  Outcome<> change_chart(const std::string& id,
                         const std::function<void(Database&, const std::string&)>& work);

  const Settings& settings_;
  DataFolder folder_;
  SpaceReserve reserve_;
  Store store_;
  PackageFiles packages_;
  OpenPackages open_packages_;
  DerivedFiles derived_;
  std::function<void(const Change&)> listener_;

  std::mutex change_mutex_;  ///< keeps the files and the catalogue in step
  mutable std::mutex current_mutex_;
  std::shared_ptr<const StoredChart> current_;
  std::shared_ptr<const Inspection> fresh_inspection_;
};

Failure unreadable_package_failure();

}  // namespace chartd::server
