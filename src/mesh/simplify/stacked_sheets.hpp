// A road's markings lie a few millimetres over it, and simplifying either could swap the two.
#pragma once

#include "mesh/simplify/original.hpp"

namespace splinecast {

/// Where one upward face lies within `reach` over another, narrows their leeways so that neither can pass the other.
void keep_sheets_apart(Original& mesh, double reach);

}  // namespace splinecast
