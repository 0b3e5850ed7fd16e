// The terrain's options, applied to a layer's paths.
#pragma once

#include "layout/subject.hpp"
#include "path/grade/profile.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

/// Whether each line is laid on the ground by itself, and takes no heights from its path. `usual` is how the generator
/// drapes if the options do not say: `line` for rigid pieces, and `path` for the rest.
[[nodiscard]] bool drapes_line(const GroundOptions& options, Drape usual);

/// A path takes its heights from the old ground, and a line that drapes stands on the carved ground.
class Laying {
public:
    /// The paths and the options must outlive this object. Throws if every path misses a terrain that came from a map.
    Laying(const std::vector<Path>& paths, const GroundOptions& options, Drape usual, std::string layer);

    /// A path with its profile.
    [[nodiscard]] const Spine& spine(std::size_t path) const { return profiles_[places_[path]].spine; }

    [[nodiscard]] std::vector<Spine> spines() const {
        std::vector<Spine> all;
        std::ranges::transform(places_, std::back_inserter(all), [&](std::size_t own) { return profiles_[own].spine; });
        return all;
    }

    /// Warns where the profile is off the ground or lacks headroom, within the path's `runs`.
    void warn_of_profile(std::size_t path, const std::vector<Interval>& runs, Diagnostics& diagnostics) const;

    /// The line beside a path or a kerb. If it is draped by itself, this warns where it leaves the ground within the
    /// `runs`.
    [[nodiscard]] Line line(const Spine& spine, const Offset& offset, const std::vector<Interval>& runs,
                            const Subject& subject, Diagnostics& diagnostics) const;

private:
    void take_from(const Network& network, bool has_profile);
    void warn_if_off_ground(const Path& path, const Subject& subject, const std::vector<Interval>& off_ground,
                            const std::vector<Interval>& runs, Diagnostics& diagnostics) const;

    const std::vector<Path>* paths_;
    const GroundOptions* options_;
    Drape usual_;
    std::string layer_;
    std::vector<Path> network_;        // The paths, among any others that they may cross.
    std::vector<std::size_t> places_;  // Each path's index in the network.
    std::vector<ProfiledPath> profiles_;
};

/// Warns that `what`, such as "the line", is off the ground over `place`, which is in path distances.
void warn_off_ground(const Ground& ground, const Subject& subject, std::string_view what, const Interval& place,
                     Diagnostics& diagnostics);

/// Throws an Error that says where each lies, unless some path passes over the ground.
void check_paths_meet(const Ground& ground, const std::vector<Path>& paths);

/// Throws if the tolerance is out of range, or every path misses a terrain that came from a map.
void check_terrain(const std::vector<Path>& paths, const GroundOptions& options);

/// Throws if a grade, a radius or a headroom is out of range.
[[nodiscard]] ProfileOptions profile_options(const GroundOptions& options);

/// The options for the path itself, which is draped unless they say `none`.
[[nodiscard]] GroundOptions for_path_itself(GroundOptions options);

/// Each path with its profile, whichever way a layer's lines are draped.
[[nodiscard]] std::vector<Spine> spines_of(const std::vector<Path>& paths, const GroundOptions& options);

/// Each path with its profile, and measured by its new arc length.
[[nodiscard]] std::vector<Path> drape_all(const std::vector<Path>& paths, const GroundOptions& options,
                                          Diagnostics& diagnostics);

}  // namespace splinecast
