#pragma once

#include <functional>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "common/check/report.hpp"
#include "server/library/publisher.hpp"

namespace chartd::server {

struct SourceStatus {
  enum class State { waiting, ok, error };

  State state = State::waiting;
  std::string message;
  std::string chart;                   ///< what it published last, or empty
  std::array<std::string, 2> reports;  ///< of a save with errors, as JSON, by Language
};

/// What a source's thread works with.
struct SourceContext {
  const Settings& settings;
  Library& library;
  Publisher& publisher;
  std::stop_token stop;
  std::function<void(SourceStatus)> set_status;

  /// Publishes a whole upload, and sets the status. Throws if it is worth trying again.
  void publish(Upload& upload, const std::string& source) const;
  /// Sets the status for a package with errors.
  void refuse(const Report& report) const;
};

/// Throws once the upload is over its limit.
void append_or_throw(Upload& upload, std::string_view bytes);

/// Each runs until a stop is requested.
void watch_folder(const SourceContext& context, const std::string& folder);
void follow_url(const SourceContext& context, const std::string& url);

/// The watched folders and followed addresses of the settings, each on a thread of its own.
class Sources {
 public:
  struct Entry {
    std::string kind;  ///< watch or follow
    std::string place;
    SourceStatus status;
  };

  /// `on_change` is called on those threads, after a status has changed.
  void start(const Settings& settings, Library& library, Publisher& publisher,
             std::function<void()> on_change);
  void stop();

  std::vector<Entry> list() const;

 private:
  /// Returns whether it has changed.
  bool update(std::size_t index, SourceStatus status);

  mutable std::mutex mutex_;
  std::vector<Entry> entries_;
  std::vector<std::jthread> threads_;
};

}  // namespace chartd::server
