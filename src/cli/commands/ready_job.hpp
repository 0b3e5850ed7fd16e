// A job whose inputs are read and checked, and which has written nothing yet.
#pragma once

#include <functional>

#include "model/model.hpp"
#include "options/command.hpp"
#include "options/settings.hpp"
#include "platform/output/file_sink.hpp"
#include "scene/sources.hpp"
#include "splinecast/context.hpp"

namespace splinecast {

struct ReadyJob {
    std::vector<Output> outputs;
    std::function<void(const Output&, FileSink&)> write;
    std::string contents;  // What the outputs hold, in words, for the summary. Empty: no summary.
    Model model;           // What the report tells of, and the heightmaps.
    bool may_replace_inputs = false;
    std::string failure;  // Why the job failed, if it did. Only the report is then written, as when `--strict` refuses.
};

/// The context must outlive the result.
[[nodiscard]] ReadyJob ready_model(Command command, const Settings& settings, Assets& assets, Context& context);
[[nodiscard]] ReadyJob ready_samples(Settings settings, Sources& sources, Diagnostics& diagnostics);
[[nodiscard]] ReadyJob ready_check(const Settings& settings, Sources& sources, Diagnostics& diagnostics);
[[nodiscard]] ReadyJob ready_info(const Settings& settings, Sources& sources, Diagnostics& diagnostics);
[[nodiscard]] ReadyJob ready_edit(const Settings& settings, Sources& sources, Diagnostics& diagnostics);

}  // namespace splinecast
