#pragma once

#include <cstdint>
#include <exception>
#include <string_view>

#include "common/findings/findings.hpp"

namespace chartd {

/// An error after which reading cannot go on. inspect() turns it into a finding.
struct Refusal : std::exception {
  Refusal(Rule broken, Detail why) : rule(broken), detail(std::move(why)) {}
  const char* what() const noexcept override { return detail.message.english.c_str(); }

  Rule rule;
  Detail detail;
};

/// limit-exceeded. `excess` is a clause such as "The chart has too many notes".
Refusal past_limit(const Text& excess, std::string_view setting, std::int64_t limit,
                   Place place = {});

/// The limit-exceeded finding of a check that ran out of time.
Detail timeout_detail();

}  // namespace chartd
