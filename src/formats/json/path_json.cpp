#include "formats/json/path_json.hpp"

#include <array>

#include "core/geometry.hpp"
#include "core/job.hpp"
#include "core/names.hpp"
#include "formats/common/json_document.hpp"
#include "formats/properties/json_properties.hpp"
#include "path/points/piece_shapes.hpp"
#include "path/points/point_checks.hpp"

namespace splinecast {
namespace {

constexpr auto path_keys =
    std::to_array<std::string_view>({"version", "closed", "interpolation", "frame", "linear_roll", "points", "pieces"});
constexpr auto point_key_names = [] {
    std::array<std::string_view, point_keys.size()> names;
    std::ranges::transform(point_keys, names.begin(), &PointKey::name);
    return names;
}();

Vec3 read_vector(const JsonPlace& place, UpAxis up) {
    const std::vector<double> v = place.numbers(2, 3, "[x, y, z] or a plan point [x, y]");
    if (v.size() == 2) {
        return from_plan(v[0], v[1]);
    }
    return up == UpAxis::z ? from_plan(v[0], v[1], v[2]) : Vec3(v[0], v[1], v[2]);
}

/// Reads two numbers. A single number is multiplied by `share`, and used for both.
Vec2 read_pair(const JsonPlace& place, double share, std::string_view form) {
    if (place.is_number()) {
        return Vec2(place.number() * share);
    }
    const std::vector<double> v = place.numbers(2, 2, form);
    return {v[0], v[1]};
}

glm::dvec4 read_rotation(const JsonPlace& place, UpAxis up) {
    const std::vector<double> q = place.numbers(4, 4, "a quaternion [x, y, z, w]");
    return {up == UpAxis::z ? from_plan(q[0], q[1], q[2]) : Vec3(q[0], q[1], q[2]), q[3]};
}

/// A name may hold any JSON, but only text can name a place.
std::vector<std::string> read_names(const JsonPlace& place) {
    const Json& given = member_or_null(place.value(), "name");
    std::vector<std::string> names;
    for (const Json& name : given.is_array() ? given : Json::array({given})) {
        if (name.is_string() && !name.get_ref<const std::string&>().empty()) {
            names.push_back(name.get<std::string>());
        }
    }
    return names;
}

PathPoint read_point(const JsonPlace& place, UpAxis up) {
    if (!place.is_object()) {
        return {.position = read_vector(place, up)};
    }
    place.check_keys(point_key_names);
    const auto read = [&](const char* key, const auto& reader) {
        const std::optional<JsonPlace> member = place.find(key);
        return member ? std::optional(reader(*member)) : std::nullopt;
    };
    const auto vector = [&](const JsonPlace& member) { return read_vector(member, up); };
    const auto number = [](const JsonPlace& member) { return member.number(); };
    return {
        .position = vector(place.member("position")),
        .in = read("in", vector),
        .out = read("out", vector),
        .corner = read("corner", [](const JsonPlace& member) { return member.boolean(); }).value_or(false),
        .roll = read("roll", number),
        .scale = read("scale", [](const JsonPlace& member) { return read_pair(member, 1, "a number or [x, y]"); }),
        .width =
            read("width", [](const JsonPlace& member) { return read_pair(member, 0.5, "a number or [left, right]"); }),
        .up = read("up", vector),
        .time = read("time", number),
        .rotation = read("rotation", [&](const JsonPlace& member) { return read_rotation(member, up); }),
        .look_at = read("look_at", vector),
        .names = place.value().contains("name") ? read_names(place) : std::vector<std::string>(),
    };
}

std::vector<PathPoint> read_points(const JsonPlace& list, UpAxis up) {
    check_point_count(static_cast<double>(list.size()), list.location().file);
    std::vector<PathPoint> points;
    points.reserve(list.size());
    for (std::size_t i = 0; i < list.size(); ++i) {
        stop_if_cancelled();
        points.push_back(read_point(list.item(i), up));
    }
    return points;
}

}  // namespace

TrackPiece read_json_piece(const JsonPlace& place) {
    TrackPiece piece{static_cast<PieceType>(place.member("type").choice(names::piece_types))};
    std::vector<std::string_view> known{"type"};
    std::ranges::transform(keys_of(piece.type), std::back_inserter(known), &PieceKey::name);
    place.check_keys(known);
    for (const PieceKey& key : keys_of(piece.type)) {
        if (const std::string name(key.name); key.required || place.find(name)) {
            piece.*key.member = place.member(name).number();
        }
    }
    if (const auto name = place.find("name"); name && name->is_text()) {
        piece.name = name->text();
    }
    return piece;
}

PathDescription read_json_path(const JsonPlace& root, UpAxis up) {
    PathDescription path{.file = root.location().file};
    if (root.is_array()) {
        path.points = read_points(root, up);
        return path;
    }
    root.check_version(path_format_version);
    root.check_keys(path_keys);
    if (const auto name = root.find("name"); name && name->is_text()) {
        path.name = name->text();
    }
    path.layer = layer_in(member_or_null(root.value(), "extras"));
    path.properties = properties_in(member_or_null(root.value(), "extras"));
    if (const auto closed = root.find("closed")) {
        path.closed = closed->boolean();
    }
    if (const auto interpolation = root.find("interpolation")) {
        path.interpolation = static_cast<Interpolation>(interpolation->choice(names::interpolations));
    }
    if (const auto frame = root.find("frame")) {
        path.frame = static_cast<FrameMode>(frame->choice(names::frame_modes));
    }
    if (const auto linear_roll = root.find("linear_roll")) {
        path.linear_roll = linear_roll->boolean();
    }
    const std::optional<JsonPlace> pieces = root.find("pieces");
    for (std::size_t i = 0; pieces && i < pieces->size(); ++i) {
        path.pieces.push_back(read_json_piece(pieces->item(i)));
    }
    if (const auto points = root.find("points")) {
        path.points = read_points(*points, up);
    }
    return path;
}

}  // namespace splinecast
