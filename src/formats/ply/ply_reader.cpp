#include "formats/ply/ply_reader.hpp"

#include <map>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/srgb.hpp"
#include "formats/images/images.hpp"
#include "formats/materials/phong_material.hpp"
#include "formats/ply/ply_data.hpp"
#include "mesh/processing/prepare.hpp"
#include "mesh/processing/triangulate.hpp"

namespace splinecast {
namespace {

using PlyEntry = std::vector<std::vector<double>>;
using PlyNames = std::initializer_list<std::string_view>;

/// A property of an element, found by any of its usual names.
class PlyField {
public:
    PlyField(const PlyElement& element, PlyNames names) {
        const auto found = std::ranges::find_first_of(element.properties, names, {}, &PlyProperty::name);
        if (found != element.properties.end()) {
            place_ = static_cast<std::size_t>(found - element.properties.begin());
            type_ = found->type;
        }
    }

    [[nodiscard]] bool exists() const { return place_ != absent; }
    [[nodiscard]] PlyType type() const { return type_; }

    [[nodiscard]] std::span<const double> list(const PlyEntry& entry) const {
        return exists() ? entry[place_] : std::span<const double>();
    }
    [[nodiscard]] double number(const PlyEntry& entry, double fallback = 0) const {
        return list(entry).empty() ? fallback : list(entry).front();
    }

private:
    static constexpr std::size_t absent = SIZE_MAX;

    std::size_t place_ = absent;
    PlyType type_;
};

/// A value too large for a float is as useless as one that is not a number.
float as_float(double value) {
    return std::abs(value) <= limits::coordinate ? static_cast<float>(value) : 0;
}

/// The colours of one element's entries.
class PlyColours {
public:
    explicit PlyColours(const PlyElement& element)
        : fields_{PlyField(element, {"red", "r", "diffuse_red"}), PlyField(element, {"green", "g", "diffuse_green"}),
                  PlyField(element, {"blue", "b", "diffuse_blue"}), PlyField(element, {"alpha", "a"})} {}

    void read(const PlyEntry& entry) {
        if (fields_[0].exists()) {
            glm::vec4& colour = levels_.emplace_back();
            for (int channel = 0; channel < 4; ++channel) {
                colour[channel] = as_float(fields_[static_cast<std::size_t>(channel)].number(entry));
            }
            greatest_ = std::max({greatest_, colour.r, colour.g, colour.b});
        }
    }

    /// Whole numbers count to 255, or to 65,535 if they need to, and real ones to 1 unless they go well past it.
    [[nodiscard]] std::vector<glm::vec4> linear() && {
        constexpr auto byte = static_cast<float>(srgb::brightest);
        const bool is_fraction = fields_[0].type().kind == PlyType::Kind::real && greatest_ < 2;
        const float whole = greatest_ > byte ? float{UINT16_MAX} : byte;
        for (glm::vec4& colour : levels_) {
            colour = linear_colour(colour / (is_fraction ? 1 : whole));
            colour.a = fields_[3].exists() ? colour.a : 1;
        }
        return std::move(levels_);
    }

private:
    std::array<PlyField, 4> fields_;
    std::vector<glm::vec4> levels_;
    float greatest_ = 0;
};

/// The faces that have one texture.
struct PlyFaces {
    std::vector<Index> corners;
    std::vector<Index> sizes;
    std::vector<glm::vec2> uvs;    // For each corner, or empty.
    std::vector<glm::vec4> tints;  // For each corner, or empty.
};

class PlyReader {
public:
    PlyReader(std::string bytes, const MeshReading& reading)
        : reading_(reading), data_(std::move(bytes), reading.file.string()), images_(reading.file, reading.inputs) {}

    MeshParts read() && {
        const auto vertices = std::ranges::find(data_.elements(), "vertex", &PlyElement::name);
        vertex_count_ = vertices == data_.elements().end() ? 0 : vertices->count;
        for (const PlyElement& element : data_.elements()) {
            read_element(element, vertices != data_.elements().end() && &element == &*vertices);
        }
        std::vector<Index> used;
        for (const auto& [texture, faces] : faces_) {
            used.insert(used.end(), faces.corners.begin(), faces.corners.end());
        }
        LocalPositions local = localised(std::exchange(positions_, {}), std::exchange(used, {}));
        vertices_.positions = std::move(local.positions);
        MeshParts parts;
        for (auto& [texture, faces] : faces_) {
            if (!faces.sizes.empty() && reading_.objects.draws(ObjectTree::root)) {
                parts.push_back({primitive_of(std::move(faces), texture), {translation_by(local.origin)}});
            }
        }
        return parts;
    }

private:
    void read_element(const PlyElement& element, bool holds_the_vertices) {
        if (holds_the_vertices) {
            read_vertices(element);
        } else if (element.name == "face") {
            read_faces(element);
        } else {
            const PlyField strips(element, {"vertex_indices", "vertex_index"});
            for (std::size_t i = 0; i < element.count; ++i) {
                const std::span<const double> corners = strips.list(data_.next(element));
                add_strips(element.name == "tristrips" ? corners : std::span<const double>());
            }
        }
    }

    void read_vertices(const PlyElement& element) {
        const auto field = [&](PlyNames names) { return PlyField(element, names); };
        const std::array place{field({"x"}), field({"y"}), field({"z"})};
        const std::array normal{field({"nx", "normal_x"}), field({"ny", "normal_y"}), field({"nz", "normal_z"})};
        const std::array uv{field({"s", "u", "texture_u", "texture_s", "tx"}),
                            field({"t", "v", "texture_v", "texture_t", "ty"})};
        if (element.count > 0 && (!place[0].exists() || !place[1].exists())) {
            throw Error({reading_.file.string()},
                        "its vertices have no properties called x and y; name them so in the header");
        }
        PlyColours colours(element);
        for (std::size_t i = 0; i < element.count; ++i) {
            const PlyEntry& entry = data_.next(element);
            const Vec3 position{place[0].number(entry), place[1].number(entry), place[2].number(entry)};
            if (!(glm::length(position) < infinity) || Box{position, position}.reach() > limits::coordinate) {
                data_.fail(fmt::format("vertex {} is not within ±{:g}", i, limits::coordinate));
            }
            positions_.push_back(position);
            if (normal[0].exists()) {
                vertices_.normals.emplace_back(as_float(normal[0].number(entry)), as_float(normal[1].number(entry)),
                                               as_float(normal[2].number(entry)));
            }
            if (uv[0].exists() && uv[1].exists()) {
                uvs_.emplace_back(as_float(uv[0].number(entry)), as_float(uv[1].number(entry)));
            }
            colours.read(entry);
        }
        colours_ = std::move(colours).linear();
    }

    void add_face(std::span<const double> corners, PlyFaces& faces) {
        check_corner_count(corners.size(), {reading_.file.string()});
        check_base_triangle_count(triangles_ += std::max(0.0, static_cast<double>(corners.size()) - 2),
                                  reading_.file.string());
        for (const double vertex : corners) {
            if (!(vertex >= 0 && vertex < static_cast<double>(vertex_count_))) {
                data_.fail(fmt::format("a face names vertex {}, but there are only {}", vertex, vertex_count_));
            }
            faces.corners.push_back(static_cast<Index>(vertex));
        }
        faces.sizes.push_back(static_cast<Index>(corners.size()));
    }

    void read_faces(const PlyElement& element) {
        const PlyField corners(element, {"vertex_indices", "vertex_index"});
        const PlyField uvs(element, {"texcoord"});
        const PlyField texture(element, {"texnumber"});
        PlyColours colours(element);
        std::vector<std::pair<PlyFaces*, std::size_t>> ends;  // Where each face's corners end.
        for (std::size_t i = 0; i < element.count; ++i) {
            const PlyEntry& entry = data_.next(element);
            const double number = texture.number(entry);
            const bool is_textured = number >= 0 && number < static_cast<double>(data_.textures().size());
            PlyFaces& faces = faces_[is_textured ? static_cast<std::size_t>(number) : data_.textures().size()];
            add_face(corners.list(entry), faces);
            if (const std::span<const double> values = uvs.list(entry); values.size() == 2 * faces.sizes.back()) {
                faces.uvs.resize(faces.corners.size() - faces.sizes.back());
                for (std::size_t j = 0; j < values.size(); j += 2) {
                    faces.uvs.emplace_back(as_float(values[j]), as_float(values[j + 1]));
                }
            }
            colours.read(entry);
            ends.emplace_back(&faces, faces.corners.size());
        }
        const std::vector<glm::vec4> tints = std::move(colours).linear();
        for (std::size_t i = 0; i < tints.size(); ++i) {
            ends[i].first->tints.resize(ends[i].second, tints[i]);
        }
    }

    /// A -1 ends one strip and starts the next. Every other triangle of a strip is listed backward.
    void add_strips(std::span<const double> corners) {
        std::size_t length = 0;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            length = corners[i] == -1 ? 0 : length + 1;
            if (length >= 3) {
                add_face(std::array{corners[i - 1 - length % 2], corners[i - 2 + length % 2], corners[i]}, faces_[0]);
            }
        }
    }

    std::shared_ptr<const Material> material_of(std::size_t texture) {
        if (texture >= data_.textures().size()) {
            return nullptr;
        }
        const std::string& image = data_.textures()[texture];
        return PhongConverter(reading_, [&](const std::string& name) { return images_.from_file(name); })
            .convert({.name = std::filesystem::path(image).stem().string(), .colour_maps = {{image}}});
    }

    /// Vertices are shared, unless faces have values of their own or use only some of them.
    Primitive primitive_of(PlyFaces faces, std::size_t texture) {
        const bool has_face_uvs = !faces.uvs.empty();
        const bool has_tints = !faces.tints.empty() && colours_.empty();
        const bool is_shared = !has_face_uvs && !has_tints && faces_.size() == 1;
        faces.uvs.resize(has_face_uvs ? faces.corners.size() : 0);
        faces.tints.resize(has_tints ? faces.corners.size() : 0, glm::vec4(1));
        std::vector<Index> sources(is_shared ? vertex_count_ : faces.corners.size());
        std::iota(sources.begin(), sources.end(), 0);
        if (!is_shared) {
            std::swap(sources, faces.corners);
        }
        Primitive primitive{{material_of(texture)}, gather_vertices(vertices_, sources)};
        const bool has_uvs = has_face_uvs || !uvs_.empty();
        const bool has_colours = has_tints || !colours_.empty();
        std::vector<float>& values = primitive.geometry.attributes;
        for (std::size_t i = 0; i < sources.size(); ++i) {
            if (has_uvs) {
                const glm::vec2 uv = has_face_uvs ? faces.uvs[i] : uvs_[sources[i]];
                values.insert(values.end(), {uv.x, 1 - uv.y});  // Our V runs down the image.
            }
            if (has_colours) {
                const glm::vec4 colour = has_tints ? faces.tints[i] : colours_[sources[i]];
                values.insert(values.end(), {colour.r, colour.g, colour.b, colour.a});
            }
        }
        primitive.surface.attributes = usual_attributes(has_uvs, has_colours);
        triangulate_polygons(primitive.geometry.positions, faces.corners, faces.sizes, primitive.geometry.indices);
        return primitive;
    }

    const MeshReading& reading_;
    PlyData data_;
    ImageLoader images_;
    std::size_t vertex_count_ = 0;
    std::vector<Vec3> positions_;
    Geometry vertices_;
    std::vector<glm::vec2> uvs_;
    std::vector<glm::vec4> colours_;
    std::map<std::size_t, PlyFaces> faces_;  // By their texture. One past the last is no texture.
    double triangles_ = 0;
};

}  // namespace

MeshParts read_ply(std::string bytes, const MeshReading& reading) {
    return PlyReader(std::move(bytes), reading).read();
}

}  // namespace splinecast
