// The text of a `--where`, checked and put in muparser's terms.
//
// muparser's own language can assign, has no `not`, and takes `1 < x < 2` to mean something else. So it is never shown
// the user's text: only the words that are allowed reach it, spelled anew.
#pragma once

#include "layout/rules/measures.hpp"

namespace splinecast {

/// Marks the operators that are defined for muparser, so that none is taken for one of its own.
constexpr char operator_mark = '#';

struct Rule {
    std::string formula;  // For muparser.
    MeasureSet measures;
};

/// Throws an OptionError that shows the place of the first mistake.
[[nodiscard]] Rule parse_rule(std::string_view text);

}  // namespace splinecast
