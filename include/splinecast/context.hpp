// Running calls to the library as one job, which reports its progress and can be cancelled.
#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <stop_token>
#include <string_view>
#include <type_traits>
#include <utility>

#include "splinecast/diagnostics.hpp"

namespace splinecast {

/// Thrown within a job once its stop token is set. It is not an Error, since nothing was wrong with the input.
class Cancelled : public std::exception {
public:
    [[nodiscard]] const char* what() const noexcept override;
};

/// All that belongs to one job. Jobs with different contexts may run at once, and may share paths, meshes and layers.
///
/// The callbacks may come from any of the job's threads, but never two at a time. They may set the stop token, and must
/// not call the library. What they throw ends the job.
struct Context {
    Diagnostics diagnostics;  ///< Pass this to the job's calls. It keeps what was learned even if one throws.
    std::stop_token stop;
    /// Called with the fraction of a long step, such as `planning` or `writing`, that is done. The fraction grows from
    /// 0 to 1, and starts again with the next step.
    std::function<void(std::string_view step, double fraction)> on_progress;
    /// Called with the duration of each stage as it ends. `write_model` is a stage; the other public functions are not.
    std::function<void(std::string_view stage, double seconds)> on_stage_end;
    /// The most threads to use, within oneTBB's limit for the process, which is usually one a core. 0: as many as the
    /// caller's oneTBB arena has.
    int threads = 0;
};

namespace detail {
/// For the library's own use: call `run_job`.
void run_in(Context& context, const std::function<void()>& work);
}  // namespace detail

/// Calls `work`, and gives what it returns. Every call that it makes to the library on this thread belongs to the job.
/// The context must not be in use by another thread. Throws Cancelled soon after the stop token is set, leaving no file
/// changed by a write that was under way, and passes on whatever `work` throws. Throws Error if the context's `threads`
/// is negative.
template <typename Work>
auto run_job(Context& context, Work&& work) {
    using Result = std::decay_t<std::invoke_result_t<Work&>>;
    if constexpr (std::is_void_v<Result>) {
        detail::run_in(context, [&] { work(); });
    } else {
        std::optional<Result> result;
        detail::run_in(context, [&] { result.emplace(work()); });
        return std::move(*result);
    }
}

}  // namespace splinecast
