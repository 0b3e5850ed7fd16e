// Rigid pieces as a list of transforms, in JSON or CSV. Each applies to the mesh as it is in its file.
#pragma once

#include "formats/common/output.hpp"
#include "model/model.hpp"

namespace splinecast {

void write_transforms(const Model& model, const Output& output, Sink& sink);

}  // namespace splinecast
