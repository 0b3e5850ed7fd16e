// The child's side of platform/trial.hpp.
#pragma once

#include <functional>
#include <string>

namespace splinecast {

/// Reads standard input, and gives it to `work` within the time and memory that so many bytes are worth. The trial
/// passes if that returns true.
void serve_trial(const std::function<bool(std::string)>& work);

}  // namespace splinecast
