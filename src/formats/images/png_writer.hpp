// A picture of the model, with its textures decoded for the renderer.
#pragma once

#include "formats/common/output.hpp"
#include "model/model.hpp"

namespace splinecast {

void write_png(const Model& model, const Output& output, const std::vector<Warning>& warnings, Sink& sink);

}  // namespace splinecast
