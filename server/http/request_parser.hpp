#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>

#include "common/protocol/api_error.hpp"
#include "server/http/request.hpp"

namespace chartd::server {

/// Reads one HTTP/1 request from bytes, with Beast's parser. It stops after the header, so that
/// the request can be refused before its body is sent.
class RequestParser {
 public:
  using BodySink = std::function<void(std::string_view)>;

  /// Fills in the request's method, target and headers.
  explicit RequestParser(Request& request);
  ~RequestParser();

  /// Returns how many bytes it has used; 0 if it needs more. Body bytes go to `sink`.
  Result<std::size_t> put(std::string_view bytes, const BodySink& sink = {});

  bool has_header() const;
  bool is_done() const;
  /// These need the header.
  bool keeps_alive() const;
  std::optional<std::uint64_t> content_length() const;

 private:
  class Parser;
  std::unique_ptr<Parser> parser_;
};

}  // namespace chartd::server
