#include "server/runtime/metrics.hpp"

#include <fmt/core.h>

namespace chartd::server {

std::string metric_heading(std::string_view name, std::string_view type, std::string_view help) {
  return fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help, type);
}

std::string single_metric(std::string_view name, std::string_view type, std::string_view help,
                          double value) {
  return metric_heading(name, type, help) + fmt::format("{} {}\n", name, value);
}

void Metrics::count_request(std::string_view route, int status) {
  const std::lock_guard lock(mutex_);
  ++requests_[{route, status}];
}

void Metrics::count_validation(double seconds, bool passed) {
  const std::lock_guard lock(mutex_);
  for (std::size_t i = 0; i < kBucketSeconds.size(); ++i) {
    if (seconds <= kBucketSeconds[i]) ++validations_within_[i];
  }
  ++validations_;
  if (!passed) ++failed_validations_;
  validation_seconds_ += seconds;
}

std::string Metrics::text() const {
  const std::lock_guard lock(mutex_);
  std::string text = metric_heading("chartd_http_requests_total", "counter", "Requests answered.");
  for (const auto& [key, count] : requests_) {
    text += fmt::format("chartd_http_requests_total{{route=\"{}\",status=\"{}\"}} {}\n", key.first,
                        key.second, count);
  }
  text += single_metric("chartd_http_received_bytes_total", "counter", "Bytes of requests.",
                        static_cast<double>(received_bytes));
  text += single_metric("chartd_http_sent_bytes_total", "counter", "Bytes of replies.",
                        static_cast<double>(sent_bytes));
  text += single_metric("chartd_connections", "gauge", "Open connections and WebSockets.",
                        *connections);
  text += metric_heading("chartd_validation_seconds", "histogram", "Time to validate a package.");
  for (std::size_t i = 0; i < kBucketSeconds.size(); ++i) {
    text += fmt::format("chartd_validation_seconds_bucket{{le=\"{}\"}} {}\n", kBucketSeconds[i],
                        validations_within_[i]);
  }
  text += fmt::format(
      "chartd_validation_seconds_bucket{{le=\"+Inf\"}} {0}\nchartd_validation_seconds_sum {1}\n"
      "chartd_validation_seconds_count {0}\n",
      validations_, validation_seconds_);
  return text + single_metric("chartd_validation_failures_total", "counter",
                              "Validations that found errors.",
                              static_cast<double>(failed_validations_));
}

}  // namespace chartd::server
