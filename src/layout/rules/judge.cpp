// muparser is loaded when the first rule is met, since it and OpenMP would slow the start of every job.
#include "layout/rules/judge.hpp"

#include <stdexcept>

#include <muParserDLL.h>
#include <muParserDef.h>

#include "platform/shared_library.hpp"

namespace splinecast {
namespace {

struct Muparser {
    SharedLibrary library{SPLINECAST_MUPARSER_SONAME};
    SPLINECAST_LOADED_FUNCTION(create, mupCreate);
    SPLINECAST_LOADED_FUNCTION(release, mupRelease);
    SPLINECAST_LOADED_FUNCTION(define_variable, mupDefineVar);
    SPLINECAST_LOADED_FUNCTION(define_operator, mupDefineOprt);
    SPLINECAST_LOADED_FUNCTION(define_function, mupDefineFun1);
    SPLINECAST_LOADED_FUNCTION(define_list_function, mupDefineMultFun);
    SPLINECAST_LOADED_FUNCTION(set_formula, mupSetExpr);
    SPLINECAST_LOADED_FUNCTION(evaluate, mupEval);
    SPLINECAST_LOADED_FUNCTION(has_failed, mupError);
};

const Muparser& muparser() {
    static const Muparser functions;
    return functions;
}

/// muparser passes its operators nothing but their operands.
thread_local std::uint64_t reasons_so_far = 0;

bool recorded(bool outcome) {
    constexpr std::uint64_t odd_factor = 0x9E3779B97F4A7C15;
    reasons_so_far = (reasons_so_far + (outcome ? 2 : 1)) * odd_factor;
    return outcome;
}

bool is_true(double value) {
    return recorded(std::islessgreater(value, 0.0));
}

double as_number(bool outcome) {
    return recorded(outcome) ? 1 : 0;
}

struct Infix {
    std::string_view sign;
    int precedence;
    double (*apply)(double, double);
};

constexpr auto infixes = std::to_array<Infix>({
    {"<", mu::prCMP, [](double a, double b) { return as_number(a < b); }},
    {">", mu::prCMP, [](double a, double b) { return as_number(a > b); }},
    {"<=", mu::prCMP, [](double a, double b) { return as_number(a <= b); }},
    {">=", mu::prCMP, [](double a, double b) { return as_number(a >= b); }},
    {"==", mu::prCMP, [](double a, double b) { return as_number(a == b); }},
    {"!=", mu::prCMP, [](double a, double b) { return as_number(std::islessgreater(a, b)); }},
    {"and", mu::prLAND, [](double a, double b) { return as_number(is_true(a) && is_true(b)); }},
    {"or", mu::prLOR, [](double a, double b) { return as_number(is_true(a) || is_true(b)); }},
});

template <typename Better>
double best_of(const double* values, int count) {
    double best = *values;
    for (const double value : std::span(values, static_cast<std::size_t>(count))) {
        best = recorded(Better()(value, best)) || std::isnan(value) ? value : best;
    }
    return best;
}

}  // namespace

Judge::Judge(const Rule& rule) : parser_(muparser().create(muBASETYPE_FLOAT)) {
    constexpr muBool_t may_fold = 0;
    const Muparser& library = muparser();
    for (std::size_t i = 0; i < measure_names.size(); ++i) {
        library.define_variable(parser_, std::string(measure_names.at(i)).c_str(), &readings.values.at(i));
    }
    for (const auto& [sign, precedence, apply] : infixes) {
        library.define_operator(parser_, (operator_mark + std::string(sign)).c_str(), apply, precedence,
                                muOPRT_ASCT_LEFT, may_fold);
    }
    library.define_function(
        parser_, "not", [](double value) { return as_number(!is_true(value)); }, may_fold);
    library.define_function(
        parser_, "abs", [](double value) { return recorded(value < 0) ? -value : value; }, may_fold);
    library.define_list_function(parser_, "min", best_of<std::less<>>, may_fold);
    library.define_list_function(parser_, "max", best_of<std::greater<>>, may_fold);
    library.set_formula(parser_, rule.formula.c_str());
}

Judge::~Judge() {
    muparser().release(parser_);
}

Ruling Judge::verdict() {
    const Muparser& library = muparser();
    reasons_so_far = 0;
    const bool holds = is_true(library.evaluate(parser_));
    if (library.has_failed(parser_) != 0) {
        throw std::logic_error("muparser refused a rule that had been checked");
    }
    return {holds, reasons_so_far};
}

}  // namespace splinecast
