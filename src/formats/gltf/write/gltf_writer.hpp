// glTF and GLB. The nodes come first in the JSON and the rest is written last, when the bounds are known.
#pragma once

#include "formats/common/output.hpp"
#include "model/model.hpp"

namespace splinecast {

void write_gltf(const Model& model, const Output& output, Sink& sink);

}  // namespace splinecast
