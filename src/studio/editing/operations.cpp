#include "studio/editing/operations.hpp"

#include <map>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "formats/json/path_json.hpp"
#include "path/edit/baking.hpp"
#include "path/edit/edits.hpp"
#include "path/spline/shaping.hpp"
#include "studio/editing/landing.hpp"

namespace splinecast::studio {
namespace {

struct Request {
    const JsonPlace& json;
    const LayerPath& path;
    PathSpace space = path.space();

    [[nodiscard]] Landing landing() const {
        const JsonPlace onto = json.member("onto");
        return landing_at(path, index_at(onto.member("item")), onto.member("distance").number());
    }

    [[nodiscard]] Vec3 vector(const char* key) const {
        const std::vector<double> v = json.member(key).numbers(3, 3, "[x, y, z]");
        return {v[0], v[1], v[2]};
    }

    [[nodiscard]] bool flag(const char* key) const { return json.find(key) && json.member(key).boolean(); }

    [[nodiscard]] std::size_t point(const Draft& draft) const { return checked(json.member("point"), draft); }

    [[nodiscard]] std::set<std::size_t> points(const Draft& draft) const {
        const JsonPlace list = json.member("points");
        std::set<std::size_t> indices;
        for (std::size_t i = 0; i < list.size(); ++i) {
            indices.insert(checked(list.item(i), draft));
        }
        return indices;
    }

    static std::size_t checked(const JsonPlace& place, const Draft& draft) {
        if (index_at(place) >= draft.path.points.size()) {
            throw Error({draft.path.file}, "that point is gone; select one again");
        }
        return index_at(place);
    }
};

/// A point that moves on terrain stays on the ground if `from` was on it. Otherwise the file keeps its own heights, as
/// a plan's are all 0: one point at the ground's height among those would be a spike, and would change the curve.
Vec3 following_ground(const Vec3& from, Vec3 to, const PathSpace& space) {
    constexpr double on_ground = 0.01;  // Metres.
    const Vec3 start = from * space.scale;
    const bool was_on_it = std::abs(space.landed(start).y - start.y) < on_ground;
    to.y = was_on_it ? space.in_file(space.landed(Vec3(to.x, from.y, to.z) * space.scale).y) : from.y;
    return to;
}

void pull_handles(PathPoint& point, const Vec3& out) {
    point.corner = false;
    point.in = 0.0 - out;
    point.out = out;
}

/// The point whose height a new end follows on terrain: its neighbour, or else the start of another path of the list.
const PathPoint* guide_to_height(const std::vector<PathPoint>& points, bool at_start, const LayerPath& path) {
    if (points.size() > 1) {
        return &points[at_start ? 1 : points.size() - 2];
    }
    const auto other = std::ranges::find_if(path.others, [](const auto& each) { return !each.second.points.empty(); });
    return other == path.others.end() ? nullptr : &other->second.points.front();
}

Draft add_point(Draft draft, const Request& request) {
    const bool at_start = request.flag("at_start");
    const std::optional<Landing> landing = request.json.find("onto") ? std::optional(request.landing()) : std::nullopt;
    const Vec3 position =
        landing ? landing->position : request.space.in_file(request.space.landed(request.vector("position")));
    draft = at_start ? edits::prepend(std::move(draft), position) : edits::append(std::move(draft), position);
    std::vector<PathPoint>& points = draft.path.points;
    PathPoint& point = at_start ? points.front() : points.back();
    if (const PathPoint* guide = guide_to_height(points, at_start, request.path);
        guide != nullptr && request.space.ground && !landing) {
        point.position = following_ground(guide->position, position, request.space);
    }
    point.corner = draft.path.interpolation != Interpolation::linear;
    if (request.json.find("handle")) {
        const Vec3 ahead = request.space.in_file(request.vector("handle"));
        pull_handles(point, at_start ? 0.0 - ahead : ahead);
    }
    if (request.flag("takes_width")) {
        const std::optional<Vec2> width = width_for_new_path(request.path, landing);
        std::ranges::for_each(points, [&](PathPoint& each) { each.width = width; });
    }
    return draft;
}

Draft land_point(Draft draft, const Request& request) {
    const std::size_t index = request.point(draft);
    return edits::move(std::move(draft), index, request.landing().position);
}

/// `destination` takes a point's position in the file to its new one.
template <typename Destination>
Draft move_each(Draft draft, const Request& request, const Destination& destination) {
    std::map<std::size_t, Vec3> positions;
    for (const std::size_t index : request.points(draft)) {
        const Vec3& from = draft.path.points[index].position;
        positions[index] =
            request.space.ground ? following_ground(from, destination(from), request.space) : destination(from);
    }
    return edits::move_together(std::move(draft), positions);
}

Draft move_points(Draft draft, const Request& request) {
    const Vec3 shift = request.vector("by");
    return move_each(std::move(draft), request, [&](const Vec3& from) {
        // A coordinate that does not move is not rounded.
        return glm::mix(request.space.in_file(from * request.space.scale + shift), from, glm::equal(shift, Vec3(0)));
    });
}

Draft place_points(Draft draft, const Request& request) {
    const auto axis =
        static_cast<int>(request.json.member("axis").choice(std::to_array<std::string_view>({"x", "y", "z"})));
    return move_each(std::move(draft), request, [&](Vec3 position) {
        position[axis] = request.json.member("value").number() / request.space.scale;
        return position;
    });
}

Draft drag_handle(Draft draft, const Request& request) {
    const std::size_t index = request.point(draft);
    const bool is_in = request.json.member("side").text() == "in";
    const PathPoint knot = knot_at(draft.path, index);
    constexpr double in_line = 1e-3;  // Radians.
    const bool is_bent = knot.in != Vec3(0) && knot.out != Vec3(0) && angle_between(-*knot.in, *knot.out) > in_line;
    if (request.flag("broken") || is_bent) {
        PathPoint& point = draft.path.points[index];
        point.in = knot.in;
        point.out = knot.out;
        point.corner = true;
    }
    return edits::drag_handle(std::move(draft), index, is_in ? HandleSide::in : HandleSide::out,
                              request.space.in_file(request.vector("to")));
}

Draft pull(Draft draft, const Request& request) {
    pull_handles(draft.path.points[request.point(draft)], request.space.in_file(request.vector("handle")));
    return draft;
}

Draft make_corners(Draft draft, const Request& request) {
    for (const std::size_t index : request.points(draft)) {
        PathPoint& point = draft.path.points[index];
        point.corner = true;
        point.in = point.out = std::nullopt;
    }
    return draft;
}

Draft make_smooth(Draft draft, const Request& request) {
    for (const std::size_t index : request.points(draft)) {
        draft = edits::make_smooth(std::move(draft), index);
    }
    return draft;
}

Draft remove_points(Draft draft, const Request& request) {
    const std::set<std::size_t> indices = request.points(draft);
    // Removing a point removes its repeats too, so the rest are found by their source and not by their index.
    std::set<std::optional<std::size_t>> doomed;
    for (const std::size_t index : indices) {
        doomed.insert(draft.sources[index]);
    }
    for (std::size_t index = draft.sources.size(); index-- > 0;) {
        if (index < draft.sources.size() && doomed.contains(draft.sources[index])) {
            draft = edits::remove(std::move(draft), index);
        }
    }
    draft.path.closed = draft.path.closed && has_curve(draft.path);
    return draft;
}

/// One width would hold all along a path that had none, so the neighbours of the first get the width that it showed.
void hold_width_beside(const std::set<std::size_t>& indices, const Vec2& width, PathDescription& path) {
    const std::size_t count = path.points.size();
    for (const std::size_t index : indices) {
        if (index > 0 || path.closed) {
            path.points[(index + count - 1) % count].width = width;
        }
        if (index + 1 < count || path.closed) {
            path.points[(index + 1) % count].width = width;
        }
    }
}

std::optional<Vec2> pair_at(const std::optional<JsonPlace>& place) {
    const std::vector<double> v = place ? place->numbers(2, 2, "two numbers") : std::vector<double>();
    return place ? std::optional(Vec2(v[0], v[1])) : std::nullopt;
}

Draft set_key(Draft draft, const Request& request) {
    enum class Key { roll, time, scale, width, name };
    const auto key = static_cast<Key>(
        request.json.member("key").choice(std::to_array<std::string_view>({"roll", "time", "scale", "width", "name"})));
    const std::optional<JsonPlace> value = request.json.find("value");
    const std::set<std::size_t> indices = request.points(draft);
    const auto width_in_file = [&](const std::optional<Vec2>& width) {
        return width ? std::optional(Vec2(request.space.in_file(Vec3(*width, 0)))) : std::nullopt;
    };
    const auto has_width = [](const PathPoint& point) { return point.width.has_value(); };
    if (const auto shown = pair_at(request.json.find("beside"));
        shown && std::ranges::none_of(draft.path.points, has_width)) {
        hold_width_beside(indices, *width_in_file(shown), draft.path);
    }
    for (const std::size_t index : indices) {
        PathPoint& point = draft.path.points[index];
        if (key == Key::roll || key == Key::time) {
            (key == Key::roll ? point.roll : point.time) = value ? std::optional(value->number()) : std::nullopt;
        } else if (key == Key::name) {
            point.names.resize(value ? value->size() : 0);
            for (std::size_t i = 0; i < point.names.size(); ++i) {
                point.names[i] = value->item(i).text();
            }
        } else if (key == Key::scale) {
            point.scale = pair_at(value);
        } else {
            point.width = width_in_file(pair_at(value));
        }
    }
    return draft;
}

Draft insert_point(Draft draft, const Request& request) {
    return edits::insert(std::move(draft), request.json.member("distance").number() / request.space.scale);
}

Draft add_piece(Draft draft, const Request& request) {
    const PathDescription in_world{.pieces = {read_json_piece(request.json.member("piece"))}};
    return edits::add_piece(std::move(draft), scaled(in_world, 1 / request.space.scale).pieces.front());
}

template <Draft (*Edit)(Draft)>
Draft plainly(Draft draft, const Request& /*request*/) {
    return Edit(std::move(draft));
}

Draft unchanged(Draft draft) {
    return draft;
}

Draft run_operation(Draft draft, const Request& request) {
    static const std::map<std::string, Draft (*)(Draft, const Request&)> operations{
        {"add", add_point},
        {"land", land_point},
        {"move", move_points},
        {"place", place_points},
        {"handle", drag_handle},
        {"pull", pull},
        {"corner", make_corners},
        {"smooth", make_smooth},
        {"remove", remove_points},
        {"set", set_key},
        {"insert", insert_point},
        {"piece", add_piece},
        {"close", plainly<edits::close>},
        {"open", plainly<edits::open>},
        {"reverse", plainly<edits::reverse>},
        {"bake", plainly<as_plain_points>},
        {"keep", plainly<unchanged>},
    };
    const JsonPlace name = request.json.member("name");
    if (!operations.contains(name.text())) {
        name.fail_expecting("an operation");
    }
    return operations.at(name.text())(with_controls_as_handles(std::move(draft)), request);
}

/// Takes an option of the scene back out of the draft. Throws if the edit changed what the option decides.
template <typename Value>
void restore(Value& edited, const Value& own, const std::optional<Value>& option, const char* key) {
    if (option && edited != *option) {
        throw Error(fmt::format("the scene's key '{}' would undo this edit; clear that key first", key));
    }
    edited = option ? own : edited;
}

}  // namespace

std::size_t index_at(const JsonPlace& place) {
    const double number = place.number();
    if (!(number >= 0 && number <= limits::path_points) || number != std::floor(number)) {
        place.fail_expecting("an index");
    }
    return static_cast<std::size_t>(number);
}

Draft apply_operation(const LayerPath& path, const JsonPlace& operation) {
    const PathDescription& own = path.paths.front();
    if (path.paths.size() > 1) {
        throw Error({own.file}, fmt::format("{} paths are selected; to edit one, give its name or index as 'select'",
                                            path.paths.size()));
    }
    const PathOptions& options = path.options;
    Draft draft(own);
    draft.path.closed = options.closed.value_or(own.closed);
    draft.path.interpolation = options.interpolation.value_or(own.interpolation);
    draft = run_operation(std::move(draft), {operation, path});
    restore(draft.path.closed, own.closed, options.closed, options.closed == true ? "closed" : "open");
    restore(draft.path.interpolation, own.interpolation, options.interpolation, "interpolation");
    return draft;
}

}  // namespace splinecast::studio
