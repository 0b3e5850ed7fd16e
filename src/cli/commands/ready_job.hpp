// A job whose inputs are read and checked, and which has written nothing yet.
#pragma once

#include <functional>

#include "options/command.hpp"
#include "options/settings.hpp"
#include "platform/file_sink.hpp"

namespace splinecast {

struct ReadyJob {
    std::vector<Output> outputs;
    std::function<void(const Output&, FileSink&)> write;
    std::string contents;  // For the summary. Empty: no summary.
    std::vector<Layer> layers;
    bool may_replace_inputs = false;
    std::string failure;  // If it is not empty, the job ends as one that `--strict` refuses does.
};

[[nodiscard]] ReadyJob ready_model(Command command, const Settings& settings, Diagnostics& diagnostics);
[[nodiscard]] ReadyJob ready_samples(Settings settings, Diagnostics& diagnostics);
[[nodiscard]] ReadyJob ready_check(const Settings& settings, Diagnostics& diagnostics);
[[nodiscard]] ReadyJob ready_info(const Settings& settings, Diagnostics& diagnostics);
[[nodiscard]] ReadyJob ready_edit(const Settings& settings, Diagnostics& diagnostics);

}  // namespace splinecast
