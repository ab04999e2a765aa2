#include "server/sources/sources.hpp"

#include <algorithm>

#include "common/os/threads.hpp"
#include "server/runtime/log.hpp"
#include "server/sources/remembered_sources.hpp"
#include "server/sources/source_input.hpp"

namespace chartd::server {
namespace {

/// A followed address may hold a guest code.
std::string_view loggable_place(const Source& source) {
  const std::string_view place = source.place;
  return source.kind == FeedKind::follow ? place.substr(0, place.find('?')) : place;
}

void log_start(const Source& source) {
  log_info(source.kind == FeedKind::watch
               ? say("Watching {}", "正在监视 {}", loggable_place(source))
               : say("Following {}", "正在跟随 {}", loggable_place(source)));
}

void log_status(const Source& source, const SourceStatus& status) {
  const Text line = say("{}: {}", "{}：{}", loggable_place(source), status.message);
  if (status.state == SourceStatus::State::error) log_warning(line);
  if (status.state == SourceStatus::State::waiting) log_info(line);
}

void run_source(const SourceContext& context) try {
  os::name_this_thread("source");
  if (context.source.kind == FeedKind::watch) {
    watch_folder(context);
  } else {
    follow_url(context);
  }
} catch (const std::exception& failure) {
  context.set_status({.state = SourceStatus::State::error, .message = describe(failure)});
}

}  // namespace

Sources::Sources(const Settings& settings, Library& library, Publisher& publisher,
                 Listener listener)
    : settings_(settings),
      library_(library),
      publisher_(publisher),
      listener_(std::move(listener)) {}

void Sources::start(const std::vector<ListedSource>& more) {
  const std::lock_guard change(change_mutex_);
  for (const std::string& folder : settings_.watch) {
    launch(append({.kind = FeedKind::watch, .place = folder}, SourceOrigin::settings));
  }
  for (const std::string& url : settings_.follow) {
    launch(append({.kind = FeedKind::follow, .place = url}, SourceOrigin::settings));
  }
  for (const ListedSource& listed : more) {
    if (find(listed.source) == entries_.end()) launch(append(listed.source, listed.origin));
  }
  for (const Source& source : remembered_sources(library_.folder())) {
    if (find(source) == entries_.end()) launch(append(source, SourceOrigin::host));
  }
  const std::lock_guard lock(mutex_);
  tell_listener();
}

void Sources::stop() {
  const std::lock_guard change(change_mutex_);
  for (Entry& entry : entries_) entry.thread.request_stop();
  for (Entry& entry : entries_) entry.thread = {};
}

Sources::Added Sources::add(const Source& source) {
  const std::lock_guard change(change_mutex_);
  remember_source(library_.folder(), source);
  const auto known = find(source);
  const bool is_new = known == entries_.end();
  Entry& entry = is_new ? append(source, SourceOrigin::host) : *known;
  launch(entry, /*is_just_added=*/true);
  const std::lock_guard lock(mutex_);
  tell_listener();
  return {.listed = entry.listed, .is_new = is_new};
}

Outcome<> Sources::remove(const Source& source) {
  const std::lock_guard change(change_mutex_);
  const auto entry = find(source);
  if (entry == entries_.end()) {
    return fail(ErrorCode::source_not_found,
                {"No such source is listed. It may have been removed already.",
                 "列表中没有这个来源，它可能已被移除。"});
  }
  if (entry->listed.origin == SourceOrigin::settings) {
    return fail(ErrorCode::source_in_settings,
                say("This source comes from the setting {}. Take it out there, and restart chartd.",
                    "此来源由设置项 {} 指定。请在那里删除它，然后重新启动 chartd。",
                    to_string(source.kind)));
  }
  library_.reserve().spend_if_needed(
      [&] { forget_source(library_.folder(), entry->listed.source); });
  entry->thread = {};
  const std::lock_guard lock(mutex_);
  entries_.erase(entry);
  tell_listener();
  return {};
}

std::vector<ListedSource> Sources::list() const {
  const std::lock_guard lock(mutex_);
  return snapshot();
}

Sources::Entries::iterator Sources::find(const Source& source) {
  return std::ranges::find_if(
      entries_, [&](const Entry& entry) { return is_same_source(entry.listed.source, source); });
}

Sources::Entry& Sources::append(const Source& source, SourceOrigin origin) {
  log_start(source);
  const std::lock_guard lock(mutex_);
  return entries_.emplace_back(Entry{.listed = {.source = source, .origin = origin}});
}

void Sources::launch(Entry& entry, bool is_just_added) {
  entry.thread = {};
  entry.thread = std::jthread([this, &entry, is_just_added](const std::stop_token& stop) {
    run_source({.settings = settings_,
                .library = library_,
                .publisher = publisher_,
                .source = entry.listed.source,
                .is_just_added = is_just_added,
                .stop = stop,
                .set_status = [&](SourceStatus status) { update(entry, std::move(status)); }});
  });
}

void Sources::update(Entry& entry, SourceStatus status) {
  const std::lock_guard lock(mutex_);
  SourceStatus& known = entry.listed.status;
  if (status.chart.empty()) status.chart = known.chart;
  // Each refused save is news, even if its first error is the same.
  const bool is_news = status.message.english != known.message.english ||
                       status.chart != known.chart || status.report.has_value();
  known = std::move(status);
  if (!is_news) return;
  log_status(entry.listed.source, known);
  tell_listener();
}

std::vector<ListedSource> Sources::snapshot() const {
  std::vector<ListedSource> listed;
  listed.reserve(entries_.size());
  for (const Entry& entry : entries_) listed.push_back(entry.listed);
  return listed;
}

}  // namespace chartd::server
