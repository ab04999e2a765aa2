#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>

namespace chartd::server {

/// Counters for /metrics. Safe on any thread.
class Metrics {
 public:
  /// `route` is a pattern, and must outlive this object. A path would let clients add series.
  void count_request(std::string_view route, int status);
  void count_validation(double seconds, bool passed);

  std::atomic<std::uint64_t> received_bytes = 0;
  std::atomic<std::uint64_t> sent_bytes = 0;
  /// Shared with the connections, the last of which may outlive this object.
  const std::shared_ptr<std::atomic<int>> connections = std::make_shared<std::atomic<int>>();

  /// In Prometheus's text format.
  std::string text() const;

 private:
  static constexpr std::array kBucketSeconds{0.01, 0.025, 0.05, 0.1,  0.25,
                                             0.5,  1.0,   2.5,  10.0, 60.0};

  mutable std::mutex mutex_;
  std::map<std::pair<std::string_view, int>, std::uint64_t> requests_;
  std::array<std::uint64_t, kBucketSeconds.size()> validations_within_{};
  std::uint64_t validations_ = 0;
  std::uint64_t failed_validations_ = 0;
  double validation_seconds_ = 0;
};

/// The HELP and TYPE lines that come before a metric's samples.
std::string metric_heading(std::string_view name, std::string_view type, std::string_view help);
/// A metric with one sample and no labels.
std::string single_metric(std::string_view name, std::string_view type, std::string_view help,
                          double value);

}  // namespace chartd::server
