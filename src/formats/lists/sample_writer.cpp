#include "formats/lists/sample_writer.hpp"

#include <fmt/format.h>

#include "core/limits.hpp"
#include "formats/common/ordered_text.hpp"
#include "formats/common/text_output.hpp"
#include "path/spline/spline.hpp"

namespace splinecast {
namespace {

constexpr auto sample_columns = std::to_array<std::string_view>(
    {"distance", "x", "y", "z", "forward_x", "forward_y", "forward_z", "up_x", "up_y", "up_z", "curvature"});

/// A row within this distance of the path's end, in metres, would only repeat the last row.
constexpr double same_distance = 1e-9;

std::array<double, sample_columns.size()> row_at(double distance, const Station& station) {
    const auto& [p, f, u] = std::tie(station.position, station.forward, station.up);
    return {distance, p.x, p.y, p.z, f.x, f.y, f.z, u.x, u.y, u.z, glm::length(station.curvature)};
}

double rows_of(const Path& path, double step) {
    const double rounding = 4 * std::numeric_limits<double>::epsilon() * path.length();
    return std::max(1.0, std::ceil((path.length() - same_distance - rounding) / step)) + 1;
}

}  // namespace

std::size_t count_samples(const std::vector<Path>& paths, double step) {
    double count = 0;
    for (const Path& path : paths) {
        count += rows_of(path, step);
    }
    check_piece_count(count, "rows", "use a larger --step");
    return static_cast<std::size_t>(count);
}

void write_samples(const std::vector<Path>& paths, double step, const Output& output, Sink& sink) {
    const bool as_json = output.format == OutputFormat::json;

    std::array<std::string, sample_columns.size()> leads;
    for (std::size_t i = 0; i < leads.size(); ++i) {
        leads.at(i) = as_json ? fmt::format("{}\"{}\":", i == 0 ? '{' : ',', sample_columns.at(i))
                              : std::string(i == 0 ? "" : ",");
    }
    const auto append_row = [&](const Path& path, std::size_t row, std::string& text) {
        const bool is_last = static_cast<double>(row + 1) == rows_of(path, step);
        const double distance = is_last ? path.length() : static_cast<double>(row) * step;
        const auto values =
            row_at(distance, path.spline().at(distance, is_last ? Approach::arriving : Approach::leaving));
        for (std::size_t i = 0; i < values.size(); ++i) {
            append_number(text += leads.at(i), values.at(i));
        }
        if (as_json) {
            text += is_last && &path == &paths.back() ? "}\n]}" : "},";
        }
        text += '\n';
    };
    OutputStream& file = sink.open(output.file);
    file.append(as_json ? "{\"version\":1,\"samples\":[\n" : fmt::format("{}\n", fmt::join(sample_columns, ",")));
    write_row_groups(file, paths.size(), [&](std::size_t group) {
        return Rows{count_samples({paths[group]}, step),
                    [&, group](std::size_t row, std::string& text) { append_row(paths[group], row, text); }};
    });
}

}  // namespace splinecast
