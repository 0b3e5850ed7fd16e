// Where a scatter's props may stand.
#pragma once

#include "generate/scatter/poisson_disc.hpp"
#include "generate/scatter/ribbons.hpp"
#include "path/curve/stretches.hpp"
#include "splinecast/generate.hpp"
#include "terrain/ground.hpp"

namespace splinecast {

/// The layout by which a scatter's runs are chosen. It has both sides unless it names one, and its line is the band's
/// near edge.
[[nodiscard]] LayoutOptions scatter_layout(LayoutOptions layout, const std::optional<Vec2>& band);

class Plot {
public:
    /// The options must outlive this object. It notes if the rules leave nothing.
    Plot(const std::vector<Path>& paths, const ScatterOptions& options, const std::string& layer,
         Diagnostics& diagnostics);

    /// Metres of path that are chosen on either side.
    [[nodiscard]] double length() const { return length_; }
    [[nodiscard]] const Ribbons& ribbons() const { return ribbons_; }

    /// This object must outlive the region.
    [[nodiscard]] ScatterRegion region() const;

private:
    void choose_runs(const std::vector<Path>& paths, const std::string& layer, Diagnostics& diagnostics);
    [[nodiscard]] Cover cover(const Vec2& centre, double radius) const;
    [[nodiscard]] bool may_be_chosen(const Vec2& centre, double radius) const;
    [[nodiscard]] bool allows(const Vec2& place) const;

    const ScatterOptions* options_;
    const Ground* ground_;
    Ribbons ribbons_;
    Ribbons others_;
    Vec2 band_;
    double berth_;  // How far props keep from the other roads.
    double length_ = 0;
    std::vector<std::array<Stretches, 2>> chosen_;  // For each path, on its right and on its left.
    std::optional<Ribbons> chosen_ribbons_;         // Empty if all is chosen, on both sides.
};

}  // namespace splinecast
