#include "formats/table/table_writer.hpp"

#include "core/geometry.hpp"
#include "formats/common/text_output.hpp"

namespace splinecast {

std::string path_as_table(const std::vector<PathPoint>& points) {
    const bool has_roll = std::ranges::any_of(points, [](const PathPoint& point) { return point.roll.has_value(); });
    const bool has_corners = std::ranges::any_of(points, &PathPoint::corner);
    const PathPoint& first = points.front();
    std::string text = std::string("x,y,z") + (has_roll ? ",roll" : "") +
                       (first.width ? ",width_left,width_right" : "") + (first.up ? ",up_x,up_y,up_z" : "") +
                       (has_corners ? ",is_corner" : "") + '\n';
    const auto add = [&](bool is_wanted, std::initializer_list<double> values) {
        if (is_wanted) {
            text += ',';
            append_numbers(text, values);
        }
    };
    for (const PathPoint& point : points) {
        const Vec2 width = point.width.value_or(Vec2(0));
        const Vec3 up = point.up.value_or(y_axis);
        append_numbers(text, {point.position.x, point.position.y, point.position.z});
        add(has_roll, {point.roll.value_or(0)});
        add(first.width.has_value(), {width.x, width.y});
        add(first.up.has_value(), {up.x, up.y, up.z});
        add(has_corners, {point.corner ? 1.0 : 0.0});
        text += '\n';
    }
    return text;
}

}  // namespace splinecast
