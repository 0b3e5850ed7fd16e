#include "mesh/simplify/stacked_sheets.hpp"

#include "core/distinct.hpp"
#include "core/job.hpp"
#include "spatial/triangle_tree.hpp"

namespace splinecast {
namespace {

constexpr double least_upward_cosine = 0.5;

/// Metres. Sheets that are nearer are one, or already flicker.
constexpr double least_sheet_gap = 2e-4;

/// Each of two sheets may use this fraction of the gap between them.
constexpr double gap_share = 0.4;

/// The places of the faces that look up, three to a face.
std::vector<Index> upward_faces(const Original& mesh) {
    std::vector<Index> places;
    for (Index face = 0; face < mesh.face_count(); ++face) {
        if (const Vec3 normal = mesh.normal_of(face); normal.y > least_upward_cosine * glm::length(normal)) {
            places.insert(places.end(),
                          {mesh.place_at(3 * face), mesh.place_at(3 * face + 1), mesh.place_at(3 * face + 2)});
        }
    }
    return places;
}

}  // namespace

void keep_sheets_apart(Original& mesh, double reach) {
    std::vector<Index> places = upward_faces(mesh);
    if (places.empty()) {
        return;
    }
    const TriangleTree tree(mesh.positions, places);
    sort_distinct(places);
    const auto narrow = [&](Index place, bool is_lower, double gap) {
        mesh.leeways.resize(mesh.places.size());
        double& most = is_lower ? mesh.leeways[place].rise : mesh.leeways[place].sink;
        most = std::min(most, gap_share * gap);
    };
    for (const Index place : places) {
        stop_if_cancelled();
        const Ray upward{Vec3(mesh.positions[place]) - y_axis * reach, y_axis, 2 * reach};
        tree.cast(upward, [&](const TriangleTree::Hit& hit, double rest) {
            if (const double over = hit.distance - reach; std::abs(over) > least_sheet_gap) {
                narrow(place, over > 0, std::abs(over));
                std::ranges::for_each(tree.vertices(hit.triangle),
                                      [&](Index other) { narrow(other, over < 0, std::abs(over)); });
            }
            return rest;
        });
    }
}

}  // namespace splinecast
