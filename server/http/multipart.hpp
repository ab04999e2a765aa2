#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/protocol/errors.hpp"

namespace chartd::server {

/// Takes the file out of a multipart/form-data body that arrives in chunks of any size. The file
/// is the part with a file name; in a form without one, it is the first part.
class MultipartReader {
 public:
  struct Sink {
    /// A part begins that replaces whatever was written before.
    std::function<void(const std::string& file_name)> begin;
    std::function<void(std::string_view bytes)> write;
  };

  MultipartReader(std::string_view boundary, Sink sink);

  Outcome<> feed(std::string_view chunk);
  /// Refuses a body that was cut short, or had no part.
  Outcome<> finish() const;

 private:
  enum class State { content, after_boundary, headers, done };

  /// Each returns whether it has changed the state; otherwise it needs more bytes.
  Outcome<bool> read_in_state();
  Outcome<bool> read_content();
  Outcome<bool> read_after_boundary();
  Outcome<bool> read_headers();

  std::string delimiter_;
  Sink sink_;
  std::string pending_ = "\r\n";  ///< so that a boundary at the very start looks like any other
  State state_ = State::content;
  bool is_writing_ = false;
  bool has_part_ = false;
  bool has_file_ = false;
};

}  // namespace chartd::server
