#pragma once

#include "common/chart/chart.hpp"

// Where Phira loads an RPE line, but draws it otherwise than RPE does. The rules report these, and
// fix mends them.

namespace chartd {

/// Whether Phira shows the line's texture, where RPE shows its text.
bool texture_hides_text(const Line& line);

/// Whether Phira draws the line's texture 675 times too large on the axis of these scale events.
bool is_unscaled(const Line& line, const Events& scale);

/// Whether an empty `paintEvents` or `textEvents` makes Phira draw nothing for the line.
bool empty_paint_list_hides(const Line& line);
bool empty_text_list_hides(const Line& line);

/// Whether Phira takes a control of just these two nodes for RPE's default, though it is not.
bool is_dropped_control(const ControlNode& first, const ControlNode& second);

}  // namespace chartd
