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
  /// The source was added in an earlier run. What it has now, it may have delivered then.
  bool is_resumed = false;
  std::stop_token stop;
  std::function<void(SourceStatus)> set_status;

  /// Publishes a package, and sets the status. Throws if it is worth trying again, or Stopped.
  void publish(HashedFile package) const;
  void show_refusal(const Report& report) const;
};

/// Each runs until a stop is requested.
void watch_folder(const SourceContext& context);
void follow_url(const SourceContext& context);

}  // namespace chartd::server
