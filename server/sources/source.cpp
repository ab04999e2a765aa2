#include "server/sources/source.hpp"

#include "common/os/path.hpp"
#include "common/protocol/message_json.hpp"

namespace chartd::server {
namespace {

/// A folder may be given by a relative path in one run, and by a full one in the next.
std::string key_of(const Source& source) {
  if (source.kind == FeedKind::follow) return sha256_hex(source.place);
  const std::filesystem::path folder = std::filesystem::absolute(os::path_from_utf8(source.place));
  return sha256_hex(os::to_generic_utf8((folder / "").lexically_normal()));
}

}  // namespace

Json to_json(const Source& source) {
  return {{"kind", to_string(source.kind)}, {"source", source.place}};
}

Source read_source(const Fields& fields) {
  return {.kind = read_enum<FeedKind>(fields, "kind", kFeedKindNames),
          .place = fields.text("source")};
}

std::optional<Delivery> SourceContext::last_delivery() const {
  if (is_just_added) return std::nullopt;
  return library.store().read(
      [this](Database& db) { return catalogue::last_delivery(db, key_of(source)); });
}

Arrival SourceContext::arrival(std::string state) const {
  return {.source = std::string(to_string(source.kind)),
          .delivery = Delivery{.source = key_of(source), .state = std::move(state)}};
}

bool SourceContext::take_for_delivered(const std::string& chart, std::string state) const {
  if (is_just_added || !library.current() || !library.find(chart)) return false;
  const Delivery delivery{.source = key_of(source), .chart = chart, .state = std::move(state)};
  library.store().write([&](Database& db) { catalogue::set_last_delivery(db, delivery); });
  return true;
}

std::optional<std::string> SourceContext::show_verdict(const Outcome<Verdict>& verdict) const {
  if (!verdict) throw UserError(verdict.error().message);
  if (!verdict->added) {
    show_refusal(verdict->report);
    return std::nullopt;
  }
  const StoredChart& chart = verdict->added->chart;
  set_status({.state = SourceStatus::State::ok,
              .message = say("Revision {} is published.", "已发布第 {} 版。", chart.revision),
              .chart = chart.id});
  return chart.id;
}

void SourceContext::show_refusal(const Report& report) const {
  set_status({.state = SourceStatus::State::error,
              .message = say("Not published; the last good revision stays. {}",
                             "未发布，仍保留上一个正常的版本。{}", first_error_of(report)),
              .report = report});
}

}  // namespace chartd::server
