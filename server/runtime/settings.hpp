#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/base/language.hpp"
#include "common/base/setting.hpp"
#include "common/check/options.hpp"
#include "server/runtime/room_limits.hpp"

namespace chartd::server {

inline constexpr int kDefaultPort = 8080;

/// Each member's name is its setting's key; settings_of() says what each means.
struct Settings {
  std::int64_t port = kDefaultPort;
  std::string bind;
  std::string data_dir;  ///< in UTF-8
  std::string lang;
  bool open = false;
  std::string public_url;
  bool mdns = true;
  bool demo = false;
  bool validate_only = false;

  std::vector<std::string> watch;
  std::vector<std::string> follow;
  std::int64_t keep_revisions = 30;

  std::string token;
  bool trust_loopback = true;
  bool open_uploads = false;
  std::string guest_code;
  std::vector<std::string> allowed_hosts;
  std::vector<std::string> trusted_proxies;
  std::vector<std::string> cors_origins;

  std::string log_format = "text";
  std::string log_level = "info";
  bool log_requests = true;

  std::int64_t workers = 0;
  std::int64_t max_queued_validations = 32;
  double validation_timeout_seconds = kDefaultValidationSeconds;
  std::int64_t max_storage_bytes = 0;
  std::int64_t max_cache_bytes = 4096 * kMiB;
  std::int64_t max_playtest_records = 2'000'000;
  std::int64_t max_replay_bytes = 256 * kMiB;

  std::int64_t max_connections = 4096;
  std::int64_t max_connections_per_address = 256;
  std::int64_t max_uploads_per_address = 8;
  std::int64_t max_requests_per_second = 200;
  double header_timeout_seconds = 10;
  double body_timeout_seconds = 30;
  double idle_timeout_seconds = 60;

  RoomLimits rooms;
  CheckSettings check;

  /// That of `lang`, else the system's.
  Language language() const;
};

/// The settings under one heading of --help.
struct SettingGroup {
  FixedText heading;
  std::vector<Setting> settings;
};

/// Every setting, bound to `settings`.
std::vector<SettingGroup> setting_groups(Settings& settings);

/// The same in one list, in the order of the settings file.
std::vector<Setting> settings_of(Settings& settings);

/// What is wrong with values that have the right type, if anything.
std::optional<SettingProblem> settings_problem(const Settings& settings);

}  // namespace chartd::server
