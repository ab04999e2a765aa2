#include "server/sources/sources.hpp"

#include <fmt/core.h>

#include "common/base/json_fields.hpp"
#include "common/check/report.hpp"
#include "server/platform/threads.hpp"
#include "server/runtime/log.hpp"

namespace chartd::server {
namespace {

using State = SourceStatus::State;

std::string first_error_in(const std::string& report) {
  const Json parsed = Json::parse(report);
  for (const Json& finding : parsed.at("findings")) {
    if (finding.at("severity") != "error") continue;
    const std::string file =
        finding.value("file", Json()).is_string() ? finding.value("file", "") + ": " : "";
    return fmt::format("{}{} ({})", file, finding.value("message", ""), finding.value("rule", ""));
  }
  return {};
}

SourceStatus refusal_status(std::array<std::string, 2> reports) {
  return {State::error,
          "Not published; the last good revision stays. " + first_error_in(reports[0]), "",
          std::move(reports)};
}

}  // namespace

void append_or_throw(Upload& upload, std::string_view bytes) {
  const Result<> written = upload.write(bytes);
  if (!written) throw std::runtime_error(written.error().message);
}

void SourceContext::publish(Upload& upload, const std::string& source) const {
  const Result<Verdict> verdict = publisher.publish(upload, {}, {source}, stop);
  if (!verdict) throw std::runtime_error(verdict.error().message);
  if (verdict->added) {
    set_status({State::ok, fmt::format("Revision {} is published.", verdict->added->chart.revision),
                verdict->added->chart.id});
  } else if (!stop.stop_requested()) {
    const CheckRequest in_chinese{.language = Language::chinese};
    set_status(
        refusal_status({verdict->report, publisher.validate(upload, in_chinese, stop).report}));
  }
}

void SourceContext::refuse(const Report& report) const {
  set_status(refusal_status({report_json(report), report_json(report, Language::chinese)}));
}

void Sources::start(const Settings& settings, Library& library, Publisher& publisher,
                    std::function<void()> on_change) {
  for (const std::string& folder : settings.watch) entries_.push_back({"watch", folder});
  for (const std::string& url : settings.follow) entries_.push_back({"follow", url});
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    threads_.emplace_back([&, this, index, on_change](const std::stop_token& stop) {
      name_this_thread("source");
      const auto set_status = [&](SourceStatus status) {
        if (update(index, std::move(status))) on_change();
      };
      const Entry& entry = entries_[index];
      (entry.kind == "watch" ? watch_folder : follow_url)(
          {settings, library, publisher, stop, set_status}, entry.place);
    });
  }
}

void Sources::stop() {
  for (std::jthread& thread : threads_) thread.request_stop();
  threads_.clear();
}

bool Sources::update(std::size_t index, SourceStatus status) {
  const std::lock_guard lock(mutex_);
  SourceStatus& known = entries_[index].status;
  if (status.chart.empty()) status.chart = known.chart;
  const bool is_news = status.message != known.message || status.chart != known.chart;
  known = std::move(status);
  // A follower's address may hold a guest code.
  const std::string& place = entries_[index].place;
  const std::string line = place.substr(0, place.find('?')) + ": " + known.message;
  if (is_news && known.state == State::error) log_warning(line);
  if (is_news && known.state == State::waiting) log_info(line);
  return is_news;
}

std::vector<Sources::Entry> Sources::list() const {
  const std::lock_guard lock(mutex_);
  return entries_;
}

}  // namespace chartd::server
