#include "render/annotations.hpp"

#include <set>

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/names.hpp"

namespace splinecast {
namespace {

const Vec3 path_colour(96, 224, 255);  // No road is painted so.
const Vec3 distance_colour(255, 255, 255);
const Vec3 warning_colour(255, 72, 96);
const Canvas::Ink dot_rim{Vec3(0)};

// In the canvas's units.
constexpr double path_width = 1.5;
constexpr double warning_width = 6;
constexpr double dot_width = 5;
constexpr double longest_stroke = 6;
constexpr double least_between_points = 14;
constexpr double least_between_distances = 70;

constexpr int most_halvings = 12;
constexpr int most_powers_of_ten = 4;  // Of the steps between distance marks.

class Annotator {
public:
    Annotator(const Camera& camera, Canvas& canvas) : camera_(camera), canvas_(canvas) {}

    /// Draws a stretch, in distances on the path.
    void trace(const Line& line, const Interval& stretch, double width, const Vec3& colour) {
        const double from = line.line_distance(stretch.from);
        double to = line.line_distance(stretch.to);
        to += line.closed() && to < from ? line.length() : 0;
        std::vector<double> stops{from};
        append_step_distances(line, from, to, stops);
        stops.push_back(to);
        for (std::size_t i = 0; i + 1 < stops.size(); ++i) {
            stroke(line, {stops[i], stops[i + 1]}, width * canvas_.unit(), {colour}, 0);
        }
    }

    void mark_warning(const Line& line, const Warning& warning) {
        const double to = *warning.to + (line.closed() && *warning.to < *warning.from ? line.path().length() : 0);
        for (const double distance : {(*warning.from + to) / 2, *warning.from, to}) {
            if (const std::optional<Vec2> place = shown(line, distance)) {
                canvas_.label(*place, std::string(names::of(names::warning_kinds, warning.kind)), warning_colour);
                return;
            }
        }
    }

    void mark_names(const Line& line) {
        for (const std::string& name : line.path().landmark_names()) {
            for (const double distance :
                 name.ends_with(end_suffix) ? std::vector<double>() : line.path().distances_named(name)) {
                mark(shown(line, distance), name, path_colour);
            }
        }
    }

    /// Round distances go first, and finer ones are added wherever the picture has room for them.
    void mark_distances(const Line& line) {
        constexpr double ten = 10;
        const double length = line.path().length();
        std::set<double> marked;
        const auto coarsest = static_cast<int>(std::floor(std::log10(length)));
        for (int exponent = coarsest; exponent > coarsest - most_powers_of_ten; --exponent) {
            const double power = std::pow(ten, exponent);
            bool has_room = false;
            for (const double step : {power, power / 2}) {
                has_room = mark_multiples(line, step, marked) || has_room;
            }
            if (power <= 1 || (!has_room && !camera_.has_perspective())) {
                break;
            }
        }
    }

    void mark_points(const Line& line) {
        const std::vector<double> distances = line.path().landmark_distances();
        std::optional<Vec2> last;
        for (std::size_t i = 0; i < distances.size(); ++i) {
            const std::optional<Vec2> place = shown(line, distances[i]);
            if (place && (!last || glm::distance(*last, *place) >= least_between_points * canvas_.unit()) &&
                mark(place, std::to_string(i), path_colour)) {
                last = place;
            }
        }
    }

private:
    [[nodiscard]] std::optional<Vec2> seen(const Line& line, double on_line) const {
        return camera_.project(line.at(on_line).position);
    }

    [[nodiscard]] std::optional<Vec2> shown(const Line& line, double on_path) const {
        const std::optional<Vec2> place = seen(line, line.line_distance(on_path));
        return place && canvas_.shows(*place) ? place : std::nullopt;
    }

    void stroke(const Line& line, const Interval& part, double width, const Canvas::Ink& ink, int halvings) {
        const std::optional<Vec2> start = seen(line, part.from);
        const std::optional<Vec2> end = seen(line, part.to);
        const bool is_whole = start && end;
        if (is_whole && (glm::distance(*start, *end) <= longest_stroke * canvas_.unit() || halvings == most_halvings ||
                         canvas_.is_far_from({*start, *end}))) {
            canvas_.line({*start, *end}, width, ink);
        } else if ((start || end) && halvings < most_halvings) {
            const double middle = (part.from + part.to) / 2;
            stroke(line, {part.from, middle}, width, ink, halvings + 1);
            stroke(line, {middle, part.to}, width, ink, halvings + 1);
        }
    }

    bool mark(const std::optional<Vec2>& place, const std::string& text, const Vec3& colour) {
        if (!place || !canvas_.label(*place, text, colour)) {
            return false;
        }
        canvas_.line({*place, *place}, (dot_width + 2) * canvas_.unit(), dot_rim);
        canvas_.line({*place, *place}, dot_width * canvas_.unit(), {colour});
        return true;
    }

    /// Gives whether the step is long enough anywhere in the picture.
    bool mark_multiples(const Line& line, double step, std::set<double>& marked) {
        bool has_room = false;
        for (int i = 0; i * step < line.path().length(); ++i) {
            stop_if_cancelled();
            const double distance = i * step;
            const std::optional<Vec2> place = shown(line, distance);
            const Vec3 position = line.at(line.line_distance(distance)).position;
            if (place && step >= least_between_distances * canvas_.unit() * camera_.pixel_size_at(position)) {
                has_room = true;
                if (marked.insert(distance).second) {
                    mark(place, fmt::format("{:.10g} m", distance), distance_colour);
                }
            }
        }
        return has_room;
    }

    const Camera& camera_;
    Canvas& canvas_;
};

/// Each path once, with the heights that the first layer on it gave it.
std::vector<Line> distinct_lines(const Model& model) {
    std::set<std::size_t> seen;
    std::vector<Line> lines;
    for (const Layer& layer : model.layers) {
        for (const Spine& spine : layer.plan().spines) {
            if (seen.insert(spine.given.spline().identity().value()).second) {
                lines.emplace_back(spine, Offset{});
            }
        }
    }
    return lines;
}

/// A warning that names no layer is the carving's, whose paths are some layer's too.
std::optional<Line> line_of(const Warning& warning, const Model& model) {
    for (const bool is_strict : {true, false}) {
        for (const Layer& layer : model.layers) {
            const std::vector<Spine>& spines = layer.plan().spines;
            for (std::size_t i = 0; i < spines.size() && (!is_strict || layer.name() == warning.layer); ++i) {
                const std::string& name = spines[i].given.spline().name();
                if (warning.path.empty() || warning.path == (name.empty() ? std::to_string(i) : name)) {
                    return Line(spines[i], {});
                }
            }
        }
    }
    return std::nullopt;
}

}  // namespace

void annotate(const Model& model, const std::vector<Warning>& warnings, const Camera& camera, Canvas& canvas) {
    Annotator annotator(camera, canvas);
    std::vector<std::pair<Line, const Warning*>> placed;
    for (const Warning& warning : warnings) {
        if (const std::optional<Line> line = warning.from && warning.to ? line_of(warning, model) : std::nullopt) {
            annotator.trace(*line, {*warning.from, *warning.to}, warning_width, warning_colour);
            placed.emplace_back(*line, &warning);
        }
    }
    const std::vector<Line> lines = distinct_lines(model);
    for (const Line& line : lines) {
        annotator.trace(line, {0, line.path().length()}, path_width, path_colour);
    }
    for (const auto& [line, warning] : placed) {
        annotator.mark_warning(line, *warning);
    }
    for (const auto mark : {&Annotator::mark_names, &Annotator::mark_distances, &Annotator::mark_points}) {
        std::ranges::for_each(lines, [&](const Line& line) { (annotator.*mark)(line); });
    }
}

}  // namespace splinecast
