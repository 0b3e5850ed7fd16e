// Tries out, in a child process, work that may crash, hang or take all the memory.
#pragma once

#include <cstddef>
#include <functional>

namespace splinecast {

/// False if the work did not return true within the time and memory that an input of so many bytes is worth. Where no
/// process can be made it is true, untried.
[[nodiscard]] bool survives_trial(std::size_t input_bytes, const std::function<bool()>& work);

}  // namespace splinecast
