#include "layout/routes.hpp"

#include <queue>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "layout/clearing.hpp"
#include "layout/kerb_choices.hpp"
#include "layout/line_runs.hpp"
#include "layout/runs.hpp"

namespace splinecast {
namespace {

/// The runs of every side together.
std::vector<Interval> all_runs(const Path& path, const std::vector<SideRuns>& sides) {
    std::vector<Interval> runs;
    for (const SideRuns& side : sides) {
        runs.insert(runs.end(), side.runs.begin(), side.runs.end());
    }
    return Stretches(path.spline().curve(), runs).runs();
}

[[noreturn]] void refuse_offset(double offset, bool has_line) {
    throw Error(has_line ? fmt::format("at an offset of {} m there is no line beside the range, which lies inside a "
                                       "tight bend; widen --from and --to, or use a smaller offset",
                                       offset)
                         : fmt::format("an offset of {} m leaves no line to follow, since the path bends more tightly; "
                                       "use a smaller one, or the other side",
                                       offset));
}

class RoutePlanner {
public:
    RoutePlanner(const std::vector<Path>& paths, const LayoutOptions& options, Drape usual, const Footprint& footprint,
                 LayerPlan& layer)
        : paths_(paths),
          options_(options),
          footprint_(footprint),
          layer_(layer),
          network_(options.ground.junctions && footprint.at_junction != AtJunction::rides
                       ? options.ground.junctions->network().get()
                       : nullptr),
          laying_(paths, options.ground, usual, layer.name),
          chooser_(paths, options, usual, layer.name),
          choices_(network_ != nullptr ? network_->map().paths().size() : 0) {}

    [[nodiscard]] std::vector<Route> plan(Diagnostics& diagnostics) && {
        std::vector<Chunking> chunkings;
        chunkings.reserve(paths_.size());
        for (Chunking chunking{options_.engine.chunk_length, 0, 0}; const Path& path : paths_) {
            chunkings.push_back(chunking = next_chunking(chunking, path.length()));
        }
        add_routes(paths_.size(), diagnostics,
                   [&](std::size_t path, Work& work) { plan_path(path, chunkings[path], work); });
        const auto first = std::ranges::find_if(routes_, [](const Route& route) { return !route.runs.empty(); });
        if (!layer_.course) {
            layer_.course = Line(first == routes_.end() ? laying_.spine(0) : first->line.spine(), {});
            layer_.spines = laying_.spines();
        }
        add_kerb_routes(diagnostics);
        if (network_ != nullptr && footprint_.at_junction == AtJunction::fills) {
            list_junctions();
        }
        const bool has_line = !routes_.empty();
        std::erase_if(routes_, [](const Route& route) { return route.runs.empty(); });
        if (routes_.empty() && layer_.paving.junctions.empty()) {
            leave_empty(has_line, diagnostics);
        }
        return std::move(routes_);
    }

private:
    using AtJunction = Footprint::AtJunction;

    /// What comes of one path or kerb. They are planned side by side, and gathered in order.
    struct Work {
        std::vector<Route> routes;
        Diagnostics diagnostics;
        std::exception_ptr fault;
        bool has_runs = false;
    };

    void add_routes(std::size_t count, Diagnostics& diagnostics, const std::function<void(std::size_t, Work&)>& plan) {
        std::vector<Work> works(count);
        parallel_for(count, [&](std::size_t i) {
            try {
                plan(i, works[i]);
            } catch (const Error&) {
                works[i].fault = std::current_exception();
            }
        });
        for (Work& work : works) {
            std::ranges::move(work.diagnostics.warnings, std::back_inserter(diagnostics.warnings));
            std::ranges::move(work.diagnostics.guesses, std::back_inserter(diagnostics.guesses));
            if (work.fault) {
                std::rethrow_exception(work.fault);
            }
            std::ranges::move(work.routes, std::back_inserter(routes_));
            has_runs_ = has_runs_ || work.has_runs;
        }
    }

    void plan_path(std::size_t path, const Chunking& chunking, Work& work) {
        const Subject subject = subject_of(paths_, path, layer_.name);
        const std::vector<SideRuns> sides = chooser_.runs_of(path, work.diagnostics);
        laying_.warn_of_profile(path, all_runs(paths_[path], sides), work.diagnostics);
        const std::size_t road = network_ != nullptr ? network_->road_of(paths_[path]) : 0;
        const bool meets_others =
            network_ != nullptr && !network_->paved(road).empty() && footprint_.at_junction != AtJunction::passes;
        for (const auto& [offset, runs] : sides) {
            work.has_runs = work.has_runs || !runs.empty();
            const std::vector<Interval> left =
                meets_others ? choose(road, {{}, offset, chunking, subject}, runs) : runs;
            if (!left.empty()) {
                const Line line = laying_.line(laying_.spine(path), offset, left, subject, work.diagnostics);
                add_route({line, {}, chunking, subject, left}, on_roads(line, offset), work);
            }
        }
        if (meets_others && footprint_.at_junction == AtJunction::fills && !work.routes.empty()) {
            find_mouths(road, work.routes.front());
        }
    }

    /// Records what is chosen on one side of a road that meets others. Gives the runs that are not left to its kerbs.
    [[nodiscard]] std::vector<Interval> choose(std::size_t road, RoadChoice choice, const std::vector<Interval>& runs) {
        const Stretches chosen(network_->map().path(road).curve(), runs);
        const double side = choice.offset.side;
        choice.sides = std::move(choices_[road].sides);
        choice.sides.at(side < 0 ? 1 : 0) = chosen;
        choices_[road] = std::move(choice);
        return side == 0 ? chosen.without(network_->in_junctions(road)).runs() : std::vector<Interval>();
    }

    /// Gives the route its runs, and adds it unless its line has no length.
    void add_route(Route given, const std::vector<Interval>& on_roads, Work& work) const {
        constexpr double shortest_left = 0.25;
        const Line line = given.line;
        const bool has_gaps = has_rules(options_) || network_ != nullptr;
        warn_of_crowding(line, has_gaps ? given.chosen : std::vector<Interval>{{0, line.path().length()}},
                         given.subject, work.diagnostics);
        if (line.length() == 0) {
            return;
        }
        Route& route = work.routes.emplace_back(std::move(given));
        route.runs = runs_along(line, route.chosen);
        if (!on_roads.empty()) {
            route.runs = Stretches(line.curve(), route.runs)
                             .without({line.curve(), on_roads})
                             .no_shorter_than(shortest_left)
                             .runs();
        }
    }

    [[nodiscard]] std::vector<Interval> on_roads(const Line& line, const Offset& offset) const {
        const bool is_beside = offset.side != 0 || offset.by.x != 0 || offset.varying;
        if (network_ == nullptr || footprint_.at_junction == AtJunction::fills || !is_beside || line.length() == 0) {
            return {};
        }
        const Vec2& across = footprint_.across;
        return stretches_on_roads(*network_, line, offset,
                                  (line.is_turned() ? -Vec2(across.y, across.x) : across) + offset.mesh_shift);
    }

    void find_mouths(std::size_t road, Route& route) const {
        for (const Interval& run : route.runs) {
            const Interval own = on_path(route.line, run);
            route.mouths.push_back(
                {network_->mouth_at({road, own.from}, true), network_->mouth_at({road, own.to}, false)});
        }
    }

    /// Whether the island or the gap beside a kerb is anywhere as wide as a mesh reaches from it.
    [[nodiscard]] bool has_room(const KerbChoice& kerb, double reach) const {
        Offset halfway = kerb.offset;
        halfway.by.x = reach / 2;
        Diagnostics unheard;
        return laying_.line(kerb.path, halfway, kerb.runs, kerb.subject, unheard).length() > 0;
    }

    /// Where a corner is tighter than the offset, the line is mitred, and the point of a mesh's mitre would reach back
    /// onto the road. So a bent mesh then follows the line of its inner edge.
    void plan_kerb(const KerbChoice& kerb, Work& work) const {
        constexpr double least_noticed = radians(25);
        Offset offset = kerb.offset;
        Diagnostics& diagnostics = work.diagnostics;
        Line line = laying_.line(kerb.path, offset, kerb.runs, kerb.subject, diagnostics);
        const Vec2& across = footprint_.across;
        const double inner = std::min(offset.by.x, offset.side > 0 || offset.faces_path ? -across.x : across.y);
        std::vector<Interval> blocked = on_roads(line, offset);
        if (footprint_.bends && inner > 0 &&
            (line.length() > 0 ? !line.curve().kinks_over(least_noticed).empty()
                               : has_room(kerb, offset.by.x - inner + across.y - across.x))) {
            offset.by.x -= inner;
            offset.mesh_shift = inner * offset.side;
            const Line outer =
                std::exchange(line, laying_.line(kerb.path, offset, kerb.runs, kerb.subject, diagnostics = {}));
            blocked = outer.length() > 0 && line.length() > 0
                          ? carried_over(std::move(blocked), outer, line, across.y - across.x)
                          : on_roads(line, offset);
        }
        add_route({line, {}, kerb.chunking, kerb.subject, kerb.runs}, blocked, work);
        for (Route& route : work.routes) {
            std::ranges::transform(kerb.joints, std::back_inserter(route.joints),
                                   std::bind_front(&Line::line_distance, &line));
        }
    }

    /// Pieces that face the path look the same on a right edge as on a left one that runs the other way.
    void add_kerb_routes(Diagnostics& diagnostics) {
        const Side side = options_.side;
        const bool is_one_way = side == Side::both && options_.variety.facing != Facing::along;
        const bool has_choices =
            std::ranges::any_of(choices_, [](const RoadChoice& own) { return own.sides[0] || own.sides[1]; });
        for (const double hand : {1, -1}) {
            if (!has_choices || side == Side::none || side == (hand > 0 ? Side::right : Side::left) ||
                (is_one_way && hand < 0)) {
                continue;
            }
            const std::vector<KerbChoice> kerbs = choose_on_kerbs(*network_, choices_, hand, is_one_way);
            add_routes(kerbs.size(), diagnostics, [&](std::size_t i, Work& work) { plan_kerb(kerbs[i], work); });
        }
    }

    /// A junction is in the chunk of the first of its stretches that the layer is laid on.
    void list_junctions() {
        layer_.paving.network = options_.ground.junctions->network();
        for (std::size_t junction = 0; junction < network_->junctions().size(); ++junction) {
            Paving::Share share;
            for (std::size_t rank = 0; const auto& [road, along] : network_->junctions()[junction].stretches) {
                const double middle = network_->map().path(road).wrapped((along.from + along.to) / 2);
                if (const RoadChoice& choice = choices_[road]; choice.sides[0] && choice.sides[0]->holds(middle)) {
                    share.chunk = share.stretches.empty() ? choice.chunking.at(middle) : share.chunk;
                    share.stretches.push_back(rank);
                }
                ++rank;
            }
            if (!share.stretches.empty()) {
                layer_.paving.junctions.emplace(junction, std::move(share));
            }
        }
    }

    void leave_empty(bool has_line, Diagnostics& diagnostics) {
        if (!has_rules(options_) && network_ == nullptr) {
            refuse_offset(options_.offset.x, has_line);
        }
        const char* reason = network_ != nullptr ? "the junctions and the other roads leave it no room"
                                                 : "the offset leaves no line beside what --where or --only chose";
        has_runs_ ? Subject{layer_.name}.note(fmt::format("{}, so the layer is empty", reason), diagnostics)
                  : chooser_.note_nothing_left(diagnostics);
        layer_.is_left_empty = true;
    }

    const std::vector<Path>& paths_;
    const LayoutOptions& options_;
    Footprint footprint_;
    LayerPlan& layer_;
    const Network* network_;
    Laying laying_;
    RunChooser chooser_;
    std::vector<RoadChoice> choices_;  // For each road of the network that is in some junction.
    std::vector<Route> routes_;
    bool has_runs_ = false;
};

}  // namespace

Vec2 span_across(const std::vector<Mesh>& meshes) {
    Vec2 span(meshes.empty() ? 0 : infinity, meshes.empty() ? 0 : -infinity);
    for (const Mesh& mesh : meshes) {
        span = {std::min(span.x, mesh.data()->bounds.min.x), std::max(span.y, mesh.data()->bounds.max.x)};
    }
    return span;
}

Chunking next_chunking(const Chunking& earlier, double path_length) {
    const double count = earlier.length > 0 ? std::max(1.0, std::round(path_length / earlier.length)) : 1;
    const std::size_t first = earlier.length > 0 ? earlier.first + earlier.count : 0;
    if (static_cast<double>(first) + count > limits::chunks) {
        throw Error(
            fmt::format("this would make {:.10g} chunks or more, past the limit of {}; use a larger --chunk-length",
                        static_cast<double>(first) + count, limits::chunks));
    }
    return {earlier.length, first, static_cast<std::size_t>(count)};
}

std::vector<Route> plan_routes(const std::vector<Path>& paths, const LayoutOptions& options, Drape usual,
                               const Footprint& footprint, LayerPlan& layer, Diagnostics& diagnostics) {
    std::vector<Route> routes = RoutePlanner(paths, options, usual, footprint, layer).plan(diagnostics);
    for (const Route& route : routes) {
        for (const Interval& run : route.runs) {
            layer.length += run.length();
        }
    }
    return routes;
}

std::vector<std::size_t> share_count(const std::vector<Interval>& runs, std::size_t count) {
    if (count < runs.size()) {
        throw Error(fmt::format(
            "a count of {} is too few, since gaps, rules and corners part the line into {} runs; use that many or more",
            count, runs.size()));
    }
    std::vector<std::size_t> counts(runs.size(), 1);
    std::priority_queue<std::pair<double, std::size_t>> longest;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        longest.emplace(runs[i].length(), i);
    }
    for (std::size_t given = runs.size(); given < count; ++given) {
        const std::size_t run = longest.top().second;
        longest.pop();
        longest.emplace(runs[run].length() / static_cast<double>(++counts[run]), run);
    }
    return counts;
}

}  // namespace splinecast
