#pragma once

#include <functional>
#include <string>

#include "server/api/api.hpp"

namespace chartd::server {

/// Thrown in the work of write_records(), it undoes that and becomes the answer.
struct Rollback : std::exception {
  explicit Rollback(Failure why) : reason(std::move(why)) {}
  Failure reason;
};

/// One write of a chart's playtest records, within max_playtest_records and the quota. `work` may
/// run twice.
Outcome<> write_records(Api& api, const std::string& id,
                        const std::function<void(Database&)>& work);

/// The same. `add` returns the answer, which is sent once its records are on the disk.
Response store_records(Api& api, const std::string& id, const std::function<Json(Database&)>& add);

}  // namespace chartd::server
