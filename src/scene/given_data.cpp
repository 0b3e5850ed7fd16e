#include "scene/given_data.hpp"

namespace splinecast {
namespace {

// The `digest_of` functions name every field by a structured binding, so that adding a field without digesting it fails
// to compile.

Digest digest_of(const PathDescription& path) {
    const auto& [points, closed, interpolation, frame, name, file, pieces, linear_roll, layer, properties] = path;
    Digest digest;
    digest.add_each(points.size(), closed, interpolation, frame, name, file, linear_roll, layer, properties.size());
    for (const auto& [key, value] : properties) {
        digest.add_each(key, value);
    }
    for (const auto& [position, in, out, corner, roll, scale, width, up, time, rotation, look_at, names] : points) {
        digest.add_each(position, in, out, corner, roll, scale, width, up, time, rotation, look_at, names.size());
        std::ranges::for_each(names, [&](const std::string& own) { digest.add(own); });
    }
    for (const auto& [type, length, angle, radius, rise, bank, transition, shift, height, turns, own_name] : pieces) {
        digest.add_each(type, length, angle, radius, rise, bank, transition, shift, height, turns, own_name);
    }
    return digest;
}

Digest digest_of(const MeshArrays& mesh) {
    const auto& [parts, materials, name] = mesh;
    Digest digest;
    digest.add_each(parts.size(), name);
    for (const auto& [positions, indices, normals, uvs, colors, material] : parts) {
        digest.add_each(positions, indices, normals, uvs, colors, material);
    }
    for (const auto& [material_name, color, texture, double_sided] : materials) {
        digest.add_each(material_name, color, texture, double_sided);
    }
    return digest;
}

Digest digest_of(const Raster& map) {
    const auto& [columns, rows, values] = map;
    return Digest().add_each(columns, rows, values);
}

}  // namespace

GivenData::GivenData(std::string name, Contents contents) : name_(std::move(name)), contents_(std::move(contents)) {
    if (auto* path = std::get_if<PathDescription>(&contents_)) {
        path->file = name_;
    } else if (auto* mesh = std::get_if<MeshArrays>(&contents_)) {
        mesh->name = name_;
    } else if (const Raster& map = *heightmap(); map.values.empty() || map.values.size() != map.columns * map.rows) {
        throw Error({name_}, "the heightmap is empty or ragged; give it a value for each row and column");
    }
    digest_ = std::visit([](const auto& data) { return digest_of(data); }, contents_).add(contents_.index());
}

const PathDescription& GivenData::path() const {
    if (!std::holds_alternative<PathDescription>(contents_)) {
        throw Error({name_}, "a path is needed here, and the data of this name is not one; name other data, or a file");
    }
    return std::get<PathDescription>(contents_);
}

const MeshArrays& GivenData::mesh() const {
    if (!std::holds_alternative<MeshArrays>(contents_)) {
        throw Error({name_}, "a mesh is needed here, and the data of this name is not one; name other data, or a file");
    }
    return std::get<MeshArrays>(contents_);
}

}  // namespace splinecast
