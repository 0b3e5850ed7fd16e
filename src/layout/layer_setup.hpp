// What every generator does to begin a layer, and to record how its pieces fit.
#pragma once

#include "layout/subject.hpp"
#include "model/layer_plan.hpp"

namespace splinecast {

/// A plan with its name, and nothing in it. Throws if an engine option is out of range.
[[nodiscard]] LayerPlan empty_layer(const LayoutOptions& options, const std::string& default_name);

/// The same, with an origin that suits the paths.
[[nodiscard]] LayerPlan start_layer(const std::vector<Path>& paths, const LayoutOptions& options,
                                    const std::string& default_name);

/// Whether a layer in which no piece fits is simply empty, as it is if rules chose its runs. It is then marked and
/// noted.
bool left_empty_by_fit(const LayoutOptions& options, LayerPlan& layer, Diagnostics& diagnostics);

/// Simplifies the layer if its options ask, and makes it a handle.
[[nodiscard]] Layer finished(LayerPlan layer);

/// The meshes of a set of instances: one null entry if there are none.
[[nodiscard]] std::vector<std::shared_ptr<const MeshData>> mesh_list(const std::vector<Mesh>& meshes);

/// Records that the pieces on a stretch of the path are `stretch` times their true length, and warns if that is much.
void note_stretch(LayerPlan& layer, double stretch, const Subject& subject, const Interval& place,
                  Diagnostics& diagnostics);

}  // namespace splinecast
