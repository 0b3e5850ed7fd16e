#include "mesh/simplify/original.hpp"

#include <numeric>

#include "core/job.hpp"
#include "mesh/processing/weld.hpp"
#include "mesh/simplify/uv_joins.hpp"

namespace splinecast {

Original::Original(std::span<const Surface> surfaces, std::vector<Geometry> geometry, const SimplifyOptions& options)
    : parts(std::move(geometry)) {
    gather_parts(options);
    list_corners();
    find_twins();
    join_repeating_uvs(surfaces, *this);
    find_wedges();
    find_rims();
    find_gradients();
}

bool Original::is_collapsed(Index face) const {
    const Face own{place_at(3 * face), place_at(3 * face + 1), place_at(3 * face + 2)};
    return own[0] == own[1] || own[1] == own[2] || own[2] == own[0];
}

void Original::gather_parts(const SimplifyOptions& options) {
    std::vector<glm::vec3> all;
    for (Index part = 0; part < parts.size(); ++part) {
        const Geometry& own = parts[part];
        const Index first = first_vertices.emplace_back(static_cast<Index>(all.size()));
        vertices.resize(vertices.size() + own.indices.size());
        std::ranges::transform(own.indices, vertices.end() - std::ssize(own.indices),
                               [=](Index index) { return first + index; });
        all.insert(all.end(), own.positions.begin(), own.positions.end());
        part_of.resize(all.size(), part);
        width = std::max(width, own.attribute_width());
    }
    const Index count = first_vertices.emplace_back(static_cast<Index>(all.size()));
    all.insert(all.end(), options.fixed.begin(), options.fixed.end());
    place_of = number_positions(all);
    places.reserve(count);
    attributes.resize(count * width);
    for (Index vertex = 0; vertex < count; ++vertex) {
        if (place_of[vertex] < places.size()) {
            places[place_of[vertex]].is_lone = false;
        } else {
            places.emplace_back();
            positions.emplace_back(Vec3(all[vertex]) * options.scale);
        }
        const Geometry& part = parts[part_of[vertex]];
        if (const std::size_t own = width > 0 ? part.attribute_width() : 0; own > 0) {
            std::copy_n(&part.attributes[(vertex - first_vertices[part_of[vertex]]) * own], own,
                        &attributes[vertex * width]);
        }
    }
    for (const Index place : std::span(place_of).subspan(count)) {
        if (place < places.size()) {
            places[place].freedom = Freedom::fixed;
        }
    }
    place_of.resize(count);
    if (options.leeway) {
        std::ranges::transform(positions, std::back_inserter(leeways), options.leeway);
    }
}

void Original::list_corners() {
    const auto for_each_corner = [&](const auto& visit) {
        for (Index face = 0; face < face_count(); ++face) {
            if (!is_collapsed(face)) {
                std::ranges::for_each(Face{3 * face, 3 * face + 1, 3 * face + 2}, visit);
            }
        }
    };
    first_corners_.assign(places.size() + 1, 0);
    for_each_corner([&](Index corner) { ++first_corners_[place_at(corner)]; });
    std::partial_sum(first_corners_.begin(), first_corners_.end(), first_corners_.begin());
    corners_.resize(first_corners_.back());
    for_each_corner([&](Index corner) { corners_[--first_corners_[place_at(corner)]] = corner; });
}

/// An edge has twins only if just two faces use it, in opposite ways.
void Original::find_twins() {
    struct Spoke {
        Index hub = no_index;  // The place for which the rest was counted.
        Index uses = 0;
        Index arriving = no_index;
    };
    std::vector<Spoke> spokes(places.size());
    twins.assign(vertices.size(), no_index);
    for (Index place = 0; place < places.size(); ++place) {
        stop_if_cancelled();
        const auto use = [&](Index corner) -> Spoke& {
            Spoke& spoke = spokes[place_at(corner)];
            spoke = spoke.hub == place ? spoke : Spoke{place};
            ++spoke.uses;
            return spoke;
        };
        for (const Index corner : corners_at(place)) {
            use(next_corner(corner));
            use(previous_corner(corner)).arriving = previous_corner(corner);
        }
        for (const Index corner : corners_at(place)) {
            const Spoke& spoke = spokes[place_at(next_corner(corner))];
            twins[corner] = spoke.uses == 2 ? spoke.arriving : no_index;
        }
    }
}

void Original::find_wedges() {
    DisjointSets wedges = continuous_across_edges(*this);
    wedge_of.resize(place_of.size());
    for (Index vertex = 0; vertex < wedge_of.size(); ++vertex) {
        wedge_of[vertex] = static_cast<Index>(wedges.root(vertex));
    }
    for (Index corner = 0; corner < twins.size(); ++corner) {
        if (const Index twin = twins[corner]; twin != no_index && (wedge_at(corner) != wedge_at(next_corner(twin)) ||
                                                                   wedge_at(next_corner(corner)) != wedge_at(twin))) {
            twins[corner] = no_index;
        }
    }
}

void Original::find_rims() {
    const auto add = [&](Place& place, Index neighbour) {
        if (place.along_rim[0] == no_index || place.along_rim[0] == neighbour) {
            place.along_rim[0] = neighbour;
        } else if (place.along_rim[1] == no_index || place.along_rim[1] == neighbour) {
            place.along_rim[1] = neighbour;
        } else {
            place.freedom = Freedom::fixed;
        }
    };
    for (Index corner = 0; corner < twins.size(); ++corner) {
        if (twins[corner] == no_index && !is_collapsed(corner / 3)) {
            add(places[place_at(corner)], place_at(next_corner(corner)));
            add(places[place_at(next_corner(corner))], place_at(corner));
        }
    }
    for (Place& place : places) {
        if (place.freedom == Freedom::inner && place.along_rim[0] != no_index) {
            place.freedom = place.along_rim[1] == no_index ? Freedom::fixed : Freedom::rim;
        }
    }
}

void Original::find_gradients() {
    gradients.resize(attributes.size());
    for (Index face = 0; width > 0 && face < face_count(); ++face) {
        const Face own{wedge_at(3 * face), wedge_at(3 * face + 1), wedge_at(3 * face + 2)};
        const Vec3 first = position_of(own[1]) - position_of(own[0]);
        const Vec3 second = position_of(own[2]) - position_of(own[0]);
        const double squared_area = squared_length(glm::cross(first, second));
        for (std::size_t i = 0; i < width && squared_area > 0; ++i) {
            const auto change = [&](Index wedge) -> double {
                return attributes[wedge * width + i] - attributes[own[0] * width + i];
            };
            const auto gradient = static_cast<float>(
                std::sqrt(squared_length(first * change(own[2]) - second * change(own[1])) / squared_area));
            for (const Index wedge : own) {
                gradients[wedge * width + i] = std::max(gradients[wedge * width + i], gradient);
            }
        }
    }
}

}  // namespace splinecast
