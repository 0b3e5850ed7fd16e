// The child's side of platform/trial/trial.hpp.
#pragma once

#include <functional>
#include <string>

#include "platform/trial/trial.hpp"

namespace splinecast {

/// Reads standard input, and gives it to `work` under limits on time and memory that grow with the input's size. The
/// parent gets what `work` returns.
void serve_trial(const std::function<TrialResult(std::string)>& work);

}  // namespace splinecast
