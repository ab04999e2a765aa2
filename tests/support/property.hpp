#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace chartd::test {

/// Runs a RapidCheck property with a fixed seed, so that a failure always comes back.
template <typename Property>
void check_property(int cases, Property&& property) {
  rc::detail::TestParams params;
  params.seed = 20261225;
  params.maxSuccess = cases;
  const auto result = rc::detail::checkTestable(std::forward<Property>(property),
                                                rc::detail::TestMetadata{}, params);
  if (result.template is<rc::detail::SuccessResult>()) return;
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  ADD_FAILURE() << message.str();
}

/// Inside a property: a whole number from `low` to `high`, both included.
inline int any_int(int low, int high) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

/// Inside a property: a number from `low` to `high`.
inline double any_real(double low, double high) {
  constexpr int kSteps = 1'000'000;
  return low + (high - low) * any_int(0, kSteps) / kSteps;
}

}  // namespace chartd::test
