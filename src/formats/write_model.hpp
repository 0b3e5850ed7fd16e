// Chooses the writer for a model's output.
#pragma once

#include "formats/common/output.hpp"
#include "model/model.hpp"
#include "splinecast/context.hpp"

namespace splinecast {

/// Throws if the format cannot hold the model.
void check_output(const Model& model, const Output& output);

/// Checks the output, and adds its files to the sink. They take effect when the caller commits the sink, which the
/// model must outlive. If it throws, the sink is left empty, so that no half-written file can be committed.
void write(const Model& model, const Output& output, Sink& sink, Context& context);

}  // namespace splinecast
