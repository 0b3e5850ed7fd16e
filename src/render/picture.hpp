// A picture of a model, by ray casts.
#pragma once

#include "model/model.hpp"
#include "render/look.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

/// Throws if the picture or the model is past a limit, or the view is not on the path.
void check_picture(const Model& model, const PictureOptions& options);

/// The picture's pixels as red, green and blue in sRGB, row by row from the top. The model must have at least one
/// triangle.
[[nodiscard]] std::vector<unsigned char> draw_picture(const Model& model, const Looks& looks,
                                                      const PictureOptions& options,
                                                      const std::vector<Warning>& warnings);

}  // namespace splinecast
