#include "layout/rules/rule.hpp"

#include <fmt/core.h>

#include "layout/rules/scanner.hpp"

namespace splinecast {
namespace {

constexpr auto functions = std::to_array<std::string_view>({"abs", "min", "max"});
constexpr auto logic_words = std::to_array<std::string_view>({"and", "or", "not"});
constexpr auto comparisons = std::to_array<std::string_view>({"<=", ">=", "==", "!=", "<", ">"});
constexpr auto arithmetic = std::to_array<std::string_view>({"+", "-", "*", "/"});

/// What people bring from other languages, and what to write here.
constexpr auto foreign_signs = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"=<", "<="}, {"=>", ">="}, {"=", "=="}, {"&", "and"}, {"|", "or"}, {"!", "not"}});

constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";

/// Recursive descent, which copies the text to the formula as it goes. muparser knows the operators' precedence.
class RuleReader {
public:
    explicit RuleReader(std::string_view text) : scanner_(text) {}

    Rule read() && {
        read_condition();
        if (!scanner_.at_end()) {
            refuse_next("an operator, 'and' or 'or'");
        }
        return std::move(rule_);
    }

private:
    [[nodiscard]] std::string_view next_name() const { return scanner_.span_of(name_characters); }

    [[nodiscard]] bool is_at_comparison() const {
        return std::ranges::any_of(comparisons,
                                   [&](std::string_view sign) { return scanner_.rest().starts_with(sign); });
    }

    void emit(std::string_view word) { rule_.formula.append(word) += ' '; }
    void emit_operator(std::string_view word) { emit(operator_mark + std::string(word)); }

    bool take_word(std::string_view word) { return lowercase(next_name()) == word && scanner_.take(next_name()); }

    std::string_view take_one_of(Words signs) {
        const auto found = std::ranges::find_if(signs, [&](std::string_view sign) { return scanner_.take(sign); });
        return found == signs.end() ? "" : *found;
    }

    [[noreturn]] void refuse_next(std::string_view wanted) const {
        for (const auto& [sign, meant] : foreign_signs) {
            if (scanner_.rest().starts_with(sign) && !is_at_comparison()) {
                scanner_.fail(fmt::format("a rule has no {}", quote(sign)), fmt::format("write {}", quote(meant)));
            }
        }
        scanner_.fail(scanner_.at_end()
                          ? "the rule ends too soon"
                          : quote(next_name().empty() ? scanner_.rest() : next_name()) + " is out of place",
                      fmt::format("{} belongs there", wanted));
    }

    void read_condition() {
        read_negation();
        for (std::string word = lowercase(next_name()); word == "and" || word == "or"; word = lowercase(next_name())) {
            take_word(word);
            emit_operator(word);
            read_negation();
        }
    }

    void read_negation() {
        if (take_word("not")) {
            const Scanner::Nested nested(scanner_);
            emit("not(");
            read_negation();
            emit(")");
            return;
        }
        read_sum();
        if (const std::string_view sign = take_one_of(comparisons); !sign.empty()) {
            emit_operator(sign);
            read_sum();
            if (is_at_comparison()) {
                scanner_.fail("comparisons cannot be chained", "write two, as in '10 < radius and radius < 50'");
            }
        }
    }

    void read_sum() {
        read_value();
        for (std::string_view sign = take_one_of(arithmetic); !sign.empty(); sign = take_one_of(arithmetic)) {
            emit(sign);
            read_value();
        }
    }

    void read_value() {
        const Scanner::Nested nested(scanner_);
        if (const std::string_view sign = take_one_of(Words(arithmetic).first(2)); !sign.empty()) {
            emit(fmt::format("(0 {}", sign));
            read_value();
            emit(")");
        } else if (scanner_.rest().starts_with('(')) {
            read_brackets(1, 1);
        } else if (!scanner_.span_of(".0123456789").empty()) {
            emit(fmt::format("{}", scanner_.take_number()));
        } else {
            read_name();
        }
    }

    void read_name() {
        const std::string name = lowercase(next_name());
        if (name.empty() || std::ranges::count(logic_words, name) > 0) {
            refuse_next("a number or a measure");
        }
        const auto* measure = std::ranges::find(measure_names, name);
        if (measure == measure_names.end() && std::ranges::count(functions, name) == 0) {
            std::vector<std::string_view> known(measure_names.begin(), measure_names.end());
            known.insert(known.end(), functions.begin(), functions.end());
            scanner_.fail(quote(next_name()) + " is not known", suggest(name, known));
        }
        take_word(name);
        if (measure != measure_names.end()) {
            rule_.measures.add(static_cast<Measure>(measure - measure_names.begin()));
            emit(name);
        } else {
            rule_.formula += name;
            name == "abs" ? read_brackets(1, 1) : read_brackets(2, SIZE_MAX);
        }
    }

    /// Brackets that hold from `fewest` to `most` values, with commas between them.
    void read_brackets(std::size_t fewest, std::size_t most) {
        std::size_t count = 0;
        for (std::string_view sign = "("; count < most && scanner_.take(sign); sign = ",", ++count) {
            emit(sign);
            read_condition();
        }
        if (count < fewest) {
            refuse_next(count == 0 ? "'('" : "',' and another value");
        }
        if (!scanner_.take(")")) {
            refuse_next("')'");
        }
        emit(")");
    }

    Scanner scanner_;
    Rule rule_;
};

}  // namespace

Rule parse_rule(std::string_view text) {
    return RuleReader(text).read();
}

}  // namespace splinecast
