// DXF's curves as cubic spans, in the coordinates of the drawing or block that holds them: Z up, and in its units.
#pragma once

#include <glm/mat4x4.hpp>

#include "formats/dxf/dxf_records.hpp"
#include "path/curve/cubic.hpp"

namespace splinecast {

/// The transform from an entity's object coordinate system, in which flat entities are drawn, to the drawing's.
[[nodiscard]] glm::dmat4 object_to_world(const DxfRecord& entity);

/// A polyline's vertex. The bulge is the tangent of a quarter of the turn to the next, positive anticlockwise.
struct DxfVertex {
    Vec3 position{};
    double bulge = 0;
};

/// The spans of a POLYLINE with these vertices, or of any other curve, which holds its own. A straight span has no
/// handles. Nothing if the entity is not a curve that is read.
[[nodiscard]] std::optional<std::vector<Cubic>> entity_spans(const DxfRecord& entity, std::vector<DxfVertex> vertices);

[[nodiscard]] Cubic transformed_span(const Cubic& span, const glm::dmat4& matrix);

}  // namespace splinecast
