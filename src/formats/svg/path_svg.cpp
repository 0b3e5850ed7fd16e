#include "formats/svg/path_svg.hpp"

#include <map>
#include <unordered_map>
#include <utility>

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "formats/common/xml_document.hpp"
#include "formats/svg/svg_shapes.hpp"
#include "formats/svg/svg_style.hpp"
#include "formats/svg/svg_viewport.hpp"
#include "path/points/resolving.hpp"

namespace splinecast {
namespace {

/// `<use>` can multiply elements without bound. No drawing that a person made comes near this.
constexpr std::size_t most_used_elements = 250'000;

/// Why a shape cannot be read, and the element whose value is at fault.
struct ShapeFault {
    pugi::xml_node element;
    std::string problem;
};

/// What an element inherits from its ancestors.
struct SvgState {
    glm::dmat3 transform{1};
    SvgMeasures measures;
    bool visible = true;
    std::vector<std::string_view> names;  // Ids and labels of the element and its ancestors, innermost last.
    std::string_view use_name;            // The id of the outermost `<use>`.
    std::size_t depth = 0;
    bool is_used = false;
    std::optional<ShapeFault> fault;
};

/// What has been drawn, of the page or of one element that is being measured.
struct SvgCanvas {
    SvgTally tally;
    std::vector<ListedPath> paths;
    std::vector<ShapeFault> faults;          // One for each shape that is left out.
    std::optional<ShapeFault> chosen_fault;  // That of the first one that the options select by name.
    std::vector<std::string> broken_links;
};

/// Whether a transform is the same whatever its origin, and whatever box its percentages would be of.
bool is_plain_shift(std::string_view transform) {
    return transform.starts_with("translate") && std::ranges::count(transform, '(') == 1 &&
           transform.find('%') == std::string_view::npos;
}

class SvgReader {
public:
    SvgReader(std::string_view text, const PathReading& reading)
        : document_(text, reading.name, "svg"), reading_(reading) {}

    std::vector<ListedPath> read() && {
        try {
            index(document_.root());
            for (const bool keeps_points : {false, true}) {
                canvas_ = {{keeps_points}};
                used_elements_ = 0;
                visit(document_.root(), {.measures = {page_size(document_.root())}}, {});
            }
        } catch (const Error& error) {
            fail({current_, error.what()});
        }
        report_faults();
        return std::move(canvas_.paths);
    }

private:
    [[noreturn]] void fail(const ShapeFault& fault) const {
        document_.fail(fault.element, fmt::format("in <{}>, {}", local_name(fault.element), fault.problem));
    }

    /// A shape that cannot be read is an error only if it is wanted. Where no name chooses, it might have been.
    void report_faults() const {
        if (!canvas_.broken_links.empty()) {
            const std::string text =
                "clones of what is not in this file are left out: " + listed_names(canvas_.broken_links);
            if (canvas_.paths.empty() && canvas_.faults.empty()) {
                throw Error({reading_.name}, text + "; unlink them, since there is no other path");
            }
            reading_.note(text);
        }
        if (canvas_.faults.empty()) {
            return;
        }
        const ReadPathOptions& options = reading_.options;
        const bool is_narrowed = !options.select.empty() || !options.filters.empty();
        if (canvas_.chosen_fault || canvas_.paths.empty() || options.select == "all" ||
            (options.join && !is_narrowed)) {
            fail(canvas_.chosen_fault.value_or(canvas_.faults.front()));
        }
        const ShapeFault& first = canvas_.faults.front();
        const std::string text =
            fmt::format("left out as unreadable: {}; in <{}> in line {}, {}", counted(canvas_.faults.size(), "shape"),
                        local_name(first.element), document_.line_of(first.element), first.problem);
        is_narrowed ? reading_.note(text) : reading_.warn(WarningKind::select, text + "; or choose with --select");
    }

    void index(pugi::xml_node element) {
        current_ = element;
        if (const pugi::xml_attribute id = element.attribute("id"); !id.empty()) {
            elements_.try_emplace(id.value(), element);
        }
        if (local_name(element) == "style") {
            style_.add_sheet(element);
        }
        std::ranges::for_each(element.children(), [&](pugi::xml_node child) { index(child); });
    }

    void inherit(pugi::xml_node element, SvgState& state) const {
        if (++state.depth > limits::nesting) {
            throw Error(
                fmt::format("elements nest past the limit of {} deep; look for a <use> of something that holds it",
                            limits::nesting));
        }
        if (const std::string visibility = lowercase(style_.value(element, "visibility"));
            !visibility.empty() && visibility != "inherit") {
            state.visible = visibility != "hidden" && visibility != "collapse";
        }
        for (const char* key : {"data-name", "serif:id", "inkscape:label", "id"}) {
            if (const pugi::xml_attribute name = element.attribute(key); !name.empty()) {
                state.names.emplace_back(name.value());
            }
        }
        try {
            SvgMeasures& measures = state.measures;
            measures.font_size =
                parse_svg_length(style_.value(element, "font-size"), measures.font_size, measures, measures.font_size);
        } catch (const SvgFault&) {  // NOLINT(bugprone-empty-catch): a size such as `large` is meant for text.
        }
    }

    /// The bounds of what an element draws, before its own transform, with the page's y as z.
    Box measure(pugi::xml_node element, const SvgState& state, pugi::xml_node use) {
        if (const auto known = measured_.find(element); known != measured_.end()) {
            return known->second;
        }
        SvgCanvas page = std::exchange(canvas_, {});
        draw(element, {.measures = state.measures, .depth = state.depth, .is_used = state.is_used}, use);
        Box bounds;
        for (ListedPath& path : std::exchange(canvas_, std::move(page)).paths) {
            for (const Cubic& span : spans_of(resolve_knots(std::move(path.description), std::nullopt))) {
                bounds.add(span.bounds());
            }
        }
        return measured_[element] = bounds.min.x <= bounds.max.x ? bounds : Box{Vec3(0), Vec3(0)};
    }

    void apply_transform(pugi::xml_node element, SvgState& state, pugi::xml_node use) {
        const std::string transform = style_.value(element, "transform");
        if (transform.empty()) {
            return;
        }
        const std::string reference = style_.value(element, "transform-box");
        const Box box = reference.empty() || reference == "view-box" || is_plain_shift(transform)
                            ? Box{Vec3(0), {state.measures.viewport.x, 0, state.measures.viewport.y}}
                            : measure(element, state, use);
        const Vec2 size(box.size().x, box.size().z);
        const Vec2 origin = Vec2(box.min.x, box.min.z) +
                            parse_svg_origin(style_.value(element, "transform-origin"), size, state.measures);
        state.transform *=
            svg_placement(origin) * parse_svg_transform(transform, size, state.measures) * svg_placement(-origin);
    }

    /// Runs a step that reads an element's values. If one is at fault, so are all the shapes that depend on it.
    template <typename Step>
    static void attempt(pugi::xml_node element, SvgState& state, const Step& step) {
        try {
            state.fault ? void() : step();
        } catch (const SvgFault& fault) {
            state.fault = {element, fault.what()};
        }
    }

    /// Draws an element and its children. `use` is the `<use>` that names the element, if any does; the element is then
    /// drawn even if it has `display: none`.
    void visit(pugi::xml_node element, SvgState state, pugi::xml_node use) {
        stop_if_cancelled();
        if (element.type() != pugi::node_element ||
            (use.empty() && lowercase(style_.value(element, "display")) == "none")) {
            return;
        }
        current_ = element;
        if (state.is_used && ++used_elements_ > most_used_elements) {
            throw Error(fmt::format("<use> multiplies the drawing past the limit of {} elements; simplify it",
                                    most_used_elements));
        }
        inherit(element, state);
        attempt(element, state, [&] { apply_transform(element, state, use); });
        draw(element, std::move(state), use);
    }

    void draw(pugi::xml_node element, SvgState state, pugi::xml_node use) {
        const std::string_view name = local_name(element);
        const bool has_viewport = (name == "svg" && element != document_.root()) || (name == "symbol" && !use.empty());
        if (has_viewport) {
            attempt(element, state, [&] { enter_viewport(element, use, state.transform, state.measures); });
        }
        if (name == "use") {
            visit_use(element, std::move(state));
        } else if (name == "switch") {
            visit(element.find_child([](pugi::xml_node child) {
                return child.type() == pugi::node_element && child.attribute("requiredExtensions").empty();
            }),
                  state, {});
        } else if (has_viewport || name == "svg" || name == "g" || name == "a") {
            for (const pugi::xml_node child : element) {
                visit(child, state, {});
            }
        } else if (state.visible && is_svg_shape(element)) {
            attempt(element, state, [&] { add_shape(element, state); });
            state.fault ? add_fault(state) : void();
        }
    }

    void visit_use(pugi::xml_node use, SvgState state) {
        const std::string_view link = use.find_attribute([](pugi::xml_attribute attribute) {
                                             const std::string_view name = attribute.name();
                                             return name == "href" || name.ends_with(":href");
                                         })
                                          .value();
        const auto target = link.starts_with('#') ? elements_.find(link.substr(1)) : elements_.end();
        if (target == elements_.end()) {
            canvas_.broken_links.push_back(shortened_name(link));
            return;
        }
        attempt(use, state, [&] { state.transform *= svg_placement(svg_lengths(use, "x", "y", state.measures)); });
        state.use_name = state.use_name.empty() ? use.attribute("id").value() : state.use_name;
        state.is_used = true;
        visit(target->second, std::move(state), use);
    }

    void add_shape(pugi::xml_node element, const SvgState& state) {
        SvgPen pen(state.transform, canvas_.tally);
        draw_svg_shape(element, state.measures, pen);
        for (PathDescription& path : std::move(pen).subpaths()) {
            const auto is_far = [](const PathPoint& point) {
                return !(Box{point.position, point.position}.reach() <= limits::coordinate);
            };
            if (std::ranges::any_of(path.points, is_far)) {
                throw SvgFault(
                    fmt::format("it reaches past the limit of ±{:g}; scale the drawing down", limits::coordinate));
            }
            path.name = state.use_name.empty() ? element.attribute("id").value() : state.use_name;
            path.file = reading_.name;
            canvas_.paths.push_back({std::move(path), {state.names.begin(), state.names.end()}});
        }
    }

    void add_fault(const SvgState& state) {
        canvas_.faults.push_back(*state.fault);
        const std::string select = lowercase(reading_.options.select);
        if (!canvas_.chosen_fault && !select.empty() &&
            std::ranges::any_of(state.names, [&](std::string_view name) { return lowercase(name) == select; })) {
            canvas_.chosen_fault = state.fault;
        }
    }

    XmlDocument document_;
    const PathReading& reading_;
    SvgStyle style_;
    std::unordered_map<std::string_view, pugi::xml_node> elements_;
    pugi::xml_node current_;
    std::size_t used_elements_ = 0;
    std::map<pugi::xml_node, Box> measured_;
    SvgCanvas canvas_;
};

}  // namespace

std::vector<ListedPath> read_svg_paths(std::string_view text, const PathReading& reading) {
    return SvgReader(text, reading).read();
}

}  // namespace splinecast
