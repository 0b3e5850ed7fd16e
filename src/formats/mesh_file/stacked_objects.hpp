// Game assets often hold several versions of one thing in one place, and say so only in their objects' names.
#pragma once

#include "formats/mesh_file/object_tree.hpp"

namespace splinecast {

/// Gives a `doubt` if several levels of detail of one thing are used, or a mesh and its colliders.
void warn_of_stacked_objects(const ObjectTree& objects, const std::string& file, Diagnostics& diagnostics);

}  // namespace splinecast
