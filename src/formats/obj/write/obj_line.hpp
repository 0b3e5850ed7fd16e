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

    void put_whole(std::uint64_t number) {
        if (number < thousand) {
            const std::size_t zeros = (number < ten * ten ? 1U : 0U) + (number < ten ? 1U : 0U);
            put_digits(number, zeros);
        } else {
            put_whole(number / thousand);
            put_digits(number % thousand);
        }
    }

    /// Appends a space, and the number to the nearest millionth with no trailing zeros.
    void put_decimal(double value) {
        *end_++ = ' ';
        if (!(std::abs(value) < largest_fixed)) {
            end_ = std::to_chars(end_, end_ + longest_number, value).ptr;
            return;
        }
        const auto units =
            static_cast<std::uint64_t>(static_cast<std::int64_t>(std::abs(value) * per_unit * 2 + 1)) / 2;
        if (value < 0 && units > 0) {
            *end_++ = '-';
        }
        put_whole(units / per_unit);
        if (units % per_unit > 0) {
            *end_++ = '.';
            put_digits(units % per_unit / thousand);
            put_digits(units % thousand);
            while (*(end_ - 1) == '0') {
                --end_;
            }
        }
    }

    [[nodiscard]] std::string_view text() const {
        return {letters_.data(), static_cast<std::size_t>(end_ - letters_.data())};
    }

private:
    /// Appends three digits, less the first `skipped`. Copying four bytes is faster, and the extra ones are written
    /// over.
    void put_digits(std::uint64_t number, std::size_t skipped = 0) {
        std::memcpy(end_, &triples[3 * number + skipped], 4);
        end_ += 3 - skipped;
    }

    static constexpr std::uint64_t ten = 10;
    static constexpr std::uint64_t thousand = 1000;

    /// "000001002...999", and room to read past it.
    static constexpr auto triples = [] {
        std::array<char, 3 * thousand + 4> digits{};
        for (std::size_t i = 0; i < thousand; ++i) {
            digits[3 * i] = static_cast<char>('0' + i / ten / ten);
            digits[3 * i + 1] = static_cast<char>('0' + i / ten % ten);
            digits[3 * i + 2] = static_cast<char>('0' + i % ten);
        }
        return digits;
    }();

    static constexpr std::uint64_t per_unit = 1'000'000;
    static constexpr double largest_fixed = 1e12;
    static constexpr std::size_t longest_number = 24;
    static constexpr std::size_t most_numbers = 9;  // A face has the most: three indices at each of three corners.

    std::array<char, (longest_number + 2) * most_numbers> letters_;
    char* end_ = letters_.data();
};

}  // namespace splinecast
