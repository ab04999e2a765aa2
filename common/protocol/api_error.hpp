#pragma once

#include <tl/expected.hpp>

#include <string>

namespace chartd {

/// A refusal, as HTTP and the WebSocket carry it.
struct ApiError {
  int status = 400;
  std::string code;     ///< a stable kebab-case word, listed in docs/http.md
  std::string message;  ///< says what to do
};

template <typename Value = void>
using Result = tl::expected<Value, ApiError>;

inline tl::unexpected<ApiError> refuse(int status, std::string code, std::string message) {
  return tl::unexpected(ApiError{status, std::move(code), std::move(message)});
}

}  // namespace chartd
