#include "formats/write_path.hpp"

#include <fmt/core.h>

#include "core/names.hpp"
#include "core/words.hpp"
#include "formats/drawing/polyline.hpp"
#include "formats/json/path_writer.hpp"
#include "formats/obj/write/obj_path_writer.hpp"
#include "formats/svg/svg_writer.hpp"
#include "formats/table/table_writer.hpp"
#include "path/points/laps.hpp"
#include "path/points/resolving.hpp"

namespace splinecast {
namespace {

/// What the path has and the format does not hold.
std::string lost_in(PathOutput format, const Knots& knots) {
    const auto any = [&](const auto& test) { return std::ranges::any_of(knots.points, test); };
    const bool is_table = format == PathOutput::csv;
    return list_of_those(
        {{format == PathOutput::svg &&
              any([](const PathPoint& p) { return p.position.y != 0 || p.out->y != 0 || p.in->y != 0; }),
          "heights"},
         {!is_table && any([](const PathPoint& p) { return p.roll.value_or(0) != 0 || p.up; }), "roll"},
         {!is_table && any([](const PathPoint& p) { return p.width.has_value(); }), "widths"},
         {any([](const PathPoint& p) { return p.scale.has_value(); }), "scales"},
         {any([](const PathPoint& p) { return p.time || p.rotation || p.look_at; }), "animation keys"}});
}

}  // namespace

PathText path_as_text(const Draft& draft, PathOutput format, const std::string& own_text, const PathOptions& options,
                      double tolerance) {
    if (format == PathOutput::json) {
        return {path_as_json(draft, own_text)};
    }
    const Path path(draft.path, {.corner_angle = options.corner_angle});
    const Knots knots = resolve_knots(draft.path, std::nullopt);
    PathText result;
    if (format == PathOutput::svg) {
        result.text = path_as_svg(knots, draft.path.name, draft.path.file);
    } else if (format == PathOutput::obj) {
        result.text = path_as_obj(as_polyline(path, tolerance, Interpolation::linear), path.closed(), draft.path.name);
    } else {
        const std::vector<PathPoint> points = as_polyline(path, tolerance, Interpolation::smooth);
        result.text = path_as_table(points);
        if (!path.closed() && looks_closed(points)) {
            result.notes.emplace_back("its ends are close together, so read it back with --open");
        }
    }
    if (const std::string lost = lost_in(format, knots); !lost.empty()) {
        result.notes.push_back(fmt::format("this format leaves out the path's {}; JSON keeps all", lost));
    }
    if (draft.path.frame != FrameMode::level) {
        result.notes.push_back(fmt::format("this format names no frame, so read it back with --frame {}",
                                           names::of(names::frame_modes, draft.path.frame)));
    }
    return result;
}

}  // namespace splinecast
