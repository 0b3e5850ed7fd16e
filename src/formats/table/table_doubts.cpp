#include "formats/table/table_doubts.hpp"

#include <fmt/format.h>

#include "core/words.hpp"
#include "formats/common/coordinate_doubts.hpp"

namespace splinecast {
namespace {

/// The `--columns` list that takes the first two coordinates by these names, and any third as `third`.
std::string renamed_columns(const TableColumns& columns, std::string_view first, std::string_view second,
                            std::string_view third) {
    std::vector<std::string> names(columns.size(), "_");
    for (std::size_t place = 0; place < columns.size(); ++place) {
        const auto is = [&](Column column) { return columns.place_of(column) == place; };
        if (!columns.is_used(place)) {
            continue;
        }
        if (is(Column::x) || is(Column::east) || is(Column::y) || is(Column::north)) {
            names[place] = is(Column::x) || is(Column::east) ? first : second;
        } else {
            names[place] = is(Column::z) || is(Column::elevation) ? third : split_heading(columns.name_at(place)).name;
        }
    }
    return fmt::format("{}", fmt::join(names, ","));
}

/// Gives whether it warned.
bool warn_if_degrees(const PathDescription& path, const TableColumns& columns, const PathReading& reading) {
    const bool has_y_up = columns.are_3d() && columns.up_axis(reading.options) == UpAxis::y;
    std::vector<Vec2> places;
    std::vector<Vec2> swapped;
    for (const PathPoint& point : path.points) {
        places.emplace_back(point.position.x, has_y_up ? point.position.y : -point.position.z);
        swapped.emplace_back(places.back().y, places.back().x);
    }
    const bool is_in_order = looks_like_degrees(places);
    if (!is_in_order && !looks_like_degrees(swapped)) {
        return false;
    }
    reading.warn(
        WarningKind::doubt,
        fmt::format("{:.8g} and {:.8g} are taken as metres, but look like degrees; give --columns {}{}, or --columns "
                    "{} if metres are meant",
                    places.front().x, places.front().y,
                    renamed_columns(columns, is_in_order ? "lon" : "lat", is_in_order ? "lat" : "lon", "ele"),
                    is_in_order && looks_like_degrees(swapped) ? " (swap the two if latitude is first)" : "",
                    renamed_columns(columns, "x", "y", has_y_up ? "z" : "ele")));
    return true;
}

}  // namespace

void note_unused_columns(const TableRow& row, const TableColumns& columns, const PathReading& reading) {
    std::vector<std::string> names;
    for (std::size_t place = 0; place < std::min(row.fields.size(), columns.size()); ++place) {
        if (!columns.is_used(place) && parse_amount(row.fields[place])) {
            const std::string& name = columns.name_at(place);
            names.push_back(trim(name).empty() || name == "_" ? fmt::format("number {}", place + 1) : quote(name));
        }
    }
    if (!names.empty()) {
        reading.note(fmt::format("the numbers in the column{} {} are ignored; --columns says what a column holds",
                                 names.size() > 1 ? "s" : "", fmt::join(names, ", ")));
    }
}

void note_unclear_units(const TableColumns& columns, bool is_converted, const PathReading& reading) {
    const std::vector<Column> used = columns.used();
    const bool converts_lengths =
        is_converted && std::ranges::any_of(used, [&](Column column) {
            return quantity_of(column) == Quantity::length && columns.unit_size_of(column) != 1;
        });
    for (const Column column : used) {
        const std::string& unit = columns.unit_of(column);
        const std::string name = quote(columns.name_at(*columns.place_of(column)));
        if (!unit.empty() && quantity_of(column) != Quantity::plain && !(column == Column::roll && unit == "%") &&
            !unit_size(unit, quantity_of(column))) {
            reading.note(fmt::format("the unit {} of the column {} is not known, so its numbers are taken as they are",
                                     quote(unit), name));
        } else if (unit.empty() && quantity_of(column) == Quantity::length && converts_lengths) {
            reading.note(
                fmt::format("the column {} has no unit, so it is taken as metres while others are converted", name));
        }
    }
}

void warn_of_coordinates(const PathDescription& path, const TableColumns& columns, const PathReading& reading) {
    if (columns.are_geographic()) {
        return;
    }
    const bool has_unit =
        !columns.unit_of(columns.has(Column::x) ? Column::x : Column::east).empty() &&
        unit_size(columns.unit_of(columns.has(Column::x) ? Column::x : Column::east), Quantity::length);
    const bool is_said_to_be_metres = has_unit || !reading.options.columns.empty() || is_rescaled(reading.options);
    if ((is_said_to_be_metres || !warn_if_degrees(path, columns, reading)) && columns.are_3d() &&
        columns.up_axis(reading.options) == UpAxis::y) {
        warn_if_survey_is_y_up(path, reading.options, reading.inputs.diagnostics());
    }
}

}  // namespace splinecast
