#include "common/protocol/errors.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace chartd {
namespace {

constexpr auto kPublicErrors = [] {
  using enum ErrorCode;
  return std::to_array<PublicError>({
      {.code = bad_request, .status = 400, .name = "bad-request"},
      {.code = bad_parameter, .status = 400, .name = "bad-parameter"},
      {.code = bad_multipart, .status = 400, .name = "bad-multipart"},
      {.code = request_cut_short, .status = 400, .name = "request-cut-short"},
      {.code = bad_control, .status = 400, .name = "bad-control"},
      {.code = bad_room_name, .status = 400, .name = "bad-room-name"},
      {.code = room_permanent, .status = 400, .name = "room-permanent"},
      {.code = note_not_found, .status = 400, .name = "note-not-found"},
      {.code = websocket_required, .status = 400, .name = "websocket-required"},
      {.code = bad_source, .status = 400, .name = "bad-source"},
      {.code = bad_message, .status = 400, .name = "bad-message"},
      {.code = not_a_member, .status = 400, .name = "not-a-member"},
      {.code = token_required, .status = 401, .name = "token-required"},
      {.code = token_wrong, .status = 401, .name = "token-wrong"},
      {.code = code_required, .status = 401, .name = "code-required"},
      {.code = foreign_origin, .status = 403, .name = "foreign-origin"},
      {.code = host_not_allowed, .status = 403, .name = "host-not-allowed"},
      {.code = room_locked, .status = 403, .name = "room-locked"},
      {.code = host_only, .status = 403, .name = "host-only"},
      {.code = local_host_only, .status = 403, .name = "local-host-only"},
      {.code = not_found, .status = 404, .name = "not-found"},
      {.code = no_current_chart, .status = 404, .name = "no-current-chart"},
      {.code = chart_not_found, .status = 404, .name = "chart-not-found"},
      {.code = file_not_found, .status = 404, .name = "file-not-found"},
      {.code = package_missing, .status = 404, .name = "package-missing"},
      {.code = room_not_found, .status = 404, .name = "room-not-found"},
      {.code = source_not_found, .status = 404, .name = "source-not-found"},
      {.code = method_not_allowed, .status = 405, .name = "method-not-allowed"},
      {.code = request_timeout, .status = 408, .name = "request-timeout"},
      {.code = source_in_settings, .status = 409, .name = "source-in-settings"},
      {.code = cannot_tune, .status = 409, .name = "cannot-tune"},
      {.code = precondition_failed, .status = 412, .name = "precondition-failed"},
      {.code = body_too_large, .status = 413, .name = "limit-exceeded"},
      {.code = bad_range, .status = 416, .name = "bad-range"},
      {.code = package_unreadable, .status = 422, .name = "package-unreadable"},
      {.code = sound_undecodable, .status = 422, .name = "sound-undecodable"},
      {.code = chart_past_limit, .status = 422, .name = "limit-exceeded"},
      {.code = too_many_requests, .status = 429, .name = "too-many-requests"},
      {.code = too_many_connections, .status = 429, .name = "too-many-connections"},
      {.code = too_many_uploads, .status = 429, .name = "too-many-uploads"},
      {.code = too_many_commands, .status = 429, .name = "too-many-commands"},
      {.code = too_many_messages, .status = 429, .name = "too-many-messages"},
      {.code = too_many_rooms, .status = 429, .name = "too-many-rooms"},
      {.code = room_full, .status = 429, .name = "room-full"},
      {.code = header_too_large, .status = 431, .name = "header-too-large"},
      {.code = internal_error, .status = 500, .name = "internal-error"},
      {.code = queue_full, .status = 503, .name = "queue-full"},
      {.code = server_full, .status = 503, .name = "too-many-connections"},
      {.code = server_busy, .status = 503, .name = "server-busy"},
      {.code = server_stopping, .status = 503, .name = "server-stopping"},
      {.code = disk_full, .status = 507, .name = "disk-full"},
      {.code = quota_exceeded, .status = 507, .name = "quota-exceeded"},
  });
}();

constexpr std::size_t index_of(ErrorCode code) { return static_cast<std::size_t>(code); }

static_assert(kPublicErrors.size() == index_of(ErrorCode::quota_exceeded) + 1 &&
                  std::ranges::is_sorted(kPublicErrors, {}, &PublicError::code),
              "each ErrorCode needs one row, in the enum's order");

}  // namespace

std::span<const PublicError> public_errors() { return kPublicErrors; }

ApiError to_api_error(const Failure& failure, Language language) {
  const PublicError& error = kPublicErrors.at(index_of(failure.code));
  return {.status = error.status,
          .code = std::string(error.name),
          .message = failure.message.in(language)};
}

}  // namespace chartd
