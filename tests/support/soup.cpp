#include "support/soup.hpp"

#include <map>
#include <set>
#include <span>
#include <stdexcept>

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

namespace splinecast {
namespace {

using Point = std::array<double, 3>;

Point key_of(const Vec3& v) {
    return {v.x, v.y, v.z};
}

Vec3 to_vector(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

void add_mesh(const aiMesh& mesh, const aiMatrix4x4& place, Soup& soup) {
    const aiMatrix3x3 for_normals = aiMatrix3x3(place).Inverse().Transpose();
    const auto corner = [&](unsigned i) {
        return Soup::Corner{to_vector(place * mesh.mVertices[i]), to_vector(for_normals * mesh.mNormals[i]),
                            mesh.HasTextureCoords(0) ? to_vector(mesh.mTextureCoords[0][i]) : Vec3(0)};
    };
    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        soup.triangles.push_back({corner(face.mIndices[0]), corner(face.mIndices[1]), corner(face.mIndices[2])});
    }
}

void add_node(const aiScene& scene, const aiNode& node, const aiMatrix4x4& parent, const std::string& ending,
              Soup& soup) {
    const aiMatrix4x4 place = parent * node.mTransformation;
    for (const unsigned mesh :
         std::span(node.mMeshes, std::string_view(node.mName.C_Str()).ends_with(ending) ? node.mNumMeshes : 0)) {
        add_mesh(*scene.mMeshes[mesh], place, soup);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        add_node(scene, *child, place, ending, soup);
    }
}

Vec3 face_vector(const Soup::Triangle& triangle) {
    return glm::cross(triangle[1].position - triangle[0].position, triangle[2].position - triangle[0].position) / 2.0;
}

std::map<std::pair<Point, Point>, int> count_edges(const Soup& soup) {
    std::map<std::pair<Point, Point>, int> uses;
    for (const Soup::Triangle& triangle : soup.triangles) {
        for (std::size_t i = 0; i < 3; ++i) {
            if (triangle[i].position != triangle[(i + 1) % 3].position) {
                ++uses[{key_of(triangle[i].position), key_of(triangle[(i + 1) % 3].position)}];
            }
        }
    }
    return uses;
}

}  // namespace

Soup::Soup(const std::string& file, const std::string& ending) {
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFile(file, 0);
    if (scene == nullptr) {
        throw std::runtime_error("Assimp cannot read " + file + ": " + importer.GetErrorString());
    }
    add_node(*scene, *scene->mRootNode, {}, ending, *this);
}

std::vector<Soup::Corner> Soup::corners() const {
    std::vector<Corner> all;
    for (const Triangle& triangle : triangles) {
        all.insert(all.end(), triangle.begin(), triangle.end());
    }
    return all;
}

Box Soup::bounds() const {
    Box box;
    for (const Corner& corner : corners()) {
        box.add(corner.position);
    }
    return box;
}

double Soup::area() const {
    double sum = 0;
    for (const Triangle& triangle : triangles) {
        sum += glm::length(face_vector(triangle));
    }
    return sum;
}

double Soup::volume() const {
    double sum = 0;
    for (const Triangle& triangle : triangles) {
        sum += glm::dot(face_vector(triangle), triangle[0].position) / 3;
    }
    return sum;
}

double Soup::area_facing_down() const {
    double sum = 0;
    for (const Triangle& triangle : triangles) {
        sum += std::max(0.0, -face_vector(triangle).y);
    }
    return sum;
}

std::size_t Soup::flat_count() const {
    return static_cast<std::size_t>(std::ranges::count_if(
        triangles, [](const Triangle& triangle) { return glm::length(face_vector(triangle)) < 1e-14; }));
}

std::vector<double> Soup::levels(int axis) const {
    std::set<double> values;
    for (const Corner& corner : corners()) {
        values.insert(std::round(corner.position[axis] * 1e4) / 1e4);
    }
    return {values.begin(), values.end()};
}

std::vector<std::array<Vec3, 2>> Soup::open_edges() const {
    const auto uses = count_edges(*this);
    std::vector<std::array<Vec3, 2>> open;
    for (const auto& [edge, count] : uses) {
        const auto& [from, to] = edge;
        if (!uses.contains({to, from})) {
            open.push_back({Vec3(from[0], from[1], from[2]), Vec3(to[0], to[1], to[2])});
        }
    }
    return open;
}

std::size_t Soup::borders() const {
    std::map<Point, Point> parents;
    const auto root = [&](Point point) {
        while (parents.try_emplace(point, point).first->second != point) {
            point = parents[point];
        }
        return point;
    };
    for (const auto& [from, to] : open_edges()) {
        const Point joined = root(key_of(to));
        parents[root(key_of(from))] = joined;
    }
    return static_cast<std::size_t>(
        std::ranges::count_if(parents, [](const auto& entry) { return entry.first == entry.second; }));
}

bool Soup::is_watertight() const {
    return open_edges().empty() &&
           std::ranges::all_of(count_edges(*this), [](const auto& entry) { return entry.second == 1; });
}

double Soup::worst_normal() const {
    double worst = 0;
    for (const Triangle& triangle : triangles) {
        for (const Corner& corner : triangle) {
            // A sliver's own direction is only rounding.
            if (const Vec3 face = face_vector(triangle); glm::length(face) > 1e-5) {
                worst = std::max(worst, degrees(angle_between(face, corner.normal)));
            }
        }
    }
    return worst;
}

}  // namespace splinecast
