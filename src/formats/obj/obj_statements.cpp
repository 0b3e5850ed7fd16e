#include "formats/obj/obj_statements.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "core/words.hpp"
#include "platform/encoding.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

/// Whether a number is shorter when written with an exponent, as 0.0003 and 0.000035 are, and 0.00035 is not.
bool is_shorter_with_exponent(double value) {
    constexpr double least_with_few_zeros = 1e-3;
    constexpr double fourth_places = 1e4;
    const double size = std::abs(value);
    return size < least_with_few_zeros && std::isnormal(size) &&
           (size < 1 / fourth_places || size == std::round(size * fourth_places) / fourth_places);
}

}  // namespace

ObjStatements::ObjStatements(std::string text, std::string file) : text_(std::move(text)), file_(std::move(file)) {}

ObjStatements ObjStatements::from_bytes(std::string bytes, const std::string& file) {
    using namespace std::string_view_literals;
    if (const std::size_t zero = bytes.find('\0');
        zero != std::string::npos && bytes.find_first_not_of("\0\r\n"sv, zero) == std::string::npos) {
        bytes.resize(zero);
    }
    return {decode_text(std::move(bytes), file), file};
}

std::string_view ObjStatements::take_line() {
    const std::size_t start = offset_;
    const bool is_comment =
        trim(std::string_view(text_).substr(start, text_.find('\n', start) - start)).starts_with('#');
    while (true) {
        const std::size_t end = std::min(text_.size(), text_.find('\n', offset_));
        offset_ = end + 1;
        ++line_;
        if (is_comment || end == start || end == text_.size() || text_[end - 1] != '\\') {
            return std::string_view(text_).substr(start, end - start);
        }
        text_[end - 1] = text_[end] = ' ';
    }
}

bool ObjStatements::next() {
    const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t'; };
    while (offset_ < text_.size()) {
        stop_if_cancelled();
        const std::string_view line = trim(take_line());
        words_.clear();
        for (const auto* start = line.begin(); start != line.end() && *start != '#';) {
            const auto* end = std::find_if(start, line.end(), is_blank);
            words_.emplace_back(start, end);
            start = std::find_if_not(end, line.end(), is_blank);
        }
        if (!words_.empty()) {
            keyword_ = words_.front();
            words_.erase(words_.begin());
            rest_ = trim(line.substr(keyword_.size()));
            return true;
        }
    }
    return false;
}

double ObjStatements::number(std::size_t word) const {
    if (word >= words_.size()) {
        fail(fmt::format("'{}' has only {} numbers; give it at least {}", keyword_, words_.size(), word + 1));
    }
    const std::optional<double> value = parse_number(words_[word]);
    if (!value || !(std::abs(*value) <= limits::coordinate)) {
        fail(fmt::format("{} is not a number within ±{:g}; correct it, using a point for decimals", quote(words_[word]),
                         limits::coordinate));
    }
    return *value;
}

// The whole part, the fraction and any power of ten are rounded separately, as Assimp's OBJ reader does. The nearest
// float would be as good, but would change the last bits of every model made from an OBJ file.
float ObjStatements::float_number(std::size_t word) const {
    constexpr double ten = 10;
    const double value = number(word) + 0.0;
    const bool is_tiny = is_shorter_with_exponent(value);
    const double power = is_tiny ? std::floor(std::log10(std::abs(value))) : 0;
    const double mantissa = is_tiny ? value / std::pow(ten, power) : value;
    const double whole = std::trunc(mantissa);
    const float sum = static_cast<float>(whole) + static_cast<float>(mantissa - whole);
    return is_tiny ? sum * std::pow(static_cast<float>(ten), static_cast<float>(power)) : sum;
}

std::size_t ObjStatements::index(std::string_view text, std::size_t count) const {
    const double value = parse_number(text).value_or(0);
    if (value == 0 || value != std::floor(value) ||
        !(value >= -static_cast<double>(count) && value <= limits::coordinate)) {
        fail(fmt::format("{} is not an index; count from 1, or back from -1", quote(text)));
    }
    return static_cast<std::size_t>(value < 0 ? static_cast<double>(count) + value : value - 1);
}

void ObjStatements::fail(const std::string& problem) const {
    throw Error({file_, line_}, problem);
}

}  // namespace splinecast
