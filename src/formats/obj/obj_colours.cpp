#include "formats/obj/obj_colours.hpp"

#include <charconv>

#include "core/srgb.hpp"
#include "formats/mesh_file/mesh_file.hpp"

namespace splinecast {
namespace {

constexpr auto brightest_byte = static_cast<float>(srgb::brightest);

}  // namespace

ObjColours::ObjColours(std::string_view text) {
    constexpr std::string_view mark = "\n#MRGB ";
    constexpr std::size_t digits = 8;  // Two each for a mask, red, green and blue.
    constexpr int hexadecimal = 16;
    constexpr unsigned byte_bits = 8;
    for (std::size_t start = text.find(mark); start != std::string_view::npos; start = text.find(mark)) {
        text.remove_prefix(start + mark.size());
        for (; text.size() >= digits; text.remove_prefix(digits)) {
            std::uint32_t value = 0;
            if (const std::string_view word = text.substr(0, digits);
                std::from_chars(word.begin(), word.end(), value, hexadecimal).ptr != word.end()) {
                break;
            }
            const auto level = [&](unsigned byte) { return static_cast<std::uint8_t>(value >> (byte * byte_bits)); };
            colours_.emplace_back(glm::vec3(level(2), level(1), level(0)) / brightest_byte);
        }
    }
}

void ObjColours::read(const ObjStatements& statement, std::size_t vertex) {
    constexpr std::size_t red_word = 3;
    if (statement.words().size() >= red_word + 3) {
        const glm::vec3 colour = statement.float_vector(red_word);
        colours_.resize(std::max(colours_.size(), vertex + 1));
        colours_[vertex] = colour;
        greatest_ = std::max({greatest_, colour.r, colour.g, colour.b});
    }
}

std::optional<glm::vec4> ObjColours::of(std::size_t vertex) const {
    if (vertex >= colours_.size() || !colours_[vertex]) {
        return std::nullopt;
    }
    // A value a little over 1 is an overshoot, and any more means that the file counts to 255.
    return linear_colour({*colours_[vertex] / (greatest_ >= 2 ? brightest_byte : 1), 1});
}

}  // namespace splinecast
