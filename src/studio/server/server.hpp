// Serves the page and its calls over HTTP, on the loopback address only.
#pragma once

#include <functional>
#include <string>

#include "studio/server/api.hpp"

namespace splinecast::studio {

/// Serves until a signal ends the program. `port` may be 0, for any that is free. `on_ready` is given the page's
/// address once it can be opened. Throws if the port cannot be had.
void serve(Api& api, int port, const std::function<void(const std::string& address)>& on_ready);

}  // namespace splinecast::studio
