#include "mesh/simplify/collapser.hpp"

#include "core/job.hpp"

namespace splinecast {
namespace {

/// Each round allows collapses up to this many tolerances in cost. Rounds keep memory in order, as a heap would not.
constexpr auto round_costs = std::to_array({0.125, 0.5, 1.5, 8.0});

/// Each metre of an edge adds this to its cost, so that a flat sheet loses its shortest edges first.
constexpr double cost_per_metre = 1e-5;

/// A place with more faces stays, and only its cheapest few edges are tried, which bounds the work on any one.
constexpr std::size_t largest_fan = 96;
constexpr std::size_t most_tries = 3;

/// The cosine of the most that one collapse may turn a face.
constexpr double least_turn_cosine = 0.25;

/// So many places, counting those that have been removed, fit a core's cache with all that is known of them.
constexpr Index window_places = 4096;

constexpr float stuck = std::numeric_limits<float>::infinity();
constexpr float just_changed = -1;

}  // namespace

Collapser::Collapser(Reduction& reduction)
    : reduction_(&reduction),
      mesh_(reduction.mesh),
      first_corners_(mesh_->places.size(), no_index),
      next_corners_(mesh_->vertices.size()),
      costs_(mesh_->places.size()),
      marks_(mesh_->places.size()) {}

/// Lists the corners at each place, and gives the places that may be removed.
std::vector<Index> Collapser::link_corners(const FaceRange& faces) {
    std::vector<Index> corners;
    for (Index corner = 3 * faces.first; corner < 3 * faces.end; ++corner) {
        if (reduction_->wedges[corner] != no_index) {
            corners.push_back(corner);
            first_corners_[reduction_->place_at(corner)] = no_index;
        }
    }
    std::vector<Index> movable;
    for (const Index corner : corners) {
        const Index place = reduction_->place_at(corner);
        const Original::Place& own = mesh_->places[place];
        if (first_corners_[place] == no_index && own.freedom != Original::Freedom::fixed &&
            (scope_ == Scope::whole || own.is_lone)) {
            movable.push_back(place);
            costs_[place] = 0;
        }
        next_corners_[corner] = std::exchange(first_corners_[place], corner);
    }
    std::ranges::sort(movable);
    return movable;
}

/// The work is bound by memory, so it goes a window at a time. The last round is then run again over all, for the
/// places that waited on the next window.
void Collapser::reduce(const FaceRange& faces, const ErrorGauge& gauge, Scope scope) {
    gauge_ = &gauge;
    scope_ = scope;
    std::vector<Index> places = link_corners(faces);
    for (auto first = places.begin(); first != places.end();) {
        const auto end =
            std::find_if(first, places.end(), [&](Index place) { return place >= *first + window_places; });
        std::vector<Index> window(std::exchange(first, end), end);
        std::ranges::for_each(round_costs, [&](double cost) { run_round(window, cost * gauge.tolerance()); });
    }
    run_round(places, round_costs.back() * gauge.tolerance());
}

/// A place whose fan has just changed waits for the next pass, so that collapses spread evenly and do not snowball.
void Collapser::run_round(std::vector<Index>& places, double dearest) {
    for (bool goes_on = true; goes_on;) {
        std::erase_if(places, [&](Index place) { return reduction_->is_removed[place] != 0; });
        std::ranges::for_each(places, [&](Index place) { costs_[place] = std::max(costs_[place], 0.0F); });
        goes_on = false;
        for (const Index place : places) {
            if (costs_[place] != just_changed && costs_[place] <= dearest) {
                goes_on = try_removing(place, dearest) || goes_on;
            }
        }
    }
}

bool Collapser::try_removing(Index place, double dearest) {
    stop_if_cancelled();
    costs_[place] = stuck;
    gather_fan(place);
    if (fan_.size() > largest_fan) {
        return false;
    }
    list_targets(place);
    for (std::size_t tries = 0; tries < most_tries && !targets_.empty(); ++tries) {
        const auto cheapest = std::ranges::min_element(targets_, {}, &Target::cost);
        const Target target = *cheapest;
        if (target.cost > dearest) {
            costs_[place] = static_cast<float>(target.cost);
            return false;
        }
        targets_.erase(cheapest);
        if (make_facets(target.place) && keeps_to_rim(place) && covers_wedges() && keeps_topology(target.place) &&
            keeps_to_surface()) {
            collapse(place, target.place);
            return true;
        }
    }
    return false;
}

void Collapser::gather_fan(Index place) {
    fan_.clear();
    for (Index* link = &first_corners_[place]; *link != no_index && fan_.size() <= largest_fan;) {
        const Index corner = *link;
        if (reduction_->wedges[corner] == no_index) {
            *link = next_corners_[corner];
        } else {
            fan_.push_back(
                {corner, reduction_->place_at(next_corner(corner)), reduction_->place_at(previous_corner(corner))});
            link = &next_corners_[corner];
        }
    }
    const bool is_on_rim = mesh_->places[place].freedom == Original::Freedom::rim;
    rim_ends_ = is_on_rim ? reduction_->rim_ends(place) : std::array{no_index, no_index};
}

/// A target's cost is its mean distance from the planes of the fan, which only orders the tries.
void Collapser::list_targets(Index place) {
    const auto arm_to = [&](Index other) { return Vec3(mesh_->positions[other]) - Vec3(mesh_->positions[place]); };
    Vec3 squares(0);  // With `products`, the quadric: the sum of each normal's outer product with itself.
    Vec3 products(0);
    for (const Blade& blade : fan_) {
        const Vec3 normal = glm::cross(arm_to(blade.first), arm_to(blade.second));
        squares += normal * normal;
        products += normal * Vec3(normal.y, normal.z, normal.x);
    }
    const double weight = 1 / std::max(squares.x + squares.y + squares.z, std::numeric_limits<double>::min());
    const auto add = [&](Index target, double squared_bow) {
        const Vec3 arm = arm_to(target);
        const double off = glm::dot(squares, arm * arm) + 2 * glm::dot(products, arm * Vec3(arm.y, arm.z, arm.x));
        const double length = cost_per_metre * cost_per_metre * squared_length(arm);
        targets_.push_back({std::sqrt(std::max(0.0, off) * weight + squared_bow + length), target});
    };
    targets_.clear();
    if (rim_ends_[0] == no_index) {
        std::ranges::for_each(fan_, [&](const Blade& blade) { add(blade.first, 0); });
    } else if (rim_ends_[0] != rim_ends_[1]) {
        const auto [one, other] = std::array{arm_to(rim_ends_[0]), arm_to(rim_ends_[1])};
        const double squared_bow = squared_length(glm::cross(one, other)) / squared_length(other - one);
        std::ranges::for_each(rim_ends_, [&](Index end) { add(end, squared_bow); });
    }
}

/// Each face that remains takes the target's wedge from a face on its own side of any seam, which is one that goes.
bool Collapser::make_facets(Index target) {
    const std::vector<Index>& wedges = reduction_->wedges;
    kept_.clear();
    facets_.clear();
    for (const Blade& blade : fan_) {
        if (blade.touches(target)) {
            continue;
        }
        const auto gone = std::ranges::find_if(fan_, [&](const Blade& other) {
            return other.touches(target) && wedges[other.corner] == wedges[blade.corner];
        });
        if (gone == fan_.end()) {
            return false;
        }
        const Index apex = wedges[gone->first == target ? next_corner(gone->corner) : previous_corner(gone->corner)];
        const NewFace& facet = facets_.emplace_back(
            *mesh_, Face{apex, wedges[next_corner(blade.corner)], wedges[previous_corner(blade.corner)]});
        const Vec3 shift = facet.origin - mesh_->position_of(wedges[blade.corner]);
        const Vec3 before = glm::cross(facet.sides[0] + shift, facet.sides[1] + shift);
        const double turn = glm::dot(facet.normal, before);
        if (!facet.has_area() ||
            turn * std::abs(turn) * facet.inverse_square <
                least_turn_cosine * least_turn_cosine * squared_length(before) ||
            glm::dot(facet.normal, mesh_->normal_of(blade.corner / 3)) < 0) {
            return false;
        }
        kept_.push_back(blade);
    }
    return !kept_.empty();
}

/// The link condition: the target may have no edge that the collapse would make again, and no face.
bool Collapser::keeps_topology(Index target) {
    ++mark_;
    std::size_t faces = 0;
    for (Index corner = first_corners_[target]; corner != no_index; corner = next_corners_[corner]) {
        if (reduction_->wedges[corner] != no_index) {
            const Index first = reduction_->place_at(next_corner(corner));
            const Index second = reduction_->place_at(previous_corner(corner));
            marks_[first] = marks_[second] = mark_;
            if (++faces > 2 * largest_fan || (kept_.front().touches(first) && kept_.front().touches(second))) {
                return false;
            }
        }
    }
    const auto may_join = [&](Index place) {
        if (std::ranges::any_of(fan_, [&](const Blade& own) { return own.touches(target) && own.touches(place); })) {
            return place != rim_ends_[0] && place != rim_ends_[1];
        }
        return marks_[place] != mark_ &&
               (scope_ == Scope::whole || mesh_->places[place].is_lone || mesh_->places[target].is_lone);
    };
    return std::ranges::all_of(kept_,
                               [&](const Blade& blade) { return may_join(blade.first) && may_join(blade.second); });
}

/// Looks for a facet near the wedge, starting from the one that served last.
bool Collapser::find_cover(Index wedge, std::size_t& facet) {
    for (const bool is_over : {true, false}) {
        for (std::size_t left = facets_.size(); left > 0; --left) {
            if (is_over ? gauge_->is_over(wedge, facets_[facet]) : gauge_->is_beside(wedge, facets_[facet])) {
                covers_.emplace_back(wedge, kept_[facet].corner / 3);
                return true;
            }
            facet = facet + 1 == facets_.size() ? 0 : facet + 1;
        }
    }
    return false;
}

bool Collapser::covers_wedges() {
    covers_.clear();
    std::size_t facet = 0;
    for (const Blade& blade : fan_) {
        const Index wedge = reduction_->wedges[blade.corner];
        if (std::ranges::count(covers_, wedge, &std::pair<Index, Index>::first) == 0 && !find_cover(wedge, facet)) {
            return false;
        }
    }
    for (const Blade& blade : fan_) {
        for (Index wedge = reduction_->first_covered[blade.corner / 3]; wedge != no_index;
             wedge = reduction_->next_covered[wedge]) {
            if (!find_cover(wedge, facet)) {
                return false;
            }
        }
    }
    return true;
}

bool Collapser::keeps_to_rim(Index place) const {
    if (rim_ends_[0] == no_index) {
        return true;
    }
    bool is_near = true;
    const auto measure = [&](Index own) { is_near = is_near && gauge_->is_along(own, rim_ends_[0], rim_ends_[1]); };
    measure(place);
    for (const std::size_t side : {0U, 1U}) {
        static_cast<void>(reduction_->walk_rim(place, side, measure));
    }
    return is_near;
}

/// A new edge that is no rim has a new facet on each side.
bool Collapser::keeps_to_surface() const {
    for (std::size_t i = 0; i < kept_.size(); ++i) {
        const Index far = kept_[i].first;
        const auto beside = std::ranges::find(kept_, far, &Blade::second);
        if (beside != kept_.end() && far != rim_ends_[0] && far != rim_ends_[1] &&
            !gauge_->follows_surface(facets_[i], facets_[static_cast<std::size_t>(beside - kept_.begin())])) {
            return false;
        }
    }
    return true;
}

void Collapser::collapse(Index place, Index target) {
    for (const Blade& blade : fan_) {
        reduction_->first_covered[blade.corner / 3] = no_index;
        costs_[blade.first] = costs_[blade.second] = just_changed;
        if (blade.touches(target)) {
            reduction_->remove_face(blade.corner / 3);
        }
    }
    for (std::size_t i = 0; i < kept_.size(); ++i) {
        const Index corner = kept_[i].corner;
        reduction_->wedges[corner] = facets_[i].wedges[0];
        next_corners_[corner] = std::exchange(first_corners_[target], corner);
    }
    for (const auto& [wedge, face] : covers_) {
        reduction_->cover(wedge, face);
    }
    reduction_->is_removed[place] = 1;
}

}  // namespace splinecast
