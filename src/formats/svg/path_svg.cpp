#include "formats/svg/path_svg.hpp"

#include <unordered_map>

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "core/words.hpp"
#include "formats/common/xml_document.hpp"
#include "formats/svg/svg_shapes.hpp"
#include "formats/svg/svg_style.hpp"
#include "formats/svg/svg_values.hpp"

namespace splinecast {
namespace {

/// `<use>` can multiply elements without bound. No drawing that a person made comes near this.
constexpr std::size_t most_used_elements = 250'000;

/// What an element inherits from its ancestors.
struct SvgState {
    glm::dmat3 transform{1};
    Vec2 viewport{};
    bool visible = true;
    std::vector<std::string_view> names;  // Ids and labels of the element and its ancestors, innermost last.
    std::string_view use_name;            // The id of the outermost `<use>`.
    std::size_t depth = 0;
    bool is_used = false;
};

/// The corner and the size of an element's `viewBox`. Nothing if it has none, or one with no area.
std::optional<std::pair<Vec2, Vec2>> view_box_of(pugi::xml_node element) {
    SvgScanner scanner(element.attribute("viewBox").value());
    if (scanner.at_end()) {
        return std::nullopt;
    }
    const std::pair<Vec2, Vec2> box{scanner.point(), scanner.point()};
    return box.second.x > 0 && box.second.y > 0 ? std::optional(box) : std::nullopt;
}

/// A nested `<svg>` or a `<symbol>` fits its view box into a rectangle, whose size a `<use>` may give.
void enter_viewport(pugi::xml_node element, pugi::xml_node use, SvgState& state) {
    const auto extent = [&](const char* name, double whole) {
        return parse_svg_length(use.attribute(name).as_string(element.attribute(name).as_string("100%")), whole);
    };
    const Vec2 size(extent("width", state.viewport.x), extent("height", state.viewport.y));
    state.transform *= svg_placement(svg_lengths(element, "x", "y", state.viewport));
    state.viewport = size;
    const auto box = view_box_of(element);
    if (!box || size.x <= 0 || size.y <= 0) {
        return;
    }
    const std::string_view fit = element.attribute("preserveAspectRatio").value();
    const auto has = [&](std::string_view word) { return fit.find(word) != std::string_view::npos; };
    const auto alignment = [&](const char* low, const char* high) {
        return 0.5 + (has(high) ? 0.5 : 0) - (has(low) ? 0.5 : 0);
    };
    Vec2 scale = size / box->second;
    if (!has("none")) {
        scale = Vec2(has("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y));
    }
    const Vec2 slack = (size - box->second * scale) * Vec2(alignment("xMin", "xMax"), alignment("YMin", "YMax"));
    state.transform *= svg_placement(slack - box->first * scale, scale);
    state.viewport = box->second;
}

class SvgReader {
public:
    SvgReader(std::string_view text, const std::string& file) : document_(text, file, "svg"), file_(file) {
        index(document_.root());
    }

    std::vector<ListedPath> read() && {
        current_ = document_.root();
        try {
            const auto box = view_box_of(current_);
            const Vec2 viewport = box ? box->second : svg_lengths(current_, "width", "height", Vec2(0));
            for (const bool keeps_points : {false, true}) {
                tally_ = {keeps_points};
                used_elements_ = 0;
                visit(document_.root(), {.viewport = viewport}, {});
            }
        } catch (const Error& error) {
            document_.fail(current_, fmt::format("in <{}>, {}", local_name(current_), error.what()));
        }
        return std::move(paths_);
    }

private:
    void index(pugi::xml_node element) {
        if (const pugi::xml_attribute id = element.attribute("id"); !id.empty()) {
            elements_.try_emplace(id.value(), element);
        }
        for (const pugi::xml_node child : element) {
            if (local_name(element) == "style") {
                style_.add_sheet(child.value());
            }
            index(child);
        }
    }

    void inherit(pugi::xml_node element, SvgState& state) const {
        if (++state.depth > limits::nesting) {
            throw Error(
                fmt::format("elements nest past the limit of {} deep; look for a <use> of something that holds it",
                            limits::nesting));
        }
        if (const std::string transform = style_.value(element, "transform"); !transform.empty()) {
            const std::string origin = style_.value(element, "transform-origin");
            if (origin.find_first_not_of("0px ") != std::string::npos) {
                throw Error(fmt::format("a transform-origin of {} is not read; apply the transform before exporting",
                                        quote(origin)));
            }
            state.transform *= parse_svg_transform(transform);
        }
        if (const std::string visibility = style_.value(element, "visibility");
            !visibility.empty() && visibility != "inherit") {
            state.visible = visibility == "visible";
        }
        for (const char* key : {"inkscape:label", "id"}) {
            if (const pugi::xml_attribute name = element.attribute(key); !name.empty()) {
                state.names.emplace_back(name.value());
            }
        }
    }

    /// Draws an element and its children. `use` is the `<use>` that names the element, if any does; the element is then
    /// drawn even if it has `display: none`.
    void visit(pugi::xml_node element, SvgState state, pugi::xml_node use) {
        stop_if_cancelled();
        if (element.type() != pugi::node_element || (use.empty() && style_.value(element, "display") == "none")) {
            return;
        }
        current_ = element;
        if (state.is_used && ++used_elements_ > most_used_elements) {
            throw Error(fmt::format("<use> multiplies the drawing past the limit of {} elements; simplify it",
                                    most_used_elements));
        }
        inherit(element, state);
        const std::string_view name = local_name(element);
        const bool has_viewport = (name == "svg" && element != document_.root()) || (name == "symbol" && !use.empty());
        if (has_viewport) {
            enter_viewport(element, use, state);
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
        } else if (state.visible) {
            add_shape(element, state);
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
            throw Error(fmt::format("{} names nothing in this file; unlink the clone, or remove it", quote(link)));
        }
        state.transform *= svg_placement(svg_lengths(use, "x", "y", state.viewport));
        state.use_name = state.use_name.empty() ? use.attribute("id").value() : state.use_name;
        state.is_used = true;
        visit(target->second, std::move(state), use);
    }

    void add_shape(pugi::xml_node element, const SvgState& state) {
        SvgPen pen(state.transform, tally_);
        draw_svg_shape(element, state.viewport, pen);
        for (PathDescription& path : std::move(pen).subpaths()) {
            path.name = state.use_name.empty() ? element.attribute("id").value() : state.use_name;
            path.file = file_;
            paths_.push_back({std::move(path), {state.names.begin(), state.names.end()}});
        }
    }

    XmlDocument document_;
    const std::string& file_;
    SvgStyle style_;
    std::unordered_map<std::string_view, pugi::xml_node> elements_;
    pugi::xml_node current_;
    std::size_t used_elements_ = 0;
    SvgTally tally_;
    std::vector<ListedPath> paths_;
};

}  // namespace

std::vector<ListedPath> read_svg_paths(std::string_view text, const PathReading& reading) {
    return SvgReader(text, reading.name).read();
}

}  // namespace splinecast
