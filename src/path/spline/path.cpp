// The public Path: a handle to a Spline that is built from a description and its options.
#include "splinecast/path.hpp"

#include <utility>

#include "path/spline/shaping.hpp"
#include "path/spline/spline.hpp"

namespace splinecast {

Path::Path(PathDescription description, const PathOptions& options) {
    description = with_options(std::move(description), options);
    const FrameMode mode = description.frame;
    const std::string file = description.file;
    const std::string name = description.name;
    PathPart whole{.level = MapLevel::of(description)};
    if (!description.properties.empty()) {
        whole.properties = std::make_shared<const Properties>(std::move(description.properties));
    }
    spline_ = std::make_shared<Spline>(shaped_knots(std::move(description), options), mode, options, file, name,
                                       std::vector{whole});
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
