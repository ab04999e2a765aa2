#pragma once

#include <optional>
#include <string>

#include "common/base/encoding.hpp"
#include "common/findings/findings.hpp"

namespace chartd {

/// The text-encoding finding of a file whose characters were guessed or lost. Empty for any other.
std::optional<Detail> encoding_hint(const DecodedText& decoded, const std::string& file);

}  // namespace chartd
