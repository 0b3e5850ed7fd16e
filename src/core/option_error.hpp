// A fault in what was asked for, as against one in a file.
#pragma once

#include "splinecast/diagnostics.hpp"

namespace splinecast {

/// Thrown when the options are wrong in themselves, or hold a name that nothing has.
class OptionError : public Error {
public:
    using Error::Error;
};

}  // namespace splinecast
