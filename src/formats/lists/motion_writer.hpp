// A motion as CSV.
#pragma once

#include "formats/common/output.hpp"
#include "model/model.hpp"

namespace splinecast {

void write_motion(const Motion& motion, const Output& output, Sink& sink);

}  // namespace splinecast
