#include "formats/ply/ply_data.hpp"

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <map>

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/words.hpp"
#include "platform/encoding.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {

PlyData::PlyData(std::string bytes, std::string file) : file_(std::move(file)) {
    const bool is_binary = bytes.find("binary_") < bytes.find("element");
    bytes_ = is_binary ? std::move(bytes) : decode_text(std::move(bytes), file_);
    rest_ = bytes_;
    read_header();
}

void PlyData::fail(const std::string& problem) const {
    throw Error({file_, line_}, problem + "; the file is cut short or damaged, so export it again");
}

void PlyData::take_line() {
    if (rest_.empty()) {
        fail("the file ends early");
    }
    const std::size_t end = std::min(rest_.size(), rest_.find('\n'));
    line_rest_ = trim(rest_.substr(0, end));
    rest_.remove_prefix(std::min(rest_.size(), end + 1));
    ++line_;
}

std::string_view PlyData::take_word() {
    const std::string_view word = line_rest_.substr(0, line_rest_.find_first_of(" \t"));
    line_rest_ = trim(line_rest_.substr(word.size()));
    return word;
}

PlyType PlyData::type_named(std::string_view name) const {
    using Kind = PlyType::Kind;
    static const std::map<std::string_view, PlyType> types{
        {"char", {Kind::signed_whole, 1}},        {"int8", {Kind::signed_whole, 1}},
        {"uchar", {Kind::unsigned_whole, 1}},     {"uint8", {Kind::unsigned_whole, 1}},
        {"short", {Kind::signed_whole, 2}},       {"int16", {Kind::signed_whole, 2}},
        {"ushort", {Kind::unsigned_whole, 2}},    {"uint16", {Kind::unsigned_whole, 2}},
        {"int", {Kind::signed_whole, 4}},         {"int32", {Kind::signed_whole, 4}},
        {"uint", {Kind::unsigned_whole, 4}},      {"uint32", {Kind::unsigned_whole, 4}},
        {"float", {Kind::real, sizeof(float)}},   {"float32", {Kind::real, sizeof(float)}},
        {"double", {Kind::real, sizeof(double)}}, {"float64", {Kind::real, sizeof(double)}}};
    if (!types.contains(name)) {
        fail(fmt::format("{} is not a PLY type", quote(name)));
    }
    return types.at(name);
}

/// Whatever is counted takes at least a byte, so a count cannot ask for more memory than the file is worth.
std::size_t PlyData::as_count(double value) const {
    if (!(value >= 0) || value != std::floor(value)) {
        fail("a count is not a whole number from 0");
    }
    if (value > static_cast<double>(rest_.size() + line_rest_.size())) {
        fail(fmt::format("there is no room for the {} entries that a count promises", value));
    }
    return static_cast<std::size_t>(value);
}

void PlyData::read_header() {
    take_line();
    if (lowercase(take_word()) != "ply") {
        throw Error({file_, line_}, "the file does not start with 'ply'; check its format and its extension");
    }
    for (std::string keyword; keyword != "end_header";) {
        take_line();
        keyword = lowercase(take_word());
        read_header_line(keyword);
    }
    if (format_ == Format::unknown) {
        fail("the header names no PLY format");
    }
    for (PlyElement& element : elements_) {
        element.count = element.properties.empty() ? 0 : element.count;
    }
    line_ = format_ == Format::text ? line_ : 0;
}

void PlyData::read_header_line(const std::string& keyword) {
    constexpr auto formats = std::to_array<std::string_view>({"ascii", "binary_little_endian", "binary_big_endian"});
    const std::string word = lowercase(take_word());
    if (const auto* format = std::ranges::find(formats, word); keyword == "format" && format != formats.end()) {
        format_ = static_cast<Format>(format - formats.begin() + 1);
    } else if (keyword == "element") {
        elements_.push_back({word, as_count(parse_number(take_word()).value_or(-1))});
    } else if (keyword == "property" && !elements_.empty()) {
        const PlyType count_type = word == "list" ? type_named(take_word()) : PlyType{};
        const PlyType type = type_named(word == "list" ? take_word() : word);
        elements_.back().properties.push_back({lowercase(take_word()), type, count_type});
    } else if (keyword == "comment" && word == "texturefile") {
        textures_.push_back(as_utf8(std::string(line_rest_)));
    }
}

double PlyData::take_value(PlyType type) {
    if (format_ == Format::text) {
        const std::string_view word = take_word();
        const std::optional<double> value = parse_number(word);
        if (!value) {
            fail(word.empty() ? "a number is missing" : fmt::format("{} is not a number", quote(word)));
        }
        return *value;
    }
    if (rest_.size() < type.bytes) {
        fail("the file ends early");
    }
    std::uint64_t bits = 0;
    for (std::size_t i = 0; i < type.bytes; ++i) {
        bits = bits << unsigned{CHAR_BIT} |
               static_cast<unsigned char>(rest_[format_ == Format::big_endian ? i : type.bytes - 1 - i]);
    }
    rest_.remove_prefix(type.bytes);
    if (type.kind == PlyType::Kind::real) {
        return type.bytes == sizeof(double) ? std::bit_cast<double>(bits)
                                            : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    }
    const std::uint64_t range = std::uint64_t{1} << (CHAR_BIT * type.bytes);
    const bool is_negative = type.kind == PlyType::Kind::signed_whole && bits >= range / 2;
    return static_cast<double>(bits) - (is_negative ? static_cast<double>(range) : 0);
}

const std::vector<std::vector<double>>& PlyData::next(const PlyElement& element) {
    stop_if_cancelled();
    for (line_rest_ = {}; format_ == Format::text && line_rest_.empty();) {
        take_line();
    }
    values_.resize(element.properties.size());
    for (std::size_t i = 0; i < values_.size(); ++i) {
        const PlyProperty& property = element.properties[i];
        const std::size_t count = property.count_type.bytes == 0 ? 1 : as_count(take_value(property.count_type));
        for (values_[i].clear(); values_[i].size() < count;) {
            values_[i].push_back(take_value(property.type));
        }
    }
    return values_;
}

}  // namespace splinecast
