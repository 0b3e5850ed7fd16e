#include "layout/variety/picks.hpp"

#include <algorithm>
#include <filesystem>
#include <numeric>

#include <fmt/core.h>

#include "core/option_error.hpp"
#include "layout/rules/scanner.hpp"
#include "mesh/mesh_data.hpp"

namespace splinecast {
namespace {

std::vector<double> summed(std::vector<double> weights, std::size_t meshes) {
    if (weights.size() != meshes) {
        throw OptionError(fmt::format("--weights has {}, and there are {} to pick among; give one for each mesh",
                                      counted(weights.size(), "number"), meshes));
    }
    const bool has_negative = std::ranges::min(weights) < 0;
    std::partial_sum(weights.begin(), weights.end(), weights.begin());
    if (has_negative || !(weights.back() > 0 && std::isfinite(weights.back()))) {
        throw OptionError("--weights leaves nothing to pick; give numbers from 0 up, and at least one above 0");
    }
    return weights;
}

std::string stem_of(const Mesh& mesh) {
    return std::filesystem::path(mesh.data()->file).stem().string();
}

}  // namespace

Picker::Picker(const LayoutOptions& options, const std::vector<Mesh>& meshes)
    : pick_(options.pick),
      is_ruled_(has_found_runs(options)),
      dice_(options.seed),
      choices_(std::max<std::size_t>(1, meshes.size())) {
    const VarietyOptions& variety = options.variety;
    if (!variety.pattern.empty()) {
        std::vector<std::string> stems;
        std::ranges::transform(meshes, std::back_inserter(stems), stem_of);
        pattern_ = std::make_shared<const Pattern>(Pattern{variety.pattern, bound_pattern(variety.pattern, stems)});
    } else if (!variety.weights.empty() && pick_ == Pick::random && meshes.size() > 1) {
        summed_weights_ = summed(variety.weights, meshes.size());
    }
}

Picker Picker::for_route(std::size_t route) const {
    Picker own = *this;
    own.dice_ = dice_[route];
    return own;
}

std::uint32_t Picker::operator()(std::size_t piece) const {
    return pick_ == Pick::cycle ? static_cast<std::uint32_t>(piece % choices_) : at_random(dice(piece));
}

std::uint32_t Picker::at_random(Dice dice) const {
    if (pattern_) {
        return any_mesh_of(pattern_->whole, dice);
    }
    if (summed_weights_.empty()) {
        return static_cast<std::uint32_t>(dice.bits() % choices_);
    }
    const auto chosen =
        std::upper_bound(summed_weights_.begin(), summed_weights_.end() - 1, dice.fraction() * summed_weights_.back());
    return static_cast<std::uint32_t>(chosen - summed_weights_.begin());
}

// Runs are numbered down from the top, so that their dice are not those of any piece.
std::optional<Sequence> Picker::fitted_in(std::string_view unit, const Run& run, const std::vector<double>& lengths,
                                          double room, Fit fit) const {
    auto result = fit_pattern(pattern_->whole, lengths, room, fit, dice_[~run.number]);
    const Overflow* overflow = std::get_if<Overflow>(&result);
    if (overflow == nullptr) {
        return std::get<Sequence>(std::move(result));
    }
    if (is_ruled_ && !pattern_->whole.fills()) {
        return start_of_cycle(pattern_->whole, lengths, room, fit, dice_[~run.number]);
    }
    if (is_ruled_) {
        run.note("--where leaves runs that are too short for the fixed pieces of --pattern, and they stay empty");
        return std::nullopt;
    }
    throw Error(
        "--pattern: " +
        fault_in(pattern_->text, overflow->place,
                 fmt::format("its fixed pieces need {:.4g} {}, and the run from {:.2f} m to {:.2f} m has {:.4g} {}",
                             overflow->needed, unit, run.on_path.from, run.on_path.to, room, unit),
                 "shorten the pattern, or lengthen that run or leave it out"));
}

std::optional<Sequence> Picker::fitted(const Run& run, const std::vector<double>& lengths, double room, Fit fit) const {
    return fitted_in("m", run, lengths, room, fit);
}

std::optional<Sequence> Picker::counted_out(const Run& run, std::size_t count) const {
    return fitted_in("places", run, std::vector(choices_, 1.0), static_cast<double>(count), Fit::cut);
}

}  // namespace splinecast
