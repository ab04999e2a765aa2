#pragma once

#include <functional>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

#include "server/sources/source.hpp"

namespace chartd::server {

/// How a source came, which decides how long it stays.
enum class SourceOrigin {
  settings,  ///< a flag or the settings file: it cannot be removed
  host,      ///< it is remembered across restarts
  start_up,  ///< RPE's server, found on chartd's port: it stays for this run
};

struct ListedSource {
  Source source;
  SourceOrigin origin = SourceOrigin::host;
  SourceStatus status;
};

/// The watched folders and followed addresses, each on a thread of its own. Safe on any thread.
/// Only list() is quick: the rest waits for the disk, or for a source's thread.
class Sources {
 public:
  /// Gets each new state of the list, in order, on the thread that changed it. It must not block,
  /// or call back.
  using Listener = std::function<void(const std::vector<ListedSource>&)>;

  Sources(const Settings& settings, Library& library, Publisher& publisher, Listener listener);
  ~Sources() { stop(); }

  /// Starts those of the settings, `more`, and the remembered ones.
  void start(const std::vector<ListedSource>& more);
  void stop();

  struct Added {
    ListedSource listed;
    bool is_new = false;
  };
  /// Remembers a checked source and starts it. One that is listed already starts afresh.
  Added add(const Source& source);
  /// The charts that it has published stay.
  Outcome<> remove(const Source& source);

  std::vector<ListedSource> list() const;

 private:
  struct Entry {
    ListedSource listed;
    std::jthread thread;
  };
  using Entries = std::list<Entry>;

  /// These need change_mutex_.
  Entries::iterator find(const Source& source);
  Entry& append(const Source& source, SourceOrigin origin);
  void launch(Entry& entry, bool is_just_added = false);

  void update(Entry& entry, SourceStatus status);
  /// These need mutex_.
  std::vector<ListedSource> snapshot() const;
  void tell_listener() const { listener_(snapshot()); }

  const Settings& settings_;
  Library& library_;
  Publisher& publisher_;
  Listener listener_;

  std::mutex change_mutex_;   ///< for the threads; changing the list needs both mutexes
  mutable std::mutex mutex_;  ///< for the statuses
  Entries entries_;
};

}  // namespace chartd::server
