#include "core/words.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <limits>
#include <numeric>

#include <fmt/core.h>

namespace splinecast {
namespace {

constexpr std::size_t longest_quote = 60;

/// Levenshtein's distance.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j < row.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

/// Zero or infinity, for a number that is too small or too large for a double. `from_chars` gives no value for those.
double beyond_range(std::string_view text) {
    const bool tiny = text.find("e-") != std::string_view::npos || text.find("E-") != std::string_view::npos;
    return tiny ? 0 : std::numeric_limits<double>::infinity();
}

}  // namespace

std::string lowercase(std::string_view text) {
    std::string result(text);
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return result;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    parts.push_back(text);
    return parts;
}

std::optional<double> parse_number(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-")) {
        text.remove_prefix(1);
    }
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc::invalid_argument || end != text.data() + text.size()) {
        return std::nullopt;
    }
    return error == std::errc::result_out_of_range ? beyond_range(text) : value;
}

std::string_view shortened(std::string_view text, std::size_t most_bytes) {
    constexpr unsigned lead_bits = 0xC0;
    constexpr unsigned continuation = 0x80;
    std::size_t end = std::min(text.size(), most_bytes);
    while (end > 0 && end < text.size() && (static_cast<unsigned char>(text[end]) & lead_bits) == continuation) {
        --end;
    }
    return text.substr(0, end);
}

std::string quote(std::string_view text) {
    std::string shown(shortened(text, longest_quote));
    std::ranges::replace_if(
        shown, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
    return "'" + shown + (text.size() > longest_quote ? "...'" : "'");
}

std::string listed_names(const std::vector<std::string>& names) {
    constexpr std::size_t most_shown = 5;
    std::string text;
    for (std::size_t i = 0; i < std::min(names.size(), most_shown); ++i) {
        text += (i == 0 ? "" : ", ") + quote(names[i]);
    }
    return names.size() > most_shown ? fmt::format("{} and {} more", text, names.size() - most_shown) : text;
}

std::string list_of_those(std::initializer_list<std::pair<bool, const char*>> words) {
    std::string text;
    for (const auto& [is_listed, word] : words) {
        if (is_listed) {
            text.append(text.empty() ? "" : ", ").append(word);
        }
    }
    return text;
}

std::string alternatives(Words words) {
    std::string result;
    for (std::size_t i = 0; i < words.size(); ++i) {
        if (i > 0) {
            result += i + 1 == words.size() ? " or " : ", ";
        }
        result += words[i];
    }
    return result;
}

std::optional<std::string_view> nearest_word(std::string_view word, Words known) {
    const std::string plain = lowercase(word.substr(0, longest_quote));
    const auto distance = [&](std::string_view other) { return edit_distance(plain, other); };
    const auto nearest = std::ranges::min_element(known, {}, distance);
    if (nearest != known.end() && 2 * distance(*nearest) <= std::max(plain.size(), nearest->size()) &&
        plain.size() > 1) {
        return *nearest;
    }
    return std::nullopt;
}

std::string suggest(std::string_view word, Words known) {
    const std::optional<std::string_view> nearest = nearest_word(word, known);
    return nearest ? "did you mean " + quote(*nearest) + "?" : "use " + alternatives(known);
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace splinecast
