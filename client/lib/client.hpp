#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "client/lib/endpoint.hpp"
#include "common/floor/floor_table.hpp"
#include "common/protocol/messages.hpp"

namespace chartd::client {

/// Names and values of a query, not yet escaped.
using Query = std::vector<std::pair<std::string, std::string>>;
/// `total` is 0 where it is not known.
using Progress = std::function<void(std::uint64_t done, std::uint64_t total)>;

struct UploadResult {
  bool ok = false;      ///< the package is now the current chart
  bool is_new = false;  ///< the server did not have these bytes
  std::string id;
  std::string report;  ///< JSON
};

struct ChartEntry {
  std::string id;
  std::string name;
  std::string level;
  std::string charter;
  std::string series;
  std::int64_t revision = 0;
  std::int64_t size = 0;
  std::string uploaded_at;    ///< ISO 8601, in UTC
  double offset_seconds = 0;  ///< chart time is the song position less this
  std::string json;           ///< all that the server says of it
};

struct ChartList {
  std::vector<ChartEntry> charts;  ///< newest first
  std::string current;             ///< empty if there is none
};

/// Blocking calls to a chartd, each on a connection of its own, so any thread may make them.
/// They throw Error, or std::system_error for a local file. An id may be "current".
class Client {
 public:
  explicit Client(Endpoint endpoint) : endpoint_(std::move(endpoint)) {}

  /// A package with errors does not throw: the result is not `ok`, and has the report.
  UploadResult upload(const std::filesystem::path& package, const Query& options = {},
                      const Progress& progress = {}) const;

  /// Replaces `to` only once the bytes are complete and match their hash. Returns their id.
  std::string download(const std::string& id, const std::filesystem::path& to,
                       const Progress& progress = {}) const;

  /// The whole library, however many pages it takes.
  ChartList charts() const;
  ChartEntry chart(const std::string& id) const;
  FloorTable floor_table(const std::string& id, SpeedModelChoice model = {}) const;
  void make_current(const std::string& id) const;
  void remove(const std::string& id) const;

  /// Returns the timeline with the command in it.
  Timeline control(const std::string& room, const RoomControl& control) const;

  /// Any other route. Returns the body of a reply that is no error.
  std::string request(const std::string& method, const std::string& path, const Query& query = {},
                      const std::string& json_body = {}) const;

 private:
  Endpoint endpoint_;
};

}  // namespace chartd::client
