#include "formats/table/path_table.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/geometry.hpp"
#include "core/limits.hpp"
#include "core/words.hpp"
#include "formats/table/table_layout.hpp"
#include "formats/table/table_rows.hpp"
#include "path/points/laps.hpp"
#include "path/points/point_checks.hpp"

namespace splinecast {
namespace {

/// A spreadsheet's last rows may sum up the others, and say so in a column of labels.
bool is_summary(const TableRow& row) {
    return std::ranges::any_of(row.fields, [](std::string_view field) {
        constexpr auto labels =
            std::to_array<std::string_view>({"total", "totals", "grand total", "subtotal", "sum", "average", "mean"});
        return !field.empty() && field.front() > '9' &&
               std::ranges::count(labels, lowercase(field.substr(0, field.find(':')))) > 0;
    });
}

/// Whether the field's comma could be a thousands separator, as in 1,250.
bool could_be_thousands(std::string_view field) {
    const std::size_t first = field.find_first_not_of("+-");
    const std::size_t comma = field.find(',');
    return field[first] != '0' && comma > first && comma <= first + 3 && comma + 4 == field.size();
}

class PointReader {
public:
    PointReader(const TableLayout& layout, const std::string& file, const ReadPathOptions& options)
        : layout_(layout), columns_(layout.columns), file_(file), options_(options) {}

    PathPoint read(const TableRow& row) {
        row_ = &row;
        check_width();
        PathPoint point{.position = columns_.are_geographic() ? geographic_position() : position()};
        if (columns_.has(Column::roll)) {
            point.roll = number(Column::roll);
        }
        if (columns_.has(Column::width_left)) {
            point.width = Vec2{number(Column::width_left), number(Column::width_right)};
        } else if (columns_.has(Column::width)) {
            point.width = Vec2(number(Column::width) / 2);
        }
        if (point.width && point.width->x + point.width->y < 0) {
            fail(fmt::format("the width is {} in all; use 0 or more", point.width->x + point.width->y));
        }
        if (columns_.has(Column::up_x)) {
            point.up = vector(Column::up_x, Column::up_y, Column::up_z);
        }
        return point;
    }

    /// The first number with a comma, if every such number could have been a thousand times larger.
    [[nodiscard]] std::string_view doubtful_comma() const {
        return comma_is_certain_ ? std::string_view() : first_with_comma_;
    }

private:
    [[noreturn]] void fail(const std::string& problem) const { throw Error({file_, row_->line}, problem); }

    /// Extra fields usually mean that a decimal comma was taken for a separator, and that the rest have shifted.
    void check_width() const {
        const bool may_be_wider = !options_.columns.empty() || layout_.separator == ' ';
        if (row_->fields.size() > columns_.size() &&
            (!may_be_wider || (options_.columns.empty() && parse_table_number(row_->fields[columns_.size()])))) {
            fail(
                fmt::format("the row has {} fields, but the table has {} columns; quote any field that holds a "
                            "separator or a decimal comma, or name the columns with --columns",
                            row_->fields.size(), columns_.size()));
        }
    }

    /// In a table that has both points and commas in its numbers, one of them separates thousands, and there is no
    /// telling which.
    void check_decimal_mark(std::string_view field) {
        const std::size_t place = field.find_first_of(".,");
        if (place == std::string_view::npos) {
            return;
        }
        if (decimal_mark_ != 0 && decimal_mark_ != field[place]) {
            fail(fmt::format(
                "{} has a '{}', but earlier numbers have a '{}'; use one decimal mark, and no thousands separator",
                quote(field), field[place], decimal_mark_));
        }
        decimal_mark_ = field[place];
        if (decimal_mark_ == ',') {
            first_with_comma_ = first_with_comma_.empty() ? field : first_with_comma_;
            comma_is_certain_ = comma_is_certain_ || layout_.separator == ';' || !could_be_thousands(field);
        }
    }

    double number(Column column) {
        const std::size_t place = columns_.place_of(column).value_or(0);
        const std::string_view field = place < row_->fields.size() ? row_->fields[place] : std::string_view();
        const std::optional<double> value = parse_table_number(field);
        if (field.empty()) {
            fail(fmt::format("the column {} has no number; fill it in, or remove the row",
                             quote(columns_.name_at(place))));
        }
        if (!value || !std::isfinite(*value)) {
            fail(fmt::format("{} in the column {} is not a finite number; correct it, or start the line with #",
                             quote(field), quote(columns_.name_at(place))));
        }
        if (std::abs(*value) > limits::coordinate) {
            fail(fmt::format("{} is past the limit of ±{:g}; check the units", quote(field), limits::coordinate));
        }
        check_decimal_mark(field);
        return *value;
    }

    Vec3 vector(Column x, Column y, Column z) {
        const Vec3 v{number(x), number(y), number(z)};
        return options_.up == UpAxis::z ? from_plan(v.x, v.y, v.z) : v;
    }

    /// Longitude, latitude and elevation, to be projected once all are read.
    Vec3 geographic_position() {
        const Vec2 place{number(Column::longitude), number(Column::latitude)};
        if (const std::string fault = geo_fault(place); !fault.empty()) {
            fail(fault);
        }
        return {place, height(columns_.has(Column::elevation) ? Column::elevation : Column::z)};
    }

    Vec3 position() {
        const bool has_x = columns_.has(Column::x);
        if (has_x && columns_.has(Column::y) && columns_.has(Column::z)) {
            return vector(Column::x, Column::y, Column::z);
        }
        if (has_x && columns_.has(Column::z)) {
            const Vec3 v{number(Column::x), 0, number(Column::z)};
            return options_.up == UpAxis::z ? from_plan(v.x, 0, v.z) : v + y_axis * height(Column::elevation);
        }
        const bool xy = has_x && columns_.has(Column::y);
        const Vec2 plan{number(xy ? Column::x : Column::east), number(xy ? Column::y : Column::north)};
        return from_plan(plan.x, plan.y, height(columns_.has(Column::elevation) ? Column::elevation : Column::z));
    }

    double height(Column column) { return columns_.has(column) ? number(column) : 0; }

    const TableLayout& layout_;
    const TableColumns& columns_;
    const std::string& file_;
    const ReadPathOptions& options_;
    const TableRow* row_ = nullptr;
    char decimal_mark_ = 0;
    std::string_view first_with_comma_;
    bool comma_is_certain_ = false;
};

/// A misspelt name would otherwise lose a column of heights or widths in silence.
void note_unused_columns(const TableRow& row, const TableColumns& columns, const std::string& file,
                         Diagnostics& diagnostics) {
    std::vector<std::string> names;
    for (std::size_t place = 0; place < std::min(row.fields.size(), columns.size()); ++place) {
        if (!columns.is_used(place) && parse_table_number(row.fields[place])) {
            const std::string& name = columns.name_at(place);
            names.push_back(trim(name).empty() ? fmt::format("number {}", place + 1) : quote(name));
        }
    }
    if (!names.empty()) {
        diagnostics.guesses.push_back(
            fmt::format("{}: the numbers in the column{} {} are ignored; --columns says what a column holds", file,
                        names.size() > 1 ? "s" : "", fmt::join(names, ", ")));
    }
}

/// Counts the rows of points. Counting first lets the points be stored in one allocation, and a table past the limit be
/// refused before any is stored.
std::size_t count_rows(std::string_view text, const TableLayout& layout, const std::string& file) {
    TableRows rows(text, layout.separator);
    std::size_t count = 0;
    for (TableRow row; count <= limits::path_points && rows.next(row);) {
        count += row.comment || row.line < layout.first_line ? 0 : 1;
    }
    check_point_count(static_cast<double>(count), file);
    return count;
}

}  // namespace

PathDescription read_table_path(std::string_view text, const PathReading& reading) {
    const auto& [unused, file, options, projection, inputs] = reading;
    Diagnostics& diagnostics = inputs.diagnostics();
    const TableLayout layout = find_table_layout(text, options.columns, file, diagnostics);
    if (!layout.columns.foreign_unit().empty()) {
        diagnostics.guesses.push_back(
            fmt::format("{}: the unit of the column {} is ignored; numbers are taken as metres and degrees", file,
                        quote(layout.columns.foreign_unit())));
    }
    PathDescription path{.file = file};
    path.points.reserve(count_rows(text, layout, file));
    PointReader reader(layout, file, options);
    TableRows rows(text, layout.separator);
    for (TableRow row; rows.next(row);) {
        if (row.comment && !layout.columns.is_known(0) && row.fields.size() == layout.columns.size() &&
            parse_table_number(row.fields.back())) {
            diagnostics.guesses.push_back(fmt::format(
                "{}, line {}: it starts with #, so it is a comment and not a point; quote a label that does", file,
                row.line));
        }
        if (row.comment || row.line < layout.first_line) {
            continue;
        }
        if (is_summary(row)) {
            diagnostics.guesses.push_back(
                fmt::format("{}, line {}: the row sums up the others, so it is not taken as a point", file, row.line));
        } else {
            if (path.points.empty() && options.columns.empty()) {
                note_unused_columns(row, layout.columns, file, diagnostics);
            }
            path.points.push_back(reader.read(row));
        }
    }
    if (!reader.doubtful_comma().empty()) {
        throw Error(
            {file},
            fmt::format("the comma in {} could mark decimals or thousands; save the table with decimal points and no "
                        "thousands separator, or with semicolons between its fields",
                        quote(reader.doubtful_comma())));
    }
    if (layout.columns.are_geographic()) {
        projection.project(path, GeoSource::recorded, diagnostics);
    }
    if (!options.path.closed && looks_closed(path.points)) {
        path.closed = true;
        diagnostics.guesses.push_back(fmt::format(
            "{}: the ends are about one step apart, so the path is taken as closed; --open keeps it open", file));
    }
    if (options.path.closed.value_or(path.closed)) {
        drop_overrun(path, diagnostics);
    }
    return path;
}

}  // namespace splinecast
