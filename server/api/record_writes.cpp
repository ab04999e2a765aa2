#include "server/api/record_writes.hpp"

#include "server/playtest/records.hpp"

namespace chartd::server {

Outcome<> write_records(Api& api, const std::string& id,
                        const std::function<void(Database&)>& work) try {
  return api.library->add_records([&](Database& db) {
    if (!catalogue::find(db, id)) throw Rollback(removed_meanwhile_failure());
    const std::int64_t before = playtest::count(db, id);
    work(db);
    if (playtest::count(db, id) > std::max(before, api.settings.max_playtest_records)) {
      throw Rollback(
          {.code = ErrorCode::quota_exceeded,
           .message = {
               "This chart has too many playtest records (the setting max_playtest_records).",
               "此谱面的试玩记录过多（设置项 max_playtest_records）。"}});
    }
  });
} catch (const Rollback& rollback) {
  return tl::unexpected(rollback.reason);
}

Response store_records(Api& api, const std::string& id, const std::function<Json(Database&)>& add) {
  Json answer;
  const Outcome<> stored = write_records(api, id, [&](Database& db) { answer = add(db); });
  return stored ? json_response(dump(answer)) : error_response(stored.error());
}

}  // namespace chartd::server
