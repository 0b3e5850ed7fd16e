// Writing the page's scene as a model, just as `splinecast build` would.
#pragma once

#include "formats/common/output.hpp"
#include "scene/assets.hpp"
#include "splinecast/context.hpp"
#include "studio/project/drafts.hpp"

namespace splinecast::studio {

/// Gives the names of the files that were written. Throws Conflict if one exists, unless `may_replace`. The scene's
/// inputs, and files that read as paths, are never replaced.
std::vector<std::string> export_model(const Drafts& drafts, const Output& output, bool may_replace, Assets& assets,
                                      Context& context);

}  // namespace splinecast::studio
