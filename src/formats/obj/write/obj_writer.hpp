// OBJ, in world coordinates, with every instance baked.
#pragma once

#include "formats/common/output.hpp"
#include "model/model.hpp"

namespace splinecast {

void write_obj(const Model& model, const Output& output, Sink& sink);

}  // namespace splinecast
