#pragma once

#include <exception>
#include <stdexcept>
#include <string_view>
#include <system_error>
#include <utility>

#include "common/base/language.hpp"

namespace chartd {

/// A failure that is explained to the user, in both languages. what() is the English text.
class UserError : public std::runtime_error {
 public:
  explicit UserError(Text message)
      : std::runtime_error(message.english), message_(std::move(message)) {}

  const Text& message() const { return message_; }

 private:
  Text message_;
};

/// Any exception, for the user. A UserError and the usual failures of files have both languages.
/// The rest have only what().
Text describe(const std::exception& failure);

/// Why a call to the system failed, such as "No such file or directory".
Text describe(std::error_code code);

/// For a path of which os::is_too_long() is true.
Text path_too_long(std::string_view path);

}  // namespace chartd
