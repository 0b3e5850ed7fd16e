// Options that let a layer decide for itself where it goes, and how its pieces vary. The manual's pages on rules and
// variety give the languages of `where` and `pattern`.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "splinecast/path.hpp"

namespace splinecast {

/// A place on a path: metres from its start, or text that names one of its points or track pieces, such as "hairpin",
/// "hairpin.end" or "hairpin-5". A generator throws Error if the path has no such name.
using Distance = std::variant<double, std::string>;

/// On a closed path a stretch may pass the start.
struct Stretch {
    Distance from;
    Distance to;
};

struct OffsetKey {
    Distance distance;
    glm::dvec2 offset{0};
};

/// A layer fills what all of these leave. If `only`, `only_on` or `where` leaves nothing, it is empty, with a note.
struct RuleOptions {
    std::optional<Distance> from;  ///< These two replace the layout's own.
    std::optional<Distance> to;
    std::vector<Stretch> gaps;       ///< Besides the layout's own.
    std::vector<Stretch> only;       ///< Empty: all of the path.
    std::string where;               ///< A condition, such as "outside and radius < 50". Empty: everywhere.
    double min_run = 0;              ///< Metres. The stretches of `where` that are shorter are dropped.
    double pad = 0;                  ///< Metres by which the rest are then lengthened at each end.
    std::vector<OffsetKey> offsets;  ///< Added to the layout's offset, eased from each to the next.

    /// Filters, as in ReadPathOptions. Only the paths that pass them all are filled, or those parts of a joined path.
    std::vector<std::string> only_on;
    std::vector<Path> only_paths;  ///< Only these are filled, whatever they have been joined to. Empty: all are.
};

enum class Facing {
    path,   ///< Pieces on the right are turned through 180°, so that both sides face the path.
    along,  ///< Pieces on both sides face along the path.
};

/// The same seed gives the same result. Rotation and jitter are for props, and each jitter is uniform.
struct VarietyOptions {
    std::vector<double> weights;   ///< One for each mesh, for random picks. Empty: all are as likely.
    std::string pattern;           ///< The order of the meshes in each run, such as "panel* gate panel*".
    std::optional<Facing> facing;  ///< Empty: `path`, but scattered props keep the world's axes.
    glm::dvec3 rotation{0};        ///< Degrees about the frame's x, then its y, then its z.
    double jitter_along = 0;       ///< Metres either way.
    double jitter_across = 0;      ///< Metres either way.
    double jitter_yaw = 0;         ///< Degrees either way.
    glm::dvec2 jitter_scale{1};    ///< The least factor and the greatest, both above 0.
};

}  // namespace splinecast
