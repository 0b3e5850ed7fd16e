#include "splinecast/path.hpp"

#include <utility>

#include "path/point_checks.hpp"
#include "path/spline.hpp"

namespace splinecast {

Path::Path(PathDescription description, const PathOptions& options) {
    check_points(description);
    description.interpolation = options.interpolation.value_or(description.interpolation);
    const FrameMode mode = options.frame.value_or(description.frame);
    const std::string file = description.file;
    spline_ = std::make_shared<Spline>(resolve_knots(std::move(description), options.closed), mode, options, file);
}

double Path::length() const {
    return spline_->length();
}

bool Path::closed() const {
    return spline_->closed();
}

const std::vector<double>& Path::corners() const {
    return spline_->corners();
}

Frame Path::frame_at(double distance) const {
    const Station station = spline_->at(distance);
    return {station.position, station.left, station.up, station.forward, glm::length(station.curvature)};
}

}  // namespace splinecast
