// Which stretches of each path a layer fills: what its range, gaps, `only`, `only_on` and `where` all leave.
#pragma once

#include "layout/laying.hpp"
#include "layout/rules/rule.hpp"

namespace splinecast {

/// The stretches of a path that are filled on one side of it.
struct SideRuns {
    Offset offset;
    std::vector<Interval> runs;  // In path distances. There may be none.
};

class RunChooser {
public:
    /// The paths and the options must outlive this object. `usual` is how the generator drapes, if the options do not
    /// say. Throws an OptionError if the rule is malformed.
    RunChooser(const std::vector<Path>& paths, const LayoutOptions& options, Drape usual, std::string layer);

    /// The runs on each of the layer's sides. Throws if the range and the gaps alone leave nothing.
    [[nodiscard]] std::vector<SideRuns> runs_of(std::size_t path, Diagnostics& diagnostics) const;

    /// Notes that `only` and `where` have left nothing on any path.
    void note_nothing_left(Diagnostics& diagnostics) const;

private:
    [[nodiscard]] Stretches wanted_parts(const Spline& path) const;
    [[nodiscard]] Stretches ruled(std::size_t path, const Offset& offset) const;

    const std::vector<Path>* paths_;
    const LayoutOptions* options_;
    Drape usual_;
    std::string layer_;
    std::vector<PropertyFilter> filters_;
    std::set<std::size_t> identities_;  // Of the parts of `only_paths`.
    std::optional<Rule> rule_;
    std::vector<Spine> spines_;  // The paths with their profiles, if the rule needs those.
};

/// Whether the options may leave a layer empty.
[[nodiscard]] inline bool has_rules(const LayoutOptions& options) {
    return !options.rules.where.empty() || !options.rules.only.empty() || !options.rules.only_on.empty() ||
           !options.rules.only_paths.empty();
}

/// The stretch of the path that `from` and `to` choose. On a closed path its end may be on the next lap.
[[nodiscard]] Interval chosen_range(const Spline& path, const LayoutOptions& options);

/// The layer's offset on one side of a path: 1 for the left, -1 for the right, and 0 for the path itself.
[[nodiscard]] Offset offset_of(const Spline& path, const LayoutOptions& options, double side);

}  // namespace splinecast
