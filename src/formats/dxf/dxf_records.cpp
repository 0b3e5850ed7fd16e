#include "formats/dxf/dxf_records.hpp"

#include <charconv>

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "core/words.hpp"
#include "formats/common/json_document.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {

std::string_view DxfRecord::text(int code, std::string_view fallback) const {
    const auto found = std::ranges::find(pairs, code, &DxfPair::code);
    return found == pairs.end() ? fallback : found->value;
}

double DxfRecord::number_in(const DxfPair& pair) const {
    // A drawing in millimetres may hold a national grid's coordinates. The limit on metres is checked once it is
    // scaled.
    constexpr double largest = limits::coordinate * limits::coordinate;
    const std::optional<double> value = parse_number(pair.value);
    if (!value || !(std::abs(*value) <= largest)) {
        throw Error({*file, pair.line},
                    fmt::format("{} is not a number that a drawing can hold; correct it, using a point for decimals",
                                quote(pair.value)));
    }
    return *value;
}

double DxfRecord::number(int code, double fallback) const {
    const auto found = std::ranges::find(pairs, code, &DxfPair::code);
    return found == pairs.end() ? fallback : number_in(*found);
}

Vec3 DxfRecord::vector(int x_code, const Vec3& fallback) const {
    return text(x_code).empty()
               ? fallback
               : Vec3(number(x_code), number(x_code + dxf::axis_step), number(x_code + 2 * dxf::axis_step));
}

bool DxfRecord::has_flag(unsigned bit) const {
    return (static_cast<std::uint64_t>(std::abs(number(dxf::flags))) & bit) != 0;
}

std::vector<double> DxfRecord::numbers(int code) const {
    std::vector<double> values;
    for (const DxfPair& pair : pairs) {
        if (pair.code == code) {
            values.push_back(number_in(pair));
        }
    }
    return values;
}

std::vector<Vec3> DxfRecord::vectors(int x_code) const {
    std::vector<Vec3> values;
    for (const DxfPair& pair : pairs) {
        if (pair.code == x_code) {
            values.emplace_back(number_in(pair), 0, 0);
        } else if (!values.empty() &&
                   (pair.code == x_code + dxf::axis_step || pair.code == x_code + 2 * dxf::axis_step)) {
            values.back()[(pair.code - x_code) / dxf::axis_step] = number_in(pair);
        }
    }
    return values;
}

void DxfRecord::fail(const std::string& problem) const {
    throw Error({*file, line}, fmt::format("in {}, {}", type, problem));
}

std::string_view DxfRecords::take_line() {
    const std::string_view line = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
    ++line_;
    return trim(line);
}

std::optional<DxfPair> DxfRecords::take_pair() {
    stop_if_cancelled();
    std::string_view word;
    while (word.empty() && !rest_.empty()) {
        word = take_line();
    }
    if (word.empty()) {
        return std::nullopt;
    }
    DxfPair pair;
    if (const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), pair.code);
        error != std::errc() || end != word.data() + word.size()) {
        throw Error(
            {*file_, line_},
            fmt::format("expected a group code, but found {}; save the drawing again as text DXF", quote(word)));
    }
    pair.value = take_line();
    pair.line = line_;
    return pair;
}

std::optional<DxfRecord> DxfRecords::next() {
    while (!start_ || start_->code != 0) {
        if (start_ = take_pair(); !start_) {
            return std::nullopt;
        }
    }
    if (start_->value == "EOF") {
        return std::nullopt;
    }
    DxfRecord record{file_, start_->value, start_->line};
    // A helix is a spline and then its own values, and an embedded object follows its owner. Both use the codes again.
    bool is_own = true;
    while ((start_ = take_pair()) && start_->code != 0) {
        is_own = is_own && start_->code != dxf::embedded_object &&
                 (start_->code != dxf::subclass || start_->value != "AcDbHelix");
        if (is_own && start_->code != dxf::comment) {
            record.pairs.push_back(*start_);
        }
    }
    return record;
}

std::string unescaped_dxf_name(std::string_view name) {
    constexpr std::string_view mark = "\\U+";
    constexpr std::size_t digits = 4;
    std::string text;
    for (std::size_t start = name.find(mark); start != std::string_view::npos; start = name.find(mark)) {
        const std::string_view escape = name.substr(start, mark.size() + digits);
        const Json letter = Json::parse(fmt::format(R"("\u{}")", escape.substr(mark.size())), nullptr, false);
        text.append(name.substr(0, start)).append(letter.is_string() ? letter.get<std::string>() : std::string(escape));
        name.remove_prefix(start + escape.size());
    }
    return text.append(name);
}

}  // namespace splinecast
