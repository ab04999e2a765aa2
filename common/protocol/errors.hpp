#pragma once

#include <tl/expected.hpp>

#include <span>
#include <string_view>
#include <utility>

#include "common/base/json_fields.hpp"
#include "common/base/language.hpp"
#include "common/protocol/api_error.hpp"

// Why the server refuses something. Its layers pass a Failure around. Only at the edge, in an HTTP
// reply or a WebSocket message, does that become an ApiError with a status and one language.

namespace chartd {

/// Each has a row in errors.cpp and in docs/http.md.
enum class ErrorCode {
  bad_request,
  bad_parameter,
  bad_multipart,
  request_cut_short,
  bad_control,
  bad_room_name,
  room_permanent,
  note_not_found,
  websocket_required,
  bad_source,
  bad_message,
  not_a_member,

  token_required,
  token_wrong,
  code_required,

  foreign_origin,
  host_not_allowed,
  room_locked,
  host_only,
  local_host_only,

  not_found,
  no_current_chart,
  chart_not_found,
  file_not_found,
  package_missing,
  room_not_found,
  source_not_found,

  method_not_allowed,
  request_timeout,
  source_in_settings,
  cannot_tune,
  precondition_failed,
  body_too_large,
  bad_range,
  package_unreadable,
  sound_undecodable,
  chart_past_limit,

  too_many_requests,
  too_many_connections,
  too_many_uploads,
  too_many_commands,
  too_many_messages,
  too_many_rooms,
  room_full,
  header_too_large,

  internal_error,
  queue_full,
  server_full,
  server_busy,
  server_stopping,
  disk_full,
  quota_exceeded,
};

struct Failure {
  ErrorCode code = ErrorCode::internal_error;
  Text message;  ///< says what to do
};

template <typename Value = void>
using Outcome = tl::expected<Value, Failure>;

inline tl::unexpected<Failure> fail(ErrorCode code, Text message) {
  return tl::unexpected(Failure{.code = code, .message = std::move(message)});
}

/// How clients see an ErrorCode. Two codes may share a name, but then differ in status.
struct PublicError {
  ErrorCode code;
  int status;
  std::string_view name;
};

/// In the order of ErrorCode.
std::span<const PublicError> public_errors();

ApiError to_api_error(const Failure& failure, Language language);

/// decode_fields(), with a fault as a Failure of the given code.
template <typename Read>
auto decode_or_fail(ErrorCode code, std::string_view json, Read read) {
  return decode_fields(json, read).map_error([code](Text fault) {
    return Failure{.code = code, .message = std::move(fault)};
  });
}

}  // namespace chartd
