#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>

#include "common/derive/player/column.hpp"
#include "common/package/extra/extra.hpp"

namespace chartd {

/// A chart's effects and videos, as one column of the player's table that has its own curves.
/// client/web/src/table/read_extra.ts reads it. `file_name` is as in Staging.
///
/// Empty if it would take over `max_pieces` cubics, or once `stop` is requested.
std::optional<Column> build_extra_column(
    const Extra& extra, const std::function<std::string(const std::string&)>& file_name,
    std::size_t max_pieces, const std::stop_token& stop);

}  // namespace chartd
