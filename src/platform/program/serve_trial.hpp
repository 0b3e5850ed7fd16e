// The child's side of platform/trial/trial.hpp.
#pragma once

#include <functional>
#include <string>

namespace splinecast {

/// Reads standard input, and gives it to `work` under limits on time and memory that grow with the input's size. The
/// trial passes if `work` returns true.
void serve_trial(const std::function<bool(std::string)>& work);

}  // namespace splinecast
