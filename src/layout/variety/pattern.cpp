// From the tightest binding to the loosest: `a*3`, then `a|b`, then `a*`, and then `a b`.
#include "layout/variety/pattern.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/option_error.hpp"
#include "layout/rules/scanner.hpp"

namespace splinecast {
namespace {

constexpr std::string_view digits = "0123456789";

/// The most pieces that a term gives, with each fill taken once.
double most_pieces(const Term& term) {
    double most = term.kind == Term::Kind::mesh ? 1 : 0;
    for (const Term& part : term.parts) {
        most = term.kind == Term::Kind::choice ? std::max(most, most_pieces(part)) : most + most_pieces(part);
    }
    return term.kind == Term::Kind::repeat ? most * static_cast<double>(term.number) : most;
}

class PatternReader {
public:
    explicit PatternReader(std::string_view text) : scanner_(text) {}

    Term read() && {
        Term whole = read_sequence();
        if (!scanner_.at_end()) {
            scanner_.fail("this ')' closes nothing", "remove it, or add a '('");
        }
        check_size(most_pieces(whole));
        return whole;
    }

private:
    void check_size(double pieces) const {
        if (pieces > limits::pattern_pieces) {
            scanner_.fail(fmt::format("the pattern passes the limit of {} pieces", limits::pattern_pieces),
                          "use smaller counts, or a * with none");
        }
    }

    Term read_sequence() {
        Term sequence{Term::Kind::sequence, {read_item()}};
        while (!scanner_.at_end() && !scanner_.rest().starts_with(')')) {
            sequence.parts.push_back(read_item());
        }
        return sequence;
    }

    Term read_item() {
        Term choice{Term::Kind::choice, {read_counted()}};
        while (scanner_.take("|")) {
            choice.parts.push_back(read_counted());
        }
        Term item = choice.parts.size() == 1 ? std::move(choice.parts.front()) : std::move(choice);
        if (!scanner_.rest().starts_with('*')) {
            return item;
        }
        if (item.fills()) {
            scanner_.fail("this '*' repeats something that already fills the run",
                          "give one of the two a count, as in a*3");
        }
        scanner_.take("*");
        if (scanner_.rest().starts_with('|')) {
            scanner_.fail("a '|' cannot follow a '*'", "use brackets, as in (a*)|(b*)");
        }
        return {Term::Kind::fill, {std::move(item)}};
    }

    /// A count touches its `*`, since in `a* 3` the 3 is a mesh.
    Term read_counted() {
        Term term = read_atom();
        if (!scanner_.rest().starts_with('*') || scanner_.rest().find_first_of(digits) != 1) {
            return term;
        }
        scanner_.take("*");
        const std::string_view word = next_word();
        const double count = word == scanner_.span_of(digits) ? parse_number(word).value_or(0) : 0;
        if (count < 1) {
            scanner_.fail(quote(word) + " is not a count", "give a whole number from 1, or put a space after the '*'");
        }
        check_size(count * most_pieces(term));
        scanner_.take(word);
        return {Term::Kind::repeat, {std::move(term)}, static_cast<std::size_t>(count)};
    }

    Term read_atom() {
        if (scanner_.take("(")) {
            const Scanner::Nested nested(scanner_);
            Term group = read_sequence();
            if (!scanner_.take(")")) {
                scanner_.fail("the pattern ends inside brackets", "add a ')'");
            }
            return group;
        }
        Term mesh{.name = std::string(next_word()), .place = scanner_.place()};
        if (mesh.name.empty()) {
            scanner_.fail("a mesh is missing", "give its file's stem, or its index from 0");
        }
        scanner_.take(mesh.name);
        return mesh;
    }

    [[nodiscard]] std::string_view next_word() const {
        return scanner_.rest().substr(0, scanner_.rest().find_first_of(std::string(spaces) + "()|*"));
    }

    Scanner scanner_;
};

std::size_t mesh_index(const Term& mesh, std::string_view text, const std::vector<std::string>& stems) {
    const auto uses = std::ranges::count(stems, mesh.name);
    if (uses == 1) {
        return static_cast<std::size_t>(std::ranges::find(stems, mesh.name) - stems.begin());
    }
    if (const std::optional<double> index = parse_number(mesh.name);
        mesh.name.find_first_not_of(digits) == std::string::npos && index &&
        *index < static_cast<double>(stems.size())) {
        return static_cast<std::size_t>(*index);
    }
    std::string cure = "the layer has no meshes, so give some";
    if (!stems.empty()) {
        cure = fmt::format("use {}an index from 0 to {}", uses == 0 ? listed_names(stems) + ", or " : "",
                           stems.size() - 1);
    }
    throw OptionError(
        "--pattern: " +
        fault_in(text, mesh.place,
                 fmt::format("{} mesh is called {}", uses == 0 ? "no" : "more than one", quote(mesh.name)), cure));
}

void bind_meshes(Term& term, std::string_view text, const std::vector<std::string>& stems) {
    if (term.kind == Term::Kind::mesh) {
        term.number = mesh_index(term, text, stems);
    }
    for (Term& part : term.parts) {
        bind_meshes(part, text, stems);
    }
}

}  // namespace

bool Term::fills() const {
    return kind == Kind::fill || std::ranges::any_of(parts, &Term::fills);
}

Term parse_pattern(std::string_view text) {
    return PatternReader(text).read();
}

Term bound_pattern(std::string_view text, const std::vector<std::string>& stems) {
    Term whole = parse_pattern(text);
    bind_meshes(whole, text, stems);
    return whole;
}

}  // namespace splinecast
