#include "formats/table/path_table.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/words.hpp"
#include "formats/table/point_reader.hpp"
#include "formats/table/table_doubts.hpp"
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

/// How the rows fill a column that has a loose name.
struct Filling {
    Column column;
    std::size_t filled = 0;
    std::size_t gaps = 0;
    std::size_t first_gap = 0;  // The first line with no value. 0: there is none.

    void add(const TableRow& row, const TableColumns& columns) {
        const std::string_view field = row.field(*columns.place_of(column));
        const bool is_filled = column == Column::time
                                   ? parse_table_time(field, 1).has_value()
                                   : std::abs(parse_amount(field).value_or(Amount{NAN}).number) <= limits::coordinate;
        ++(is_filled ? filled : gaps);
        first_gap = first_gap == 0 && !is_filled ? row.line : first_gap;
    }
};

/// A loose name, such as `level` or `time`, may head a column of remarks, so a gap in one is no error.
void drop_if_unfilled(const Filling& filling, TableColumns& columns, const PathReading& reading) {
    if (filling.first_gap == 0) {
        return;
    }
    const std::string text =
        fmt::format("the column {} has no number in line {}, so it is ignored; fill it in, or remove the row",
                    quote(columns.name_at(*columns.place_of(filling.column))), filling.first_gap);
    if (filling.filled > filling.gaps && filling.column != Column::time) {
        reading.warn(WarningKind::doubt, text);
    } else if (filling.filled > 0) {
        reading.note(text);
    }
    columns.drop(filling.column);
}

/// Counts the rows of points, and drops the loose columns that they do not fill. Counting first lets the points be
/// stored in one allocation, and a table past the limit be refused before any is stored.
std::size_t look_through_rows(std::string_view text, TableLayout& layout, const PathReading& reading) {
    std::vector<Filling> fillings;
    for (const Column column : layout.columns.loose()) {
        if (column >= Column::elevation) {
            fillings.push_back({column});
        }
    }
    TableRows rows(text, layout.separator);
    std::size_t count = 0;
    for (TableRow row; count <= limits::path_points && rows.next(row);) {
        if (!row.comment && row.line >= layout.first_line && (fillings.empty() || !is_summary(row))) {
            ++count;
            std::ranges::for_each(fillings, [&](Filling& filling) { filling.add(row, layout.columns); });
        }
    }
    check_point_count(static_cast<double>(count), reading.name);
    std::ranges::for_each(fillings,
                          [&](const Filling& filling) { drop_if_unfilled(filling, layout.columns, reading); });
    return count;
}

void read_points(std::string_view text, const TableLayout& layout, const PathReading& reading,
                 std::vector<PathPoint>& points) {
    const auto note_row = [&](const TableRow& row, const char* remark) {
        reading.inputs.diagnostics().guesses.push_back(fmt::format("{}, line {}: {}", reading.name, row.line, remark));
    };
    PointReader reader(layout, reading.name, reading.options);
    note_unclear_units(layout.columns, reader.converts_lengths(), reading);
    if (!reader.converts_lengths()) {
        reading.note("its lengths share one unit, and are scaled as they are, without being converted to metres first");
    }
    TableRows rows(text, layout.separator);
    for (TableRow row; rows.next(row);) {
        if (row.comment && !layout.columns.is_known(0) && row.fields.size() == layout.columns.size() &&
            parse_table_number(row.fields.back())) {
            note_row(row, "it starts with #, so it is a comment and not a point; quote a label that does");
        }
        if (row.comment || row.line < layout.first_line) {
            continue;
        }
        if (is_summary(row)) {
            note_row(row, "the row sums up the others, so it is not taken as a point");
            continue;
        }
        if (points.empty() && reading.options.columns.empty()) {
            note_unused_columns(row, layout.columns, reading);
        }
        points.push_back(reader.read(row));
    }
    if (!reader.doubtful_comma().empty()) {
        throw Error(
            {reading.name},
            fmt::format("the comma in {} could mark decimals or thousands; save the table with decimal points and no "
                        "thousands separator, or with semicolons between its fields",
                        quote(reader.doubtful_comma())));
    }
}

/// Moves the times to a copy of the path. A recorder's clock starts anywhere, so times that start before 0, or after
/// more than an hour, are counted from the first.
PathDescription take_keys(PathDescription& path, const TableColumns& columns, const PathReading& reading) {
    constexpr double latest_start = 3600;
    constexpr double latest_epoch_second = 1e11;  // In the year 5138.
    constexpr double next_finer_unit = 1000;
    PathDescription keys = path;
    const double first = path.points.empty() ? 0 : *path.points.front().time;
    double per_second = 1;
    while (columns.unit_of(Column::time).empty() && first / per_second > latest_epoch_second) {
        per_second *= next_finer_unit;
    }
    if (per_second > 1) {
        reading.note(fmt::format("its times are too large for seconds, so they are taken to count {:g} to the second",
                                 per_second));
    }
    for (std::size_t i = 0; i < path.points.size(); ++i) {
        keys.points[i].time = (*path.points[i].time - (first < 0 || first > latest_start ? first : 0)) / per_second;
        path.points[i].time.reset();
    }
    return keys;
}

}  // namespace

ListedPath read_table_path(std::string_view text, const PathReading& reading) {
    TableLayout layout = find_table_layout(text, reading);
    ListedPath listed{{.file = reading.name}};
    PathDescription& path = listed.description;
    path.points.reserve(look_through_rows(text, layout, reading));
    read_points(text, layout, reading, path.points);
    if (reading.options.up_is_given && !layout.columns.has(Column::up_x) &&
        !(layout.columns.has(Column::x) && layout.columns.has(Column::z))) {
        reading.note("--path-up has no effect, since the columns are a plan");
    }
    warn_of_coordinates(path, layout.columns, reading);
    if (layout.columns.are_geographic()) {
        reading.projection.project(path, GeoSource::recorded, reading.inputs.diagnostics());
    }
    if (layout.columns.has(Column::time)) {
        listed.keys = take_keys(path, layout.columns, reading);
    }
    if (!reading.options.path.closed && looks_closed(path.points)) {
        path.closed = true;
        reading.note("the ends are about one step apart, so the path is taken as closed; --open keeps it open");
    }
    if (reading.options.path.closed.value_or(path.closed)) {
        drop_overrun(path, reading.inputs.diagnostics());
    }
    return listed;
}

}  // namespace splinecast
