#include "formats/table/table_layout.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "core/words.hpp"
#include "formats/table/table_rows.hpp"

namespace splinecast {
namespace {

/// The separators to try, in order of preference when two read the table equally well.
constexpr std::string_view separators = "\t;, ";

/// How many rows, comments aside, are looked through for a header and the first points.
constexpr std::size_t rows_to_survey = 1000;

/// How many rows of numbers are enough to judge a separator by.
constexpr std::size_t rows_to_judge = 20;

/// A number with a unit counts only where the row has no words, since a title may hold one.
std::size_t count_numbers(const TableRow& row) {
    const auto is_amount = [](std::string_view field) { return field.empty() || parse_amount(field).has_value(); };
    const bool has_words = !std::ranges::all_of(row.fields, is_amount);
    return static_cast<std::size_t>(std::ranges::count_if(row.fields, [&](std::string_view field) {
        return has_words ? parse_table_number(field).has_value() : !field.empty();
    }));
}

std::size_t count_filled(const TableRow& row) {
    return row.fields.size() - static_cast<std::size_t>(std::ranges::count(row.fields, std::string_view()));
}

/// The names in a row, if it is taken as a header. With spaces as the separator, "X (m)" is two fields. A
/// header in a comment may follow a label, such as "Columns:".
std::vector<std::string> headings_in(const TableRow& row, char separator) {
    std::vector<std::string_view> names = row.fields;
    if (const auto label =
            std::ranges::find_if(names, [](std::string_view name) { return name.find(':') != std::string_view::npos; });
        row.comment && label != names.end() && (separator == ' ' || label == names.begin())) {
        *label = trim(label->substr(label->find(':') + 1));
        names.erase(names.begin(), label + (label->empty() ? 1 : 0));
    }
    const auto is_bracketed = [](std::string_view name) { return name.starts_with('(') || name.starts_with('['); };
    std::vector<std::string> headings;
    for (const std::string_view name : names) {
        if (separator == ' ' && is_bracketed(name) && !headings.empty() && !is_bracketed(headings.back())) {
            headings.back().append(" ").append(name);
        } else {
            headings.emplace_back(name);
        }
    }
    return headings;
}

TableColumns columns_of(const TableRow& row, char separator) {
    return TableColumns(headings_in(row, separator));
}

/// The top of a table, as one separator splits it.
struct Survey {
    char separator = ',';
    std::vector<TableRow> rows;  // A comment is kept only if it could give names or units, and is before any point.
    std::size_t numbers = 0;
    std::size_t words = 0;
    bool has_header = false;

    Survey(std::string_view text, char candidate) : separator(candidate) {
        TableRows reader(text, separator);
        std::size_t numeric_rows = 0;
        for (TableRow row; numeric_rows < rows_to_judge && rows.size() < rows_to_survey && reader.next(row);) {
            const bool names_columns =
                (!row.comment || numeric_rows == 0) && columns_of(row, separator).give_positions();
            if (row.comment && (numeric_rows > 0 || !(names_columns || std::ranges::all_of(row.fields, is_unit) ||
                                                      !unit_declared_in(row.fields).empty()))) {
                continue;
            }
            has_header = has_header || (names_columns && !row.comment);
            if (const std::size_t count = row.comment ? 0 : count_numbers(row); count >= 2) {
                ++numeric_rows;
                numbers += count;
                words += count_filled(row) - count;
            }
            rows.push_back(row);
        }
    }

    [[nodiscard]] bool better_than(const Survey& other) const {
        return std::tuple(has_header && numbers > 0, numbers, has_header, other.words) >
               std::tuple(other.has_header && other.numbers > 0, other.numbers, other.has_header, words);
    }
};

Survey best_survey(std::string_view text) {
    Survey best(text, separators.front());
    for (const char separator : separators.substr(1)) {
        if (Survey other(text, separator); other.better_than(best)) {
            best = std::move(other);
        }
    }
    return best;
}

using Rows = std::vector<TableRow>;

/// Whether a comment that names columns is really a header. Prose can hold the words x and y too, but seldom has just
/// as many words as the points have numbers.
bool fits_the_points(const Survey& survey, Rows::const_iterator comment, const TableColumns& columns) {
    const auto point = std::find_if(comment, survey.rows.end(),
                                    [](const TableRow& row) { return !row.comment && count_numbers(row) >= 2; });
    return point == survey.rows.end() || columns.size() == point->fields.size() || columns.known() == columns.size() ||
           (survey.separator != ' ' && columns.has(Column::x) && columns.has(Column::y) &&
            columns.place_of(Column::x) == 0 && columns.size() > point->fields.size());
}

/// A header in a row of its own wins over one in a comment. A title above it may hold numbers, but a full row of them
/// is a point, and no header comes after that.
Rows::const_iterator find_header(const Survey& survey) {
    auto header = survey.rows.end();
    std::size_t widest_numbers = 0;
    for (auto row = survey.rows.begin(); row != survey.rows.end(); ++row) {
        if (const TableColumns columns = columns_of(*row, survey.separator);
            columns.give_positions() && (!row->comment || fits_the_points(survey, row, columns))) {
            if (widest_numbers >= columns.size()) {
                break;
            }
            header = row;
            if (!row->comment) {
                break;
            }
        } else if (count_numbers(*row) == count_filled(*row)) {
            widest_numbers = std::max(widest_numbers, row->fields.size());
        }
    }
    return header;
}

/// Whether a field is a number or starts like one. "5m" is no number, but it marks a faulty point and not a title.
bool looks_numeric(std::string_view field) {
    const std::size_t first = field.find_first_not_of("+-.");
    return parse_table_number(field) || (first != std::string_view::npos && field[first] >= '0' && field[first] <= '9');
}

/// Before the first point, a row with no number where one belongs is a title or gives units.
Rows::const_iterator find_first_point(Rows::const_iterator from, Rows::const_iterator end,
                                      const TableColumns& columns) {
    return std::find_if(from, end, [&](const TableRow& row) {
        return !row.comment && row.fields.size() > 1 &&
               std::ranges::any_of(std::array{Column::x, Column::y, Column::z, Column::east, Column::north,
                                              Column::longitude, Column::latitude},
                                   [&](Column column) {
                                       const std::size_t place = columns.place_of(column).value_or(row.fields.size());
                                       return place < row.fields.size() && looks_numeric(row.fields[place]);
                                   });
    });
}

/// With no header to go by, the first point is the first row that is at least half numbers, and not a short title.
Rows::const_iterator find_first_numbers(const Rows& rows) {
    return std::ranges::find_if(rows, [&](const TableRow& row) {
        const std::size_t numbers = row.comment ? 0 : count_numbers(row);
        const bool as_wide_as_the_points = row.fields.size() == rows.back().fields.size();
        return (numbers >= 2 && (2 * numbers >= count_filled(row) || as_wide_as_the_points)) ||
               (numbers == 1 && row.fields.size() == 2 && count_filled(row) == 1);
    });
}

/// Whether a row is 0, 1, 2 and so on, as pandas heads columns that have no names, perhaps after a column of indices.
bool counts_from_zero(const TableRow& row) {
    const auto fields = std::span(row.fields).subspan(row.fields.front().empty() ? 1 : 0);
    std::size_t count = 0;
    return fields.size() > 1 &&
           std::ranges::all_of(fields, [&](std::string_view field) { return field == std::to_string(count++); });
}

/// Such a row could be a point too. It is a header if it has an empty corner, or if the rest are written as floats.
bool is_numbered_header(Rows::const_iterator row, Rows::const_iterator end) {
    const auto is_float = [](std::string_view field) { return field.find_first_of(".,") != std::string_view::npos; };
    const auto is_whole_float = [](std::string_view field) { return field.ends_with(".0") || field.ends_with(",0"); };
    return counts_from_zero(*row) && row + 1 != end &&
           (row->fields.front().empty() ||
            std::all_of(row + 1, end,
                        [&](const TableRow& below) { return std::ranges::all_of(below.fields, is_float); }) ||
            std::any_of(row + 1, end,
                        [&](const TableRow& below) { return std::ranges::any_of(below.fields, is_whole_float); }));
}

/// The first point of a table whose header, if it has one, names no position.
Rows::const_iterator find_unheaded_point(const Rows& rows, const PathReading& reading) {
    const auto first = find_first_numbers(rows);
    if (first == rows.end() || !counts_from_zero(*first)) {
        return first;
    }
    const bool is_header = is_numbered_header(first, rows.end());
    reading.note(fmt::format(
        is_header
            ? fmt::runtime("line {} counts the columns from 0, so it is taken as a header; write 0.0 if it is a point")
            : fmt::runtime("line {} counts from 0, and is taken as a point; remove it if it is a header"),
        first->line));
    return first + (is_header ? 1 : 0);
}

TableColumns guess_columns(const Survey& survey, Rows::const_iterator first, const PathReading& reading) {
    const std::vector<std::string> above =
        first == survey.rows.begin() ? std::vector<std::string>() : headings_in(*(first - 1), survey.separator);
    const TableColumns named(above.size() == first->fields.size() ? above : std::vector<std::string>());
    if (named.firm() > 0) {
        throw Error({reading.name, (first - 1)->line}, named.fault());
    }
    if (const TableRow& top = survey.rows.front(); lowercase(top.fields.front()).starts_with("wkt")) {
        throw Error({reading.name, top.line},
                    "its geometry is WKT, which is not read; export it as GeoJSON, or with x and y columns");
    }
    const bool has_indices = named.size() > 2 && above.front().empty() && !is_unit(above.back());
    const std::size_t count = first->fields.size() - (has_indices ? 1 : 0);
    if (count > 3) {
        throw Error({reading.name, first->line},
                    fmt::format("the table has {} columns and no header that names x and y; add one, or name them "
                                "with --columns, such as --columns x,y,_,width",
                                first->fields.size()));
    }
    const std::string guess = fmt::format("so they are taken as {}{}; --columns names them",
                                          has_indices ? "an index and " : "", count == 2 ? "plan x, y" : "x, y, z");
    if (named.size() == 0 || counts_from_zero(*(first - 1)) || is_unit(above.back())) {
        reading.note("no header names the columns, " + guess);
    } else if (const std::string text = fmt::format("the header {} does not name x and y, {}",
                                                    quote(fmt::format("{}", fmt::join(above, ", "))), guess);
               named.known() > 0 && !named.has(Column::z) && named.place_of(Column::elevation) != 1) {
        reading.warn(WarningKind::doubt, text);  // One column is known, and is not what it is taken for.
    } else {
        reading.note(text);
    }
    return TableColumns::from_list(std::string(has_indices ? "_," : "") + (count == 2 ? "x,y" : "x,y,z"));
}

/// Whether a row above the points can be read field by field for units. In prose, "in" is not inches.
bool may_hold_units(const TableRow& row, char separator) {
    const bool are_all_units =
        std::ranges::all_of(row.fields, [](std::string_view field) { return is_unit(field) || field == "-"; });
    return separator != ' ' || are_all_units || std::ranges::count(row.fields, "in") == 0;
}

/// Units come from the header and any row under it, and from the first point's own numbers. Where no header is known, a
/// row must be as wide as the points, or it may be a title. Last comes one that a title declares for the whole table.
void take_units(const Survey& survey, Rows::const_iterator header, Rows::const_iterator first, TableColumns& columns,
                const PathReading& reading) {
    const bool has_header = header != survey.rows.end();
    std::string declared;
    for (auto row = survey.rows.begin(); row <= first; ++row) {
        const std::vector<std::string> fields = headings_in(*row, survey.separator);
        const bool is_by_column = (!has_header || row >= header) &&
                                  (fields.size() == first->fields.size() || (has_header && survey.separator != ' '));
        const bool lists_units =
            row->fields.size() > (survey.separator == ' ' ? 2 : 1) &&
            std::ranges::all_of(row->fields, [](std::string_view field) { return field.empty() || is_unit(field); });
        if (const std::string unit = unit_declared_in(row->fields); !unit.empty() && !lists_units && row != first) {
            declared = unit;
        } else if (is_by_column && may_hold_units(*row, survey.separator)) {
            columns.take_units(fields);
        }
    }
    const std::vector<Column> used = columns.used();
    const bool is_needed = std::ranges::any_of(used, [&](Column column) {
        return quantity_of(column) == Quantity::length && columns.unit_of(column).empty();
    });
    if (is_needed && unit_size(declared, Quantity::length).value_or(1) != 1) {
        columns.take_units(std::vector(columns.size(), declared));
        reading.note(fmt::format(
            "a row above the points gives its lengths in {}; if they are not, name the columns with a unit, as x_m",
            declared));
    }
}

void note_doubts(const TableRow& header, const TableColumns& columns, const PathReading& reading) {
    if (header.comment && !columns.is_known(0)) {
        reading.inputs.diagnostics().guesses.push_back(
            fmt::format("{}, line {}: the comment is taken as the header, and its first column, {}, is ignored; "
                        "--columns names them",
                        reading.name, header.line, quote(columns.name_at(0))));
    }
    if (columns.has(Column::longitude) && !columns.are_geographic()) {
        reading.note("the columns in metres are used, and longitude and latitude are not; --columns chooses");
    }
    // Beside a survey's or a map's coordinates, a height is the ground's. Beside x and y it could be a wall's.
    if (std::ranges::count(columns.loose(), Column::elevation) > 0 && columns.has(Column::x)) {
        reading.note(fmt::format("the column {} is taken as the path's elevation; --columns chooses",
                                 quote(columns.name_at(*columns.place_of(Column::elevation)))));
    }
    if (columns.are_3d() && columns.up_axis(reading.options) != reading.options.up) {
        reading.note("the columns are named as in CAD or GIS, so z is taken as up; --path-up chooses");
    }
}

}  // namespace

TableLayout find_table_layout(std::string_view text, const PathReading& reading) {
    const Survey survey = best_survey(text);
    const auto header = find_header(survey);
    const bool has_header = header != survey.rows.end();
    std::optional<TableColumns> columns;
    if (!reading.options.columns.empty()) {
        columns = TableColumns::from_list(reading.options.columns);
    } else if (has_header) {
        columns = columns_of(*header, survey.separator);
        if (const std::string fault = columns->fault(); !fault.empty()) {
            throw Error({reading.name, header->line}, fault);
        }
        note_doubts(*header, *columns, reading);
    }
    const auto first = has_header && columns ? find_first_point(header + 1, survey.rows.end(), *columns)
                                             : find_unheaded_point(survey.rows, reading);
    if (first == survey.rows.end()) {
        throw Error(
            {reading.name},
            "the table has no points; give a row of numbers for each, parted by commas, semicolons, tabs or spaces");
    }
    TableLayout layout{survey.separator, columns ? std::move(*columns) : guess_columns(survey, first, reading),
                       first->line};
    take_units(survey, header, first, layout.columns, reading);
    return layout;
}

}  // namespace splinecast
