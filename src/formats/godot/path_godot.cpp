#include "formats/godot/path_godot.hpp"

#include <set>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include "core/words.hpp"
#include "formats/godot/godot_text.hpp"
#include "mesh/pose.hpp"
#include "path/points/knots.hpp"
#include "path/points/point_checks.hpp"
#include "path/points/resolving.hpp"
#include "platform/input_file.hpp"

namespace splinecast {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t numbers_per_point = 9;  // Three vectors: the in handle, the out handle and the position.
constexpr std::size_t numbers_per_transform = 12;

Vec3 vector_at(const std::vector<double>& numbers, std::size_t first) {
    return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

bool is_set(const GodotSection& section, std::string_view flag) {
    return section.property(flag) != nullptr && section.property(flag)->text == "true";
}

/// Godot 4 gives a curve that starts within about 2.6° of upright an up along +X, and carries it on with no twist.
/// Godot 3 starts one with left along +X, as our frames do.
void frame_upright_start(PathDescription& path) {
    constexpr double least_cosine = 0.999;
    const Curve curve(spans_of(resolve_knots(path, std::nullopt)), path.closed);
    if (curve.length() > 0 && std::abs(curve.tangent(curve.locate(0)).y) > least_cosine) {
        path.points.front().up = x_axis;
        path.frame = FrameMode::minimal;
    }
}

/// `head` is the first section of the curve's file, which gives its format.
PathDescription read_curve(const GodotSection& section, const GodotSection& head) {
    PathDescription path{.closed = is_set(section, "closed")};
    const GodotValue* data = section.property("_data");
    if (data == nullptr) {
        return path;
    }
    const std::vector<double> numbers = data->entry("points").numbers(numbers_per_point);
    const std::vector<double> tilts = data->entry("tilts").numbers(1);
    const std::size_t count = numbers.size() / numbers_per_point;
    check_point_count(static_cast<double>(count), *data->file);
    if (!tilts.empty() && tilts.size() != count) {
        data->fail(fmt::format("the curve has {} points and {} tilts; save the file again", count, tilts.size()));
    }
    const bool is_tilted = std::ranges::any_of(tilts, [](double tilt) { return tilt != 0; });
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t first = i * numbers_per_point;
        path.points.push_back({.position = vector_at(numbers, first + numbers_per_point - 3),
                               .in = vector_at(numbers, first),
                               .out = vector_at(numbers, first + 3),
                               .roll = is_tilted ? std::optional(degrees(tilts[i])) : std::nullopt});
    }
    path.linear_roll = is_tilted;
    if (path.file = *data->file; head.attribute("format") != "2") {
        check_points(path);
        frame_upright_start(path);
    }
    return path;
}

/// The numbers in a node's property. Empty if the node does not have it, or its value is 2D or has no brackets.
std::vector<double> numbers_of(const GodotSection& node, std::string_view key, std::size_t count) {
    const GodotValue* value = node.property(key);
    return value == nullptr || value->text.find("2D") != std::string_view::npos || !value->text.ends_with(')') ||
                   value->text.starts_with("Vector2")
               ? std::vector<double>()
               : value->numbers(count);
}

/// The editor saves `transform`, whose basis comes row by row. Files from other tools give its parts.
Matrix local_transform(const GodotSection& node) {
    if (const std::vector<double> t = numbers_of(node, "transform", numbers_per_transform); !t.empty()) {
        Matrix matrix(
            glm::transpose(glm::dmat3(vector_at(t, 0), vector_at(t, 3), vector_at(t, numbers_per_point - 3))));
        matrix[3] = {vector_at(t, numbers_per_point), 1};
        return matrix;
    }
    const auto vector_or = [&](std::string_view key, const Vec3& fallback) {
        const std::vector<double> v = numbers_of(node, key, 3);
        return v.empty() ? fallback : vector_at(v, 0);
    };
    const Vec3 angles = vector_or("rotation", vector_or("rotation_degrees", Vec3(0)) * radians(1));
    return Pose{vector_or("position", vector_or("translation", Vec3(0))),
                glm::angleAxis(angles.y, y_axis) * glm::angleAxis(angles.x, x_axis) * glm::angleAxis(angles.z, z_axis),
                vector_or("scale", Vec3(1))}
        .matrix();
}

/// Gives each point an up vector. Under a tilted node the curve's own level plane is not the world's, so each point
/// must say which way is up.
void key_the_frames(PathDescription& path) {
    const Curve curve(spans_of(resolve_knots(path, std::nullopt)), path.closed || ends_on_its_start(path));
    if (curve.length() <= 0) {
        return;
    }
    const std::optional<Vec3> first_up = path.points.front().up;
    const Frames frames(curve, path.frame, first_up ? std::vector{UpKey{0, *first_up}} : std::vector<UpKey>());
    const std::vector<std::size_t> numbers = knot_numbers(path);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const CurvePlace place = curve.locate(curve.knot_distances()[numbers[i]]);
        path.points[i].up =
            glm::cross(curve.tangent(place), frames.at(curve, place, curve.tangent(place), Vec3(0)).left);
    }
}

PathDescription transformed(PathDescription path, const Matrix& matrix) {
    const glm::dmat3 linear(matrix);
    if (constexpr double upright = 1e-6; angle_between(linear[1], y_axis) > upright) {
        key_the_frames(path);
    }
    for (PathPoint& point : path.points) {
        point.position = matrix * glm::dvec4(point.position, 1);
        if (point.up) {
            point.up = linear * *point.up;
        }
        point.in = linear * point.in.value_or(Vec3(0));
        point.out = linear * point.out.value_or(Vec3(0));
        if (point.roll && glm::determinant(linear) < 0) {
            point.roll = -*point.roll;
        }
    }
    return path;
}

/// `res://` is the project's folder, which is the scene's or one above it.
std::optional<fs::path> find_resource(const fs::path& scene, const std::string& name, Inputs& inputs) {
    constexpr std::string_view scheme = "res://";
    const fs::path inner = name.starts_with(scheme) ? name.substr(scheme.size()) : name;
    const fs::path start = fs::absolute(scene).parent_path();
    std::optional<fs::path> nearest;
    for (fs::path folder = start; folder.has_relative_path(); folder = folder.parent_path()) {
        if (inputs.has_file(folder / inner) &&
            (!nearest || (name.starts_with(scheme) && inputs.has_file(folder / "project.godot")))) {
            nearest = fs::proximate(folder / inner);
        }
    }
    if (!nearest && inputs.has_file(start / inner.filename())) {
        nearest = scene.parent_path() / inner.filename();
    }
    return nearest;
}

class GodotScene {
public:
    GodotScene(std::string_view text, const PathReading& reading, bool keeps_paths)
        : reading_(reading), keeps_paths_(keeps_paths), sections_(parse_godot_text(text, reading.name)) {}

    std::vector<ListedPath> read() && {
        for (const GodotSection& section : sections_) {
            const std::string_view tag = section.tag.text;
            if (tag == "resource" && sections_.front().attribute("type") == "Curve3D") {
                add_path(read_curve(section, sections_.front()), reading_.file.stem().string());
            } else if ((tag == "sub_resource" || tag == "ext_resource") && section.attribute("type") == "Curve3D") {
                curves_[{tag == "ext_resource", section.attribute("id")}] = &section;
            } else if (tag == "node") {
                add_node(section);
            }
        }
        for (const GodotSection& section : sections_) {
            if (section.tag.text == "sub_resource" && section.attribute("type") == "Curve3D" &&
                !used_.contains(&section)) {
                add_path(read_curve(section, sections_.front()), section.attribute("id"));
            }
        }
        return std::move(paths_);
    }

private:
    void add_path(PathDescription path, const std::string& name, std::vector<std::string> aliases = {}) {
        check_point_count(points_ += static_cast<double>(path.points.size()), reading_.name);
        path.name = name;
        path.file = reading_.name;
        if (keeps_paths_) {
            paths_.push_back({std::move(path), std::move(aliases)});
        }
    }

    /// The world transform of the node with this node path. A parent that belongs to an instanced scene is not listed,
    /// and then the nearest listed ancestor stands in.
    [[nodiscard]] Matrix transform_of(std::string node) const {
        while (!node.empty() && !transforms_.contains(node)) {
            node.resize(node.find('/') == std::string::npos ? 0 : node.rfind('/'));
        }
        const auto found = transforms_.find(node.empty() ? "." : node);
        return found == transforms_.end() ? Matrix(1) : found->second;
    }

    void add_node(const GodotSection& node) {
        const std::string parent = node.attribute("parent");
        const std::string name = node.attribute("name");
        const std::string way = parent.empty() || parent == "." ? name : parent + "/" + name;
        const bool inherits = !is_set(node, "top_level") && node.attribute("type") != "Node";
        const Matrix world = (inherits ? transform_of(parent) : Matrix(1)) * local_transform(node);
        transforms_[parent.empty() ? "." : way] = world;
        const GodotValue* reference = node.property("curve");
        if (reference == nullptr) {
            return;
        }
        if (const auto curve = curves_.find({reference->text.starts_with("Ext"), reference->inner()});
            curve != curves_.end()) {
            used_.insert(curve->second);
            add_path(transformed(curve->first.first ? read_external(*curve->second)
                                                    : read_curve(*curve->second, sections_.front()),
                                 world),
                     name, {way});
        }
    }

    [[nodiscard]] PathDescription read_external(const GodotSection& reference) const {
        const std::string name = reference.attribute("path");
        const std::optional<fs::path> file = find_resource(reading_.file, name, reading_.inputs);
        if (!file || extension_of(*file) != "tres") {
            reference.tag.fail(
                fmt::format("the curve {} was not found as text; save it as .tres in the project, or beside the scene",
                            quote(name)));
        }
        const std::string file_name = file->string();
        const std::string text = reading_.inputs.read_text(*file);
        const std::vector<GodotSection> sections = parse_godot_text(text, file_name);
        return sections.empty() ? PathDescription{} : read_curve(sections.back(), sections.front());
    }

    const PathReading& reading_;
    bool keeps_paths_;
    std::vector<GodotSection> sections_;
    std::map<std::pair<bool, std::string>, const GodotSection*> curves_;  // Keyed by whether external, and by id.
    std::set<const GodotSection*> used_;
    std::map<std::string, Matrix> transforms_;
    std::vector<ListedPath> paths_;
    double points_ = 0;
};

}  // namespace

std::vector<ListedPath> read_godot_paths(std::string_view text, const PathReading& reading) {
    // Nodes can multiply a curve past the limit, so its points are counted before any are kept.
    GodotScene(text, reading, false).read();
    return GodotScene(text, reading, true).read();
}

}  // namespace splinecast
