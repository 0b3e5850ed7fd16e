// Reads a rule or a pattern from left to right, and shows the place of a mistake.
#pragma once

#include "core/words.hpp"

namespace splinecast {

/// It always stands on a character that is not a space, or at the end. Its errors are OptionErrors.
class Scanner {
public:
    /// The text must outlive the scanner. Throws if it is past the limit on length.
    explicit Scanner(std::string_view text);

    [[nodiscard]] std::size_t place() const { return place_; }
    [[nodiscard]] std::string_view rest() const { return text_.substr(place_); }
    [[nodiscard]] bool at_end() const { return rest().empty(); }

    /// As much of the rest as is made of these characters.
    [[nodiscard]] std::string_view span_of(std::string_view characters) const {
        return rest().substr(0, rest().find_first_not_of(characters));
    }

    /// Passes the word, if the rest starts with it.
    bool take(std::string_view word);

    /// Passes a finite number that has no sign, or throws.
    double take_number();

    [[noreturn]] void fail(std::string_view problem, std::string_view cure) const;

    /// One more level of brackets, for as long as it lives. Throws past the limit, which bounds a reader's recursion.
    class Nested {
    public:
        explicit Nested(Scanner& scanner);
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;
        ~Nested() { --scanner_->depth_; }

    private:
        Scanner* scanner_;
    };

private:
    std::string_view text_;
    std::size_t place_ = 0;
    std::size_t depth_ = 0;
};

constexpr std::string_view spaces = " \t\r\n";

/// "PROBLEM, at character 8; CURE", and under that the text with a caret at byte `place`.
[[nodiscard]] std::string fault_in(std::string_view text, std::size_t place, std::string_view problem,
                                   std::string_view cure);

}  // namespace splinecast
