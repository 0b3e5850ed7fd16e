#include "formats/obj/write/obj_path_writer.hpp"

#include <fmt/core.h>

#include "formats/common/text_output.hpp"

namespace splinecast {

// Each edge has its own statement, since some programs read only the first two vertices of one.
std::string path_as_obj(std::span<const PathPoint> points, bool closed, const std::string& name) {
    const std::size_t count = points.size() - (closed ? 1 : 0);
    std::string text = fmt::format("o {}\n", name.empty() ? "path" : on_one_line(name));
    for (const PathPoint& point : points.first(count)) {
        text += 'v';
        for (const double coordinate : {point.position.x, point.position.y, point.position.z}) {
            text += ' ';
            append_number(text, coordinate);
        }
        text += '\n';
    }
    for (std::size_t i = 1; i < points.size(); ++i) {
        text += fmt::format("l {} {}\n", i, i % count + 1);
    }
    return text;
}

}  // namespace splinecast
