// The text of a `--pattern`, as a tree.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace splinecast {

struct Term {
    enum class Kind {
        mesh,      // `a`
        sequence,  // `a b`
        choice,    // `a|b`
        repeat,    // `a*3`
        fill,      // `a*`
    };

    Kind kind = Kind::mesh;
    std::vector<Term> parts;
    std::size_t number = 0;  // Of a repeat, how many times. Of a mesh, its index, once the pattern is bound.
    std::string name;        // Of a mesh, as it was typed.
    std::size_t place = 0;   // The byte of the text at which a mesh starts.

    [[nodiscard]] bool fills() const;
};

/// Throws an OptionError that shows the place of the first mistake.
[[nodiscard]] Term parse_pattern(std::string_view text);

/// The same, with each mesh given its index among these file stems. Throws likewise if one is not among them.
[[nodiscard]] Term bound_pattern(std::string_view text, const std::vector<std::string>& stems);

}  // namespace splinecast
