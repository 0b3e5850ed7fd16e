// The program's standard streams.
#pragma once

namespace splinecast {

/// A stream that the caller has closed would give its number to the next file that is opened, and its text with it.
/// Each is taken by a descriptor that is open the wrong way, so that using it still fails.
void hold_closed_streams();

[[nodiscard]] bool output_is_terminal();

/// Whether standard error is a terminal that can draw a line again.
[[nodiscard]] bool errors_can_redraw();

}  // namespace splinecast
