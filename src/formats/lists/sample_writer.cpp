#include "formats/lists/sample_writer.hpp"

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/names.hpp"
#include "core/words.hpp"
#include "formats/common/ordered_text.hpp"
#include "formats/common/text_output.hpp"
#include "layout/rules/measures.hpp"

namespace splinecast {
namespace {

constexpr auto sample_columns = std::to_array<std::string_view>(
    {"distance", "x", "y", "z", "forward_x", "forward_y", "forward_z", "up_x", "up_y", "up_z", "curvature"});

constexpr std::array measure_columns{Measure::turn, Measure::grade, Measure::bank, Measure::width, Measure::height};

/// A row within this distance of the path's end, in metres, would only repeat the last row.
constexpr double same_distance = 1e-9;

std::array<double, sample_columns.size()> row_at(double distance, const Station& station) {
    const auto& [p, f, u] = std::tie(station.position, station.forward, station.up);
    return {distance, p.x, p.y, p.z, f.x, f.y, f.z, u.x, u.y, u.z, glm::length(station.curvature)};
}

/// What comes before each column's value in a row.
std::vector<std::string> leads_of(Words columns, bool as_json) {
    std::vector<std::string> leads;
    leads.reserve(columns.size());
    for (const std::string_view column : columns) {
        leads.push_back(as_json ? fmt::format("{}\"{}\":", leads.empty() ? '{' : ',', column)
                                : std::string(leads.empty() ? "" : ","));
    }
    return leads;
}

/// A measure has no value off the terrain.
void append_reading(std::string& text, double value, bool as_json) {
    if (std::isfinite(value)) {
        append_number(text, value);
    } else if (as_json) {
        text += "null";
    }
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

void write_samples(const std::vector<Path>& paths, const SampleOptions& options, const Output& output, Sink& sink) {
    const bool as_json = output.format == OutputFormat::json;
    const double step = options.step;
    std::vector<std::string_view> columns(sample_columns.begin(), sample_columns.end());
    MeasureSet wanted;
    for (const Measure measure : std::span(measure_columns).first(options.measures ? measure_columns.size() : 0)) {
        columns.push_back(names::of(measure_names, measure));
        wanted.add(measure);
    }
    const std::vector<std::string> leads = leads_of(columns, as_json);
    const auto append_row = [&](const Path& path, const Measurer& measurer, std::size_t row, std::string& text) {
        const bool is_last = static_cast<double>(row + 1) == rows_of(path, step);
        const double distance = is_last ? path.length() : static_cast<double>(row) * step;
        const Approach approach = is_last ? Approach::arriving : Approach::leaving;
        const auto values = row_at(distance, path.spline().at(distance, approach));
        for (std::size_t i = 0; i < values.size(); ++i) {
            append_number(text += leads[i], values.at(i));
        }
        Readings readings;
        measurer.read(distance, approach, readings);
        for (std::size_t i = values.size(); i < leads.size(); ++i) {
            append_reading(text += leads[i], readings[measure_columns.at(i - values.size())], as_json);
        }
        if (as_json) {
            text += is_last && &path == &paths.back() ? "}\n]}" : "},";
        }
        text += '\n';
    };
    OutputStream& file = sink.open(output.file);
    file.append(as_json ? "{\"version\":1,\"samples\":[\n" : fmt::format("{}\n", fmt::join(columns, ",")));
    write_row_groups(file, paths.size(), [&](std::size_t group) {
        return Rows{count_samples({paths[group]}, step),
                    [&, group, measurer = Measurer(paths[group], {}, options.ground, false, wanted)](
                        std::size_t row, std::string& text) { append_row(paths[group], measurer, row, text); }};
    });
}

}  // namespace splinecast
