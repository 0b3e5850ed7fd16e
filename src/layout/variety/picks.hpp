// Chooses among a layer's variant meshes: in turn, at random, or by a pattern.
#pragma once

#include <functional>

#include "layout/variety/pattern_fit.hpp"
#include "path/curve/interval.hpp"

namespace splinecast {

/// Whether a rule or junctions decide where runs end, so that a run which is too short is nobody's mistake.
[[nodiscard]] inline bool has_found_runs(const LayoutOptions& options) {
    return !options.rules.where.empty() || options.ground.junctions;
}

/// Gives the index of the mesh that each piece along a route uses. It is cheap to copy.
class Picker {
public:
    /// Throws an OptionError if the weights or the pattern do not suit the meshes.
    Picker(const LayoutOptions& options, const std::vector<Mesh>& meshes);

    /// Each route has a random sequence of its own.
    [[nodiscard]] Picker for_route(std::size_t route) const;

    /// The dice of one piece of the route, for whatever else is random about it.
    [[nodiscard]] Dice dice(std::size_t piece) const { return dice_[piece]; }

    /// The pick of a piece, if there is no pattern.
    [[nodiscard]] std::uint32_t operator()(std::size_t piece) const;

    /// A pick for a piece that has no place in an order.
    [[nodiscard]] std::uint32_t at_random(Dice dice) const;

    [[nodiscard]] bool has_pattern() const { return pattern_ != nullptr; }

    /// One of a route's runs, to which a pattern is fitted.
    struct Run {
        std::size_t number;
        Interval on_path;
        std::function<void(const std::string&)> note;
    };

    /// The pattern, fitted to so many metres. If its fixed pieces are too long this throws; but where a rule chose the
    /// run, and may have made it as short as it likes, it gives nothing, with a note.
    [[nodiscard]] std::optional<Sequence> fitted(const Run& run, const std::vector<double>& lengths, double room,
                                                 Fit fit) const;

    /// The pattern as exactly so many pieces, or likewise nothing.
    [[nodiscard]] std::optional<Sequence> counted_out(const Run& run, std::size_t count) const;

private:
    struct Pattern {
        std::string text;
        Term whole;
    };

    [[nodiscard]] std::optional<Sequence> fitted_in(std::string_view unit, const Run& run,
                                                    const std::vector<double>& lengths, double room, Fit fit) const;

    Pick pick_;
    bool is_ruled_;
    Dice dice_;
    std::size_t choices_;
    std::vector<double> summed_weights_;  // Empty: all are as likely.
    std::shared_ptr<const Pattern> pattern_;
};

}  // namespace splinecast
