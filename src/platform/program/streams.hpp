// The program's standard streams.
#pragma once

namespace splinecast {

/// Reserves the descriptor of each standard stream that the caller has closed, which would otherwise go to the next
/// file that is opened, and the stream's text with it. Each is opened in the wrong direction, so that using it still
/// fails.
void hold_closed_streams();

[[nodiscard]] bool output_is_terminal();

/// Whether standard error is a terminal that can draw a line again.
[[nodiscard]] bool errors_can_redraw();

}  // namespace splinecast
