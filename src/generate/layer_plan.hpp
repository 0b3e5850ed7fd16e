// What stands behind a Layer: everything that a writer needs, with no vertex made yet.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "mesh/block_source.hpp"
#include "mesh/instances.hpp"
#include "path/spline.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

struct LayerPlan {
    std::string name;

    /// Floats are stored relative to this, so that a layer far from the world's origin keeps its precision.
    Vec3 origin{};

    std::vector<std::shared_ptr<const BlockSource>> bent;  // Their vertices are relative to `origin`.
    std::vector<InstanceSet> rigid;
    Instancing instancing = Instancing::nodes;

    double length = 0;
    std::size_t pieces = 0;
    double stretch = 1;
};

/// A plan with its name, origin and length, and nothing in it.
[[nodiscard]] LayerPlan start_layer(const std::vector<Path>& paths, const LayoutOptions& options,
                                    const std::string& default_name);

/// Records that the pieces between two distances are `stretch` times their true length, and warns if that is much.
void note_stretch(LayerPlan& layer, double stretch, double from, double to, Diagnostics& diagnostics);

}  // namespace splinecast
