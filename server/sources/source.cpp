#include "server/sources/source.hpp"

#include "common/protocol/message_json.hpp"

namespace chartd::server {

Json to_json(const Source& source) {
  return {{"kind", to_string(source.kind)}, {"source", source.place}};
}

Source read_source(const Fields& fields) {
  return {.kind = read_enum<FeedKind>(fields, "kind", kFeedKindNames),
          .place = fields.text("source")};
}

void SourceContext::publish(HashedFile package) const {
  const Outcome<Verdict> verdict =
      publisher.publish(std::move(package), {.cancellation = {.stop = stop}},
                        {.source = std::string(to_string(source.kind))});
  if (!verdict) throw UserError(verdict.error().message);
  if (!verdict->added) return show_refusal(verdict->report);
  const StoredChart& chart = verdict->added->chart;
  set_status({.state = SourceStatus::State::ok,
              .message = say("Revision {} is published.", "已发布第 {} 版。", chart.revision),
              .chart = chart.id});
}

void SourceContext::show_refusal(const Report& report) const {
  set_status({.state = SourceStatus::State::error,
              .message = say("Not published; the last good revision stays. {}",
                             "未发布，仍保留上一个正常的版本。{}", first_error_of(report)),
              .report = report});
}

}  // namespace chartd::server
