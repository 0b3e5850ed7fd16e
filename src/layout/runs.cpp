#include "layout/runs.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/words.hpp"
#include "layout/rules/rule_search.hpp"
#include "path/spline/distances.hpp"

namespace splinecast {
namespace {

const Properties no_properties;

std::optional<Distance> either(const std::optional<Distance>& named, const std::optional<double>& plain) {
    return named || !plain ? named : Distance(*plain);
}

std::vector<double> sides_of(Side side) {
    if (side == Side::both) {
        return {1, -1};
    }
    return {(side == Side::left ? 1.0 : 0.0) - (side == Side::right ? 1.0 : 0.0)};
}

Stretches checked_stretches(const Spline& path, const std::vector<Stretch>& given, std::string_view what) {
    std::vector<Interval> intervals;
    intervals.reserve(given.size());
    for (const Stretch& stretch : given) {
        intervals.push_back(checked_stretch(path, stretch, what));
    }
    return {path.curve(), intervals};
}

Stretches within_only(const Stretches& stretches, const Spline& path, const LayoutOptions& options) {
    return options.rules.only.empty() ? stretches
                                      : stretches.within(checked_stretches(path, options.rules.only, "--only"));
}

/// What the range, the gaps and `only` leave.
Stretches listed_stretches(const Spline& path, const Interval& range, const LayoutOptions& options) {
    std::vector<Stretch> gaps = options.rules.gaps;
    for (const auto& [from, to] : options.gaps) {
        gaps.push_back({from, to});
    }
    const Stretches left = Stretches(path.curve(), {range}).without(checked_stretches(path, gaps, "the gap"));
    if (!has_rules(options) && !gaps.empty() && left.runs().empty()) {
        throw Error("the gaps leave nothing of the path; shorten them, or widen the range");
    }
    return within_only(left, path, options);
}

/// Notes a --from or --to that is past the end of a closed path. On an open path such a distance is an error.
void note_wrapped_range(const Spline& path, const LayoutOptions& options, const Subject& subject,
                        Diagnostics& diagnostics) {
    for (const auto& [name, distance] : {std::pair{"--from", either(options.rules.from, options.from)},
                                         std::pair{"--to", either(options.rules.to, options.to)}}) {
        const double* metres = distance ? std::get_if<double>(&*distance) : nullptr;
        if (path.closed() && metres != nullptr && *metres > path.length() + typed_rounding) {
            subject.note(
                fmt::format(
                    "{} {} is past the end of the closed path, which is {:.2f} m round, so it is taken as {:.2f} m",
                    name, *metres, path.length(), path.wrapped(*metres)),
                diagnostics);
        }
    }
}

/// A map's path is often a polyline, on which a rule finds no bend where the eye sees one.
void note_kinks(const Spline& path, const Subject& subject, Diagnostics& diagnostics) {
    constexpr double least_noted = radians(1);
    if (const std::size_t kinks = path.curve().kinks_over(least_noted).size(); kinks > path.corners().size()) {
        subject.note(fmt::format("--where sees no bend at the path's {}; --smooth rounds them",
                                 counted(kinks - path.corners().size(), "slight kink")),
                     diagnostics);
    }
}

/// Suggests a key for the first filter whose own no path has.
std::string hint_for_filters(const std::vector<PropertyFilter>& filters, const std::vector<Path>& paths) {
    std::set<std::string_view> keys;
    for (const Path& path : paths) {
        for (const PathPart& part : path.spline().parts()) {
            for (const auto& property : part.properties ? *part.properties : no_properties) {
                keys.insert(property.first);
            }
        }
    }
    const auto unknown =
        std::ranges::find_if(filters, [&](const PropertyFilter& own) { return !keys.contains(own.key()); });
    const auto near =
        unknown == filters.end() ? std::nullopt : nearest_word(unknown->key(), std::vector(keys.begin(), keys.end()));
    return near ? fmt::format("; did you mean {}?", quote(*near)) : "";
}

using KeyedOffset = std::pair<double, Vec2>;

/// A closed line must come back to its start. If one run holds all the keys, it does so outside that run, and within it
/// the first key and the last are held.
void hold_to_run(const Spline& path, const std::vector<Interval>& runs, std::vector<KeyedOffset>& keys) {
    for (const Interval& run : runs) {
        const auto along = [&](const KeyedOffset& key) { return path.wrapped(key.first - run.from); };
        if (run.ring || along(keys.front()) > run.length() + shortest_run) {
            continue;
        }
        if (const auto [first, last] = std::ranges::minmax(keys, {}, along);
            along(last) <= run.length() + shortest_run) {
            keys.insert(keys.end(), {{run.from, first.second}, {path.wrapped(run.to), last.second}});
        }
        return;
    }
}

std::shared_ptr<const VaryingOffset> varying_offset(const Spline& path, const LayoutOptions& options) {
    std::vector<KeyedOffset> keys;
    for (const auto& [distance, offset] : options.rules.offsets) {
        check_finite("an offset", {offset.x, offset.y});
        keys.emplace_back(checked_distance(path, distance, "--offset-at"), offset);
    }
    if (path.closed()) {
        const Stretches range(path.curve(), {chosen_range(path, options)});
        hold_to_run(path, within_only(range, path, options).runs(), keys);
    }
    std::ranges::stable_sort(keys, {}, &KeyedOffset::first);
    std::array<std::vector<Channel::Key>, 2> channels;
    std::vector<double> stops;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        const auto& [distance, offset] = keys[i];
        if (i == 0 || distance > stops.back() + typed_rounding) {
            channels[0].push_back({distance, offset.x});
            channels[1].push_back({distance, offset.y});
            stops.push_back(distance);
        } else if (offset != keys[i - 1].second) {
            throw Error(fmt::format(
                "--offset-at gives two offsets at {:.3f} m; move one, so that the line has room to ease", distance));
        }
    }
    const auto channel = [&](const std::vector<Channel::Key>& own) {
        return path.closed() ? Channel::periodic(own, path.length()) : Channel(own);
    };
    return std::make_shared<const VaryingOffset>(VaryingOffset{channel(channels[0]), channel(channels[1]), stops});
}

}  // namespace

Interval chosen_range(const Spline& path, const LayoutOptions& options) {
    return checked_stretch(path,
                           {either(options.rules.from, options.from).value_or(0.0),
                            either(options.rules.to, options.to).value_or(path.length())},
                           "the range");
}

Offset offset_of(const Spline& path, const LayoutOptions& options, double side) {
    return {.side = side,
            .by = options.offset,
            .varying = options.rules.offsets.empty() ? nullptr : varying_offset(path, options),
            .faces_path = options.variety.facing != Facing::along};
}

RunChooser::RunChooser(const std::vector<Path>& paths, const LayoutOptions& options, Drape usual, std::string layer)
    : paths_(&paths), options_(&options), usual_(usual), layer_(std::move(layer)) {
    const RuleOptions& rules = options.rules;
    std::ranges::for_each(rules.only_on, [&](const std::string& text) { filters_.emplace_back(text); });
    identities_ = identities_of(rules.only_paths);
    if (rules.where.empty()) {
        return;
    }
    check_finite("the shortest run or the padding", {rules.min_run, rules.pad});
    if (std::min(rules.min_run, rules.pad) < 0) {
        throw Error("a rule's shortest run and its padding must each be 0 or more");
    }
    rule_ = parse_rule(rules.where);
    spines_ = rule_->measures.meets(profile_measures) ? spines_of(paths, options.ground)
                                                      : std::vector<Spine>(paths.begin(), paths.end());
}

Stretches RunChooser::wanted_parts(const Spline& path) const {
    const std::vector<PathPart>& parts = path.parts();
    std::vector<Interval> wanted;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        if (passes_all(filters_, parts[i].properties ? *parts[i].properties : no_properties) &&
            (identities_.empty() || identities_.contains(parts[i].identity.value()))) {
            wanted.push_back({parts[i].from, i + 1 < parts.size() ? parts[i + 1].from : path.length()});
        }
    }
    return {path.curve(), wanted};
}

Stretches RunChooser::ruled(std::size_t path, const Offset& offset) const {
    const GroundOptions& ground = options_->ground;
    const Measurer measurer(spines_[path], offset, ground.terrain ? ground.terrain->ground() : nullptr,
                            drapes_line(ground, usual_), rule_->measures);
    return stretches_where(*rule_, measurer).no_shorter_than(options_->rules.min_run).padded(options_->rules.pad);
}

std::vector<SideRuns> RunChooser::runs_of(std::size_t path, Diagnostics& diagnostics) const {
    const Spline& spline = (*paths_)[path].spline();
    const Stretches wanted = wanted_parts(spline);
    if (wanted.runs().empty() && spline.length() > shortest_run) {
        return {};
    }
    const Subject subject = subject_of(*paths_, path, layer_);
    note_wrapped_range(spline, *options_, subject, diagnostics);
    if (rule_ && rule_->measures.meets(bend_measures)) {
        note_kinks(spline, subject, diagnostics);
    }
    const Interval range = chosen_range(spline, *options_);
    const Stretches listed = listed_stretches(spline, range, *options_).within(wanted);
    std::vector<SideRuns> sides;
    for (const double side : sides_of(options_->side)) {
        SideRuns& own = sides.emplace_back(SideRuns{offset_of(spline, *options_, side)});
        if (sides.size() > 1 && !(rule_ && rule_->measures.meets(sided_measures))) {
            own.runs = sides.front().runs;
        } else {
            own.runs = (rule_ ? listed.within(ruled(path, own.offset)) : listed).runs();
        }
        if (!own.runs.empty() && own.runs.front().ring) {
            own.runs = {range};  // A ring starts where its range does.
        }
    }
    return sides;
}

void RunChooser::note_nothing_left(Diagnostics& diagnostics) const {
    const RuleOptions& rules = options_->rules;
    const bool is_on_path = options_->side == Side::none && options_->offset.x == 0 && rules.offsets.empty();
    std::string hint;
    if (rule_ && rule_->measures.meets({Measure::inside, Measure::outside}) && is_on_path) {
        hint = "; the path itself is neither inside nor outside a bend, so give --side or --offset";
    } else if (rule_ && rule_->measures.meets({Measure::bridge, Measure::tunnel})) {
        hint = "; bridges and tunnels come from --carve, with --bridge-over or --tunnel-under";
    }
    std::string chooser = rules.only.empty() ? "the range, which is measured on the whole of a joined path," : "--only";
    if (!filters_.empty()) {
        chooser = "--only-on " + listed_names(rules.only_on);
        hint = hint.empty() ? hint_for_filters(filters_, *paths_) : hint;
    }
    Subject{layer_}.note(fmt::format("{} leaves nothing to fill, so the layer is empty{}",
                                     rule_ ? "--where " + quote(rules.where) : chooser, hint),
                         diagnostics);
}

}  // namespace splinecast
