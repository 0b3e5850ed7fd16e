#include "layout/rules/scanner.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/option_error.hpp"

namespace splinecast {
namespace {

std::size_t characters_in(std::string_view text) {
    constexpr unsigned top_bits = 0xC0;
    constexpr unsigned continuation = 0x80;
    return static_cast<std::size_t>(std::ranges::count_if(
        text, [](char byte) { return (static_cast<unsigned char>(byte) & top_bits) != continuation; }));
}

}  // namespace

Scanner::Scanner(std::string_view text) : text_(text) {
    if (text.size() > limits::expression_bytes) {
        throw OptionError(fmt::format("it is {} bytes long, past the limit of {}; shorten it, or use several layers",
                                      text.size(), limits::expression_bytes));
    }
    take("");
}

bool Scanner::take(std::string_view word) {
    if (!rest().starts_with(word)) {
        return false;
    }
    place_ += word.size();
    place_ += span_of(spaces).size();
    return true;
}

double Scanner::take_number() {
    double number = 0;
    const auto [end, error] = std::from_chars(text_.data() + place_, text_.data() + text_.size(), number);
    if (error != std::errc()) {
        fail("this number will not do", "write one such as 2.5");
    }
    take({text_.data() + place_, end});
    return number;
}

void Scanner::fail(std::string_view problem, std::string_view cure) const {
    throw OptionError(fault_in(text_, place_, problem, cure));
}

Scanner::Nested::Nested(Scanner& scanner) : scanner_(&scanner) {
    if (++scanner.depth_ > limits::expression_nesting) {
        scanner.fail(fmt::format("it is nested past the limit of {} deep", limits::expression_nesting), "simplify it");
    }
}

std::string fault_in(std::string_view text, std::size_t place, std::string_view problem, std::string_view cure) {
    constexpr std::size_t reach = 60;
    const std::size_t first = shortened(text, place - std::min(place, reach)).size();
    std::string shown(shortened(text.substr(first), 2 * reach));
    std::ranges::replace_if(
        shown, [](char byte) { return std::iscntrl(static_cast<unsigned char>(byte)) != 0; }, ' ');
    return fmt::format("{}, at character {}; {}\n  {}\n  {:>{}}", problem, characters_in(text.substr(0, place)) + 1,
                       cure, shown, '^', characters_in(text.substr(first, place - first)) + 1);
}

}  // namespace splinecast
