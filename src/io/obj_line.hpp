// One line of an OBJ file, formatted fast: most of the time of writing OBJ is spent here.
#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace splinecast {

class ObjLine {
public:
    void put(std::string_view text) {
        std::memcpy(end_, text.data(), text.size());
        end_ += text.size();
    }

    void put_whole(std::uint64_t number) { end_ = std::to_chars(end_, end_ + longest_number, number).ptr; }

    /// A space, and the number to the nearest millionth with no zeros at its end.
    void put_decimal(double value) {
        *end_++ = ' ';
        if (!(std::abs(value) < largest_fixed)) {
            end_ = std::to_chars(end_, end_ + longest_number, value).ptr;
            return;
        }
        const auto units = static_cast<std::uint64_t>(std::abs(value) * per_unit * 2 + 1) / 2;
        if (value < 0 && units > 0) {
            *end_++ = '-';
        }
        put_whole(units / per_unit);
        if (units % per_unit > 0) {
            char* const point = end_;
            put_whole(per_unit + units % per_unit);  // The leading 1 keeps the zeros after the point, and becomes it.
            *point = '.';
            while (*(end_ - 1) == '0') {
                --end_;
            }
        }
    }

    [[nodiscard]] std::string_view text() const {
        return {letters_.data(), static_cast<std::size_t>(end_ - letters_.data())};
    }

private:
    static constexpr std::uint64_t per_unit = 1'000'000;
    static constexpr double largest_fixed = 1e12;
    static constexpr std::size_t longest_number = 24;
    static constexpr std::size_t most_numbers = 9;  // Those of a face.

    std::array<char, (longest_number + 2) * most_numbers> letters_;
    char* end_ = letters_.data();
};

}  // namespace splinecast
