#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "common/base/byte_stream.hpp"

namespace chartd {

std::string gzip(std::string_view bytes);

/// Deflates with no header, as a zip has it, and passes the result to `sink` in pieces.
void deflate_raw(const ByteSource& source, const std::function<void(std::string_view)>& sink);

}  // namespace chartd
