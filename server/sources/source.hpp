#pragma once

#include <array>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "common/base/json_fields.hpp"
#include "server/library/publisher.hpp"

namespace chartd::server {

enum class FeedKind { watch, follow };

/// In the order of FeedKind. They are also the `source` of the charts that come that way.
inline constexpr std::array<std::string_view, 2> kFeedKindNames{kWatched, kFollowed};

inline std::string_view to_string(FeedKind kind) {
  return kFeedKindNames.at(static_cast<std::size_t>(kind));
}

/// Where new revisions come from without an upload: a watched folder, or a followed address.
struct Source {
  FeedKind kind = FeedKind::watch;
  std::string place;  ///< a path in UTF-8, or a URL

  bool operator==(const Source&) const = default;
};

/// `{"kind", "source"}`, as the API and the data folder have it.
Json to_json(const Source& source);
/// Throws BadField.
Source read_source(const Fields& fields);

struct SourceStatus {
  enum class State { waiting, ok, error };

  State state = State::waiting;
  Text message;
  std::string chart;             ///< what it published last, or empty
  std::optional<Report> report;  ///< of a save that was refused
};

/// What a source's thread works with.
struct SourceContext {
  const Settings& settings;
  Library& library;
  Publisher& publisher;
  Source source;
  /// The host has just asked for it, so what it has now is wanted even if it was delivered before.
  bool is_just_added = false;
  std::stop_token stop;
  std::function<void(SourceStatus)> set_status;

  /// What it delivered last, also in an earlier run. Empty if it was just added.
  std::optional<Delivery> last_delivery() const;
  /// For a package that comes from this source. `state` is stored with it.
  Arrival arrival(std::string state = {}) const;
  /// For a source that has no last delivery: takes a stored chart for that, and says whether it
  /// did. It does not if the source was just added, or if no chart is current.
  bool take_for_delivered(const std::string& chart, std::string state = {}) const;

  /// Sets the status, and returns the chart's id if it was published. Throws if it is worth trying
  /// again.
  std::optional<std::string> show_verdict(const Outcome<Verdict>& verdict) const;
  void show_refusal(const Report& report) const;
};

/// Each runs until a stop is requested.
void watch_folder(const SourceContext& context);
void follow_url(const SourceContext& context);

}  // namespace chartd::server
