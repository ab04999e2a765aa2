#include "common/findings/refusal.hpp"

namespace chartd {

Refusal past_limit(const Text& excess, std::string_view setting, std::int64_t limit, Place place) {
  return {Rule::limit_exceeded,
          {.message = say("{}: the limit {} is {}.", "{}：限制 {} 为 {}。", excess, setting, limit),
           .place = std::move(place),
           .fix = say("Make it smaller, or raise the setting {}.", "请缩小文件，或调高设置项 {}。",
                      setting)}};
}

Detail timeout_detail() {
  return {.message = {"The check took longer than the limit validation_timeout_seconds allows.",
                      "检查耗时超过了限制 validation_timeout_seconds。"},
          .fix = {"Make the chart smaller, or raise the setting validation_timeout_seconds.",
                  "请缩小谱面，或调高设置项 validation_timeout_seconds。"}};
}

}  // namespace chartd
