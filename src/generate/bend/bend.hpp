// The map from a tile's cross-section to the world, at each distance along a run.
#pragma once

#include <span>
#include <vector>

#include "generate/bend/mitre.hpp"
#include "layout/posture.hpp"

namespace splinecast {

/// The point (x, y) of a slice goes to `origin + x * across + y * up`.
struct Section {
    Vec3 origin{};
    Vec3 across{};
    Vec3 up{};

    // `across` and `up` without the scale, for normals. They are never zero, even where the scale is.
    Vec3 unit_across{};
    Vec3 unit_up{};
    Vec2 scale{1};

    // How `origin`, `across` and `up` change per metre.
    Vec3 forward{};
    Vec3 across_rate{};
    Vec3 up_rate{};

    Vec3 heading{};           // The unit direction that the frame faces.
    double ground_level = 0;  // The ground's height under the line, if the line has a footing.
};

struct MitreOptions {
    double slightest_kink = 0;  // Radians. A kink that is no sharper is treated as smooth.
    bool bevels = true;         // If false, a kink that is too sharp to mitre is treated as smooth too.
};

class Bend {
public:
    /// `outline` is the extreme points of the tile's cross-section.
    Bend(Line line, const Interval& run, const Posture& posture, const std::vector<Vec2>& outline,
         const MitreOptions& options);

    [[nodiscard]] const Line& line() const { return line_; }
    [[nodiscard]] const Interval& run() const { return run_; }
    [[nodiscard]] const Posture& posture() const { return posture_; }

    /// The run's mitres, in order. For a ring they go on for a lap past each end, where its tiles may overhang.
    [[nodiscard]] const std::vector<Mitre>& mitres() const { return mitres_; }

    /// The mitres on a stretch, including any at its ends.
    [[nodiscard]] std::span<const Mitre> mitres_on(const Interval& stretch) const;

    /// Adds the distances strictly between these two at which a mitre's lean has just faded away.
    void append_creases(double from, double to, std::vector<double>& distances) const;

    /// The distance of a mitre within `reach`, or else the distance itself.
    [[nodiscard]] double snapped(double distance, double reach) const;

    /// The line's frame, with the mitres' twist and lean.
    [[nodiscard]] PosedStation station(double distance, Approach approach, const Opening* opening = nullptr) const;

    /// The furthest from a mitre that its lean is felt, before it and after it.
    [[nodiscard]] Interval reach_of(const Mitre& mitre) const;

    /// `approach` matters only exactly at a mitre, and there only to normals, unless it is bevelled. So pieces that
    /// meet at a distance get the same bits for their positions.
    [[nodiscard]] Section section(double distance, Approach approach) const;

    /// What the sections of all the strips at one distance are made from.
    struct Placing {
        PosedStation station;
        Vec2 lean_rate{};
        double slide = 0;  // Metres that the section is moved forward, for a bevel's setback.
        double distance = 0;
        bool arrives_at_mitre = false;  // The positions then come from the mitre's leaving side.
    };

    [[nodiscard]] Placing placing(double distance, Approach approach) const;
    [[nodiscard]] Section section(const Placing& placing, Strip strip) const;

    /// The section of the piece that joins the legs of a bevel: it is placed like one leg, and shaded like neither.
    [[nodiscard]] Section as_bevel(Section leg, double distance) const;

private:
    /// What the mitres on either side add up to at one distance.
    struct Influence {
        Approach approach = Approach::leaving;
        bool on_mitre_plane = false;
        double slide = 0;  // Metres that the section is moved forward, for a bevel's setback.
        Vec2 lean{};
        Vec2 lean_rate{};
        Vec3 axis{};  // The sum of the mitres' turn axes, weighted by how deeply each leans.
        double twist = 0;
        double twist_rate = 0;
    };

    [[nodiscard]] Mitre make_mitre(double distance, const std::vector<Vec2>& outline) const;
    void sort_into_tiers();
    [[nodiscard]] Section strip_section(const PosedStation& station, Strip strip, const Vec2& lean_rate,
                                        double slide) const;
    [[nodiscard]] double reach_in_opening(const Mitre& mitre, double reach, double direction,
                                          const Opening& opening) const;
    void add_fades(const std::vector<Mitre>& tier, double distance, Approach approach, const Opening* opening,
                   Influence& influence) const;
    [[nodiscard]] Influence influence_at(double distance, Approach approach, const Opening* opening = nullptr) const;
    [[nodiscard]] PosedStation twisted_station(double distance, const Influence& influence) const;

    Line line_;
    Interval run_;
    Posture posture_;
    std::vector<Mitre> mitres_;

    /// Copies of `mitres_` in two tiers, with their reaches limited by their neighbours in the tier. The second tier
    /// has those that are slight beside a neighbour, such as a crease in the ground near a corner, and must not cut its
    /// lean short.
    std::array<std::vector<Mitre>, 2> tiers_;
};

}  // namespace splinecast
