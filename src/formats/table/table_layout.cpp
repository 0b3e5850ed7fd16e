#include "formats/table/table_layout.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/core.h>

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

std::size_t count_numbers(const TableRow& row) {
    return static_cast<std::size_t>(std::ranges::count_if(
        row.fields, [](std::string_view field) { return parse_table_number(field).has_value(); }));
}

std::size_t count_filled(const TableRow& row) {
    return row.fields.size() - static_cast<std::size_t>(std::ranges::count(row.fields, std::string_view()));
}

/// The columns that a row names, if it is taken as a header. With spaces as the separator, "X (m)" is two fields. A
/// header in a comment may follow a label, such as "Columns:".
TableColumns columns_of(const TableRow& row, char separator) {
    std::vector<std::string_view> names = row.fields;
    if (const auto label =
            std::ranges::find_if(names, [](std::string_view name) { return name.find(':') != std::string_view::npos; });
        row.comment && label != names.end() && (separator == ' ' || label == names.begin())) {
        *label = trim(label->substr(label->find(':') + 1));
        names.erase(names.begin(), label + (label->empty() ? 1 : 0));
    }
    std::erase_if(names, [&](std::string_view name) {
        return separator == ' ' && (name.starts_with('(') || name.starts_with('['));
    });
    return TableColumns(names);
}

/// The top of a table, as one separator splits it.
struct Survey {
    char separator = ',';
    std::vector<TableRow> rows;  // A comment is kept only if it could be a header, and is before any point.
    std::size_t numbers = 0;
    std::size_t words = 0;
    bool has_header = false;

    Survey(std::string_view text, char candidate) : separator(candidate) {
        TableRows reader(text, separator);
        std::size_t numeric_rows = 0;
        for (TableRow row; numeric_rows < rows_to_judge && rows.size() < rows_to_survey && reader.next(row);) {
            const bool names_columns = columns_of(row, separator).give_positions();
            if (row.comment && (!names_columns || numeric_rows > 0)) {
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
        return std::tuple(has_header && numbers > 0, numbers, other.words) >
               std::tuple(other.has_header && other.numbers > 0, other.numbers, words);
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

TableColumns guess_columns(const Survey& survey, Rows::const_iterator first, const std::string& file,
                           Diagnostics& diagnostics) {
    const std::size_t count = first->fields.size();
    if (first != survey.rows.begin()) {
        const TableRow& above = *(first - 1);
        if (const TableColumns named = columns_of(above, survey.separator);
            named.known() > 0 && named.size() == count) {
            throw Error({file, above.line}, named.fault());
        }
    }
    if (count > 3) {
        throw Error({file, first->line},
                    fmt::format("the table has {} columns and no header that names x and y; add one, or name them "
                                "with --columns, such as --columns x,y,_,width",
                                count));
    }
    diagnostics.guesses.push_back(
        fmt::format("{}: no header names the columns, so they are taken as {}; --columns names them", file,
                    count == 2 ? "plan x, y" : "x, y, z"));
    return TableColumns::from_list(count == 2 ? "x,y" : "x,y,z");
}

void note_doubts(const TableRow& header, const TableColumns& columns, const std::string& file,
                 Diagnostics& diagnostics) {
    if (header.comment && !columns.is_known(0)) {
        diagnostics.guesses.push_back(
            fmt::format("{}, line {}: the comment is taken as the header, and its first column, {}, is ignored; "
                        "--columns names them",
                        file, header.line, quote(columns.name_at(0))));
    }
    if (columns.has(Column::longitude) && !columns.are_geographic()) {
        diagnostics.guesses.push_back(fmt::format(
            "{}: the columns in metres are used, and longitude and latitude are not; --columns chooses", file));
    }
}

}  // namespace

TableLayout find_table_layout(std::string_view text, const std::string& column_list, const std::string& file,
                              Diagnostics& diagnostics) {
    const Survey survey = best_survey(text);
    const auto header = find_header(survey);
    const bool has_header = header != survey.rows.end();
    std::optional<TableColumns> columns;
    if (!column_list.empty()) {
        columns = TableColumns::from_list(column_list);
    } else if (has_header) {
        columns = columns_of(*header, survey.separator);
        if (const std::string fault = columns->fault(); !fault.empty()) {
            throw Error({file, header->line}, fault);
        }
    }
    if (column_list.empty() && has_header && columns) {
        note_doubts(*header, *columns, file, diagnostics);
    }
    const auto first = has_header && columns ? find_first_point(header + 1, survey.rows.end(), *columns)
                                             : find_first_numbers(survey.rows);
    if (first == survey.rows.end()) {
        throw Error(
            {file},
            "the table has no points; give a row of numbers for each, parted by commas, semicolons, tabs or spaces");
    }
    return {survey.separator, columns ? std::move(*columns) : guess_columns(survey, first, file, diagnostics),
            first->line};
}

}  // namespace splinecast
