// A DXF spline as cubic spans.
#pragma once

#include "formats/dxf/dxf_records.hpp"
#include "path/curve/cubic.hpp"

namespace splinecast {

/// A NURBS curve of any degree, or the cubic through its fit points if it has no controls. One that is a plain cubic is
/// exact, and any other is good to a hundred-millionth of its size. Throws if its knots do not suit its controls.
[[nodiscard]] std::vector<Cubic> spline_spans(const DxfRecord& spline);

}  // namespace splinecast
