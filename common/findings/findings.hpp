#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "common/base/language.hpp"
#include "common/findings/rule.hpp"

namespace chartd {

/// Where a finding is. What does not apply is empty.
struct Place {
  std::string file;
  std::string pointer;              ///< a JSON pointer into the file
  std::optional<std::size_t> line;  ///< the judge line
  std::optional<std::size_t> layer;
  std::optional<double> beat;
  std::optional<double> seconds;           ///< chart time
  std::optional<std::size_t> text_line;    ///< from 1
  std::optional<std::size_t> text_column;  ///< from 1, in characters
};

/// Whether a player refuses the package, or crashes on it, because of a finding.
enum class Breaks : bool { nothing, phira };

constexpr Breaks breaks_phira_if(bool breaks) { return breaks ? Breaks::phira : Breaks::nothing; }

struct Detail {
  Text message;
  Place place;
  Text fix;  ///< empty for the rule's usual advice
};

struct Finding : Detail {
  Rule rule{};
  Breaks breaks = Breaks::nothing;
};

/// Counts every finding, and keeps the first few of each rule.
class Findings {
 public:
  static constexpr std::size_t kDefaultListed = 20;

  explicit Findings(std::size_t max_listed = kDefaultListed);

  void add(Rule rule, Breaks breaks, Detail detail);
  void add(Rule rule, Detail detail) { add(rule, Breaks::nothing, std::move(detail)); }

  /// For findings that come by the thousand: `describe` is called only for those that are kept.
  template <typename Describe>
  void add_lazily(Rule rule, Breaks breaks, const Describe& describe) {
    if (count(rule, breaks) < max_listed_) return add(rule, breaks, describe());
    ++counter(rule, breaks);
  }
  template <typename Describe>
  void add_lazily(Rule rule, const Describe& describe) {
    add_lazily(rule, Breaks::nothing, describe);
  }

  std::size_t count(Rule rule, Breaks breaks) const;
  std::size_t count(Rule rule) const;

  /// In the order found. Of each rule, it keeps up to max_listed() that break Phira and as many
  /// that do not, so that harmless ones never crowd out the others.
  const std::vector<Finding>& kept() const { return kept_; }
  std::size_t max_listed() const { return max_listed_; }

  /// For a reader, which learns a finding's beat and seconds only after it has made it.
  Place& place_of(std::size_t index) { return kept_[index].place; }

  Severity severity(Rule rule) const { return severities_[static_cast<std::size_t>(rule)]; }
  void set_severity(Rule rule, Severity severity);

  /// Whether a rule fired that is an error under any settings.
  bool has_fatal_error() const;

 private:
  std::size_t& counter(Rule rule, Breaks breaks);

  std::size_t max_listed_;
  std::vector<Finding> kept_;
  std::array<std::array<std::size_t, 2>, kRuleCount> counts_{};
  std::array<Severity, kRuleCount> severities_{};
};

}  // namespace chartd
