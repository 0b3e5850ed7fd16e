#include "formats/table/table_rows.hpp"

#include <algorithm>
#include <array>

#include "core/job.hpp"
#include "core/words.hpp"

namespace splinecast {

namespace {

/// Whether the text starts with an error such as #N/A. A cell whose formula failed would otherwise make its row a
/// comment.
bool starts_with_spreadsheet_error(std::string_view text) {
    return std::ranges::any_of(std::array{"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"},
                               [&](const char* error) { return text.starts_with(error); });
}

}  // namespace

bool TableRows::next(TableRow& row) {
    while (!rest_.empty()) {
        stop_if_cancelled();
        read_row(row);
        if (!row.fields.empty()) {
            return true;
        }
    }
    return false;
}

void TableRows::skip_blanks() {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(separator_ == '\t' ? " " : " \t")));
}

void TableRows::read_row(TableRow& row) {
    row.line = line_;
    row.fields.clear();
    skip_blanks();
    row.comment = rest_.starts_with('#') && !starts_with_spreadsheet_error(rest_);
    if (row.comment) {
        rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of('#')));
    }
    bool more = true;
    while (more) {
        skip_blanks();
        const std::optional<std::string_view> quoted = take_quoted();
        row.fields.push_back(trim(quoted ? *quoted : take_plain()));
        more = !rest_.empty() && rest_.front() != '\n';
        if (more && separator_ != ' ') {
            rest_.remove_prefix(1);
        }
    }
    rest_.remove_prefix(rest_.empty() ? 0 : 1);
    ++line_;
    while (!row.fields.empty() && row.fields.back().empty()) {
        row.fields.pop_back();
    }
}

/// A quoted field may hold separators, line breaks and doubled quotes. A quote that does not end one is plain text.
std::optional<std::string_view> TableRows::take_quoted() {
    if (!rest_.starts_with('"')) {
        return std::nullopt;
    }
    std::size_t end = rest_.find('"', 1);
    while (end != std::string_view::npos && rest_.substr(end).starts_with("\"\"")) {
        end = rest_.find('"', end + 2);
    }
    if (end == std::string_view::npos) {
        return std::nullopt;
    }
    const std::string_view whole = rest_;
    rest_.remove_prefix(end + 1);
    skip_blanks();
    const bool spaced = separator_ == ' ' && rest_.size() + end + 1 < whole.size();
    if (!rest_.empty() && rest_.front() != '\n' && rest_.front() != separator_ && !spaced) {
        rest_ = whole;
        return std::nullopt;
    }
    const std::string_view field = whole.substr(1, end - 1);
    line_ += static_cast<std::size_t>(std::ranges::count(field, '\n'));
    return field;
}

/// A # after a number and a blank starts a comment, which takes the rest of the line. So does one between spaces.
std::string_view TableRows::take_plain() {
    std::size_t end = 0;
    const auto ends_field = [&](char letter) {
        return letter == '\n' || letter == separator_ || (separator_ == ' ' && letter == '\t');
    };
    for (; end < rest_.size() && !ends_field(rest_[end]); ++end) {
        const bool starts_word = end == 0 ? separator_ == ' ' : rest_[end - 1] == ' ' || rest_[end - 1] == '\t';
        if (rest_[end] == '#' && starts_word && (end == 0 || parse_table_number(trim(rest_.substr(0, end))))) {
            const std::string_view field = rest_.substr(0, end);
            rest_.remove_prefix(std::min(rest_.size(), rest_.find('\n')));
            return field;
        }
    }
    const std::string_view field = rest_.substr(0, end);
    rest_.remove_prefix(end);
    return field;
}

std::optional<double> parse_table_number(std::string_view field) {
    constexpr std::string_view typeset_minus = "\u2212";
    if (field.starts_with(typeset_minus)) {
        return parse_table_number("-" + std::string(field.substr(typeset_minus.size())));
    }
    const std::size_t comma = field.find(',');
    if (comma == std::string_view::npos) {
        return parse_number(field);
    }
    if (comma + 1 == field.size()) {
        return std::nullopt;  // "1," is a number and a separator.
    }
    std::string pointed(field);
    pointed[comma] = '.';
    return parse_number(pointed);
}

}  // namespace splinecast
