// A job whose inputs are read and checked, and which has written nothing yet.
#pragma once

#include <functional>

#include "options/command.hpp"
#include "options/settings.hpp"
#include "platform/file_sink.hpp"
#include "scene/sources.hpp"
#include "splinecast/context.hpp"

namespace splinecast {

struct ReadyJob {
    std::vector<Output> outputs;
    std::function<void(const Output&, FileSink&)> write;
    std::string contents;  // For the summary. Empty: no summary.
    std::vector<Layer> layers;
    bool may_replace_inputs = false;
    std::string failure;  // If it is not empty, the job ends as one that `--strict` refuses does.
};

/// The context must outlive the result.
[[nodiscard]] ReadyJob ready_model(Command command, const Settings& settings, Assets& assets, Context& context);
[[nodiscard]] ReadyJob ready_samples(Settings settings, Sources& sources, Diagnostics& diagnostics);
[[nodiscard]] ReadyJob ready_check(const Settings& settings, Sources& sources, Diagnostics& diagnostics);
[[nodiscard]] ReadyJob ready_info(const Settings& settings, Sources& sources, Diagnostics& diagnostics);
[[nodiscard]] ReadyJob ready_edit(const Settings& settings, Sources& sources, Diagnostics& diagnostics);

}  // namespace splinecast
