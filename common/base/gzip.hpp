#pragma once

#include <string>
#include <string_view>

namespace chartd {

std::string gzip(std::string_view bytes);

}  // namespace chartd
