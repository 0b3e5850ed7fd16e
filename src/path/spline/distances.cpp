#include "path/spline/distances.hpp"

#include <fmt/core.h>

#include "core/option_error.hpp"
#include "core/words.hpp"
#include "path/curve/stretches.hpp"

namespace splinecast {
namespace {

std::string_view without_end_suffix(std::string_view name) {
    return name.substr(0, name.size() - (name.ends_with(end_suffix) ? end_suffix.size() : 0));
}

/// A point has no length, so it is its own end.
std::vector<double> places_named(const Spline& path, std::string_view name) {
    const std::vector<double> places = path.distances_named(name);
    return places.empty() ? path.distances_named(without_end_suffix(name)) : places;
}

bool is_named(const Distance& distance) {
    return std::holds_alternative<std::string>(distance);
}

struct ShiftedName {
    std::string_view name;
    double shift = 0;
};

/// A name may itself hold a sign, as "turn-1" does, so the text is first tried whole.
ShiftedName parted(const Spline& path, std::string_view text) {
    if (places_named(path, text).empty()) {
        for (std::size_t sign = text.find_first_of("+-", 1); sign != std::string_view::npos;
             sign = text.find_first_of("+-", sign + 1)) {
            if (const auto metres = parse_number(trim(text.substr(sign + 1))); metres && std::isfinite(*metres)) {
                return {trim(text.substr(0, sign)), text[sign] == '-' ? -*metres : *metres};
            }
        }
    }
    return {text};
}

[[noreturn]] void refuse_name(const Spline& path, std::string_view name, std::string_view what) {
    const std::vector<std::string> names = path.landmark_names();
    const std::optional<std::string_view> near =
        nearest_word(name, std::vector<std::string_view>(names.begin(), names.end()));
    std::string cure = R"(give a number, or give a point or a piece of the path that "name")";
    if (!names.empty()) {
        cure = near ? fmt::format("did you mean {}?", quote(*near)) : "the names are " + listed_names(names);
    }
    throw OptionError(
        fmt::format("{} has {}, which is neither a number nor a name on the path; {}", what, quote(name), cure));
}

}  // namespace

std::string as_typed(const Distance& distance) {
    return std::visit([](const auto& value) { return fmt::format("{}", value); }, distance);
}

double in_metres(const Spline& path, const Distance& distance, std::string_view what) {
    if (const double* metres = std::get_if<double>(&distance)) {
        return *metres;
    }
    const auto [name, shift] = parted(path, trim(std::get<std::string>(distance)));
    const std::vector<double> places = places_named(path, name);
    if (places.empty()) {
        refuse_name(path, name, what);
    }
    if (places.size() > 1) {
        throw OptionError(fmt::format(
            "{} has {}, which is the name of the places at {:.2f} m and {:.2f} m; give each a name of its own", what,
            quote(name), places[0], places[1]));
    }
    return path.closed() ? places.front() + shift : std::clamp(places.front() + shift, 0.0, path.length());
}

double checked_distance(const Spline& path, const Distance& distance, std::string_view what) {
    double metres = in_metres(path, distance, what);
    if (std::abs(metres - path.length()) <= std::min(typed_rounding, path.length() * typed_rounding)) {
        metres = path.length();
    }
    if (!std::isfinite(metres) || (!path.closed() && (metres < 0 || metres > path.length()))) {
        throw Error(fmt::format("{} names {} m, which is not on {}; give a distance from 0 to {:.3f}", what, metres,
                                words_for(path), path.length()));
    }
    return path.wrapped(metres);
}

Interval checked_stretch(const Spline& path, const Stretch& stretch, std::string_view what) {
    const double from = in_metres(path, stretch.from, what);
    const double to = in_metres(path, stretch.to, what);
    Interval run{checked_distance(path, from, what), checked_distance(path, to, what)};
    if (path.closed() && from != to && run.to <= run.from + shortest_run) {
        run.to += path.length();
    }
    if (path.closed() && to - from > path.length() && is_named(stretch.from) && is_named(stretch.to)) {
        run.to = run.from + path.length();  // Names that are padded past each other still mean the whole lap.
    }
    if (run.length() <= 0) {
        throw Error(fmt::format("{} from {} m to {} m is empty; end it further along than it starts", what, from, to));
    }
    run.ring = path.closed() && run.length() >= path.length() - shortest_run;
    return run;
}

}  // namespace splinecast
