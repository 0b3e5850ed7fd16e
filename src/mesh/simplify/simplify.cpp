#include "mesh/simplify/simplify.hpp"

#include "mesh/simplify/reduced_parts.hpp"
#include "mesh/simplify/repeats.hpp"
#include "mesh/simplify/stacked_sheets.hpp"

namespace splinecast {
namespace {

std::vector<std::vector<Geometry>> levels_of(const Original& mesh, const SimplifyOptions& options) {
    Reduction reduction(mesh);
    Collapser collapser(reduction);
    reduce_repeats(reduction, collapser, options.tolerances.front());
    std::vector<std::vector<Geometry>> levels;
    for (const double tolerance : options.tolerances) {
        collapser.reduce({0, mesh.face_count()}, {mesh, tolerance}, Collapser::Scope::whole);
        levels.push_back(reduced_parts(reduction, options.scale));
    }
    return levels;
}

}  // namespace

std::vector<std::vector<Geometry>> simplified(std::span<const Surface> surfaces, std::vector<Geometry> parts,
                                              const SimplifyOptions& options) {
    Original mesh(surfaces, std::move(parts), options);
    keep_sheets_apart(mesh, 2 * options.tolerances.back());
    return levels_of(mesh, options);
}

Geometry simplified_shape(const std::vector<Geometry>& parts, const SimplifyOptions& options) {
    std::vector<Geometry> bare(1);
    for (const Geometry& part : parts) {
        append_geometry(bare.front(), {.positions = part.positions, .indices = part.indices});
    }
    Geometry shape = std::move(levels_of({std::vector<Surface>(1), std::move(bare), options}, options).front().front());
    std::vector<Vec3> sums(shape.positions.size());
    for (std::size_t i = 0; i < shape.indices.size(); i += 3) {
        const std::span<const Index> face = std::span(shape.indices).subspan(i, 3);
        const Vec3 normal = face_normal({shape.positions[face[0]], shape.positions[face[1]], shape.positions[face[2]]});
        std::ranges::for_each(face, [&](Index vertex) { sums[vertex] += normal; });
    }
    std::ranges::transform(sums, std::back_inserter(shape.normals),
                           [](const Vec3& sum) { return glm::vec3(unit_or(sum, y_axis)); });
    return shape;
}

}  // namespace splinecast
