#include "layout/kerb_choices.hpp"

#include "core/parallel.hpp"

namespace splinecast {
namespace {

/// A kerb, and the layer's choices on the roads. Warnings keep one, to say where they are.
struct KerbChooser {
    Kerb kerb;
    std::shared_ptr<const std::vector<RoadChoice>> roads;
    double side = 0;           // Of the edges that are used, or 0 for both.
    std::vector<double> laps;  // For each span, the length of its first road if that is closed, or else 0.

    [[nodiscard]] Interval on_kerb(std::size_t span) const {
        const std::vector<double>& knots = kerb.path.spline().curve().knot_distances();
        return {knots[span], knots[span + 1]};
    }

    [[nodiscard]] std::size_t span_at(double distance) const {
        const std::vector<double>& knots = kerb.path.spline().curve().knot_distances();
        return static_cast<std::size_t>(
            std::upper_bound(knots.begin() + 1, knots.end() - 1, kerb.path.spline().wrapped(distance)) - knots.begin() -
            1);
    }

    /// The place on a road's first lap that lies beside a fraction of a span.
    [[nodiscard]] EdgePlace beside(std::size_t span, double share) const {
        EdgePlace place = kerb.spans[span].beside[0];
        if (!kerb.spans[span].is_in_corner) {
            place.distance = std::lerp(place.distance, kerb.spans[span].beside[1].distance, share);
        }
        place.distance -= laps[span] > 0 ? std::floor(place.distance / laps[span]) * laps[span] : 0;
        return place;
    }

    [[nodiscard]] EdgePlace beside(double distance) const {
        const std::size_t span = span_at(distance);
        const Interval own = on_kerb(span);
        return beside(span, own.length() > 0 ? (kerb.path.spline().wrapped(distance) - own.from) / own.length() : 0);
    }

    [[nodiscard]] const std::optional<Stretches>& chosen_on(const EdgePlace& place) const {
        return (*roads)[place.road].sides.at(place.side > 0 ? 0 : 1);
    }

    void add_runs(std::size_t span, std::vector<Interval>& runs) const {
        constexpr double slack = 1e-3;
        const auto [start, end] = kerb.spans[span].beside;
        const auto holds = [&](const EdgePlace& place) {
            return chosen_on(place) && chosen_on(place)->holds(place.distance, slack);
        };
        const Interval own = on_kerb(span);
        if (side == -std::max(start.side, end.side)) {  // A corner between a left edge and a right one is a left edge.
            return;
        }
        if (kerb.spans[span].is_in_corner || std::abs(end.distance - start.distance) < slack) {
            if (holds(start) && holds(end)) {
                runs.push_back(own);
            }
            return;
        }
        const double lap = laps[span];
        const auto [low, high] = std::minmax(start.distance, end.distance);
        const double first_lap = lap > 0 ? std::floor(low / lap) * lap : 0;
        for (int later = 0; chosen_on(start) && later < (lap > 0 ? 2 : 1); ++later) {
            const double shift = first_lap + later * lap;
            const auto place = [&, from = start.distance, to = end.distance](double distance) {
                return std::lerp(own.from, own.to, (distance + shift - from) / (to - from));
            };
            for (const Interval& part : chosen_on(start)->parts_of({low - shift, high - shift})) {
                const auto [from, to] = std::minmax({place(part.from), place(part.to)});
                runs.push_back({from, to});
            }
        }
    }

    /// Calls the visitor at places along the kerb that are no further apart than `step`, but in corners.
    void sample(double step, const std::function<void(double, const EdgePlace&)>& visitor) const {
        for (std::size_t span = 0; span < kerb.spans.size(); ++span) {
            const Interval own = on_kerb(span);
            const double parts = kerb.spans[span].is_in_corner ? 0 : std::ceil(own.length() / step);
            for (int part = 0; part < parts; ++part) {
                const double share = (part + 0.5) / parts;
                visitor(std::lerp(own.from, own.to, share), beside(span, share));
            }
        }
    }

    [[nodiscard]] std::shared_ptr<const VaryingOffset> varying_offset() const {
        std::array<std::vector<Channel::Key>, 2> keys;
        std::vector<double> stops;
        sample(1, [&](double distance, const EdgePlace& place) {
            const Offset& own = (*roads)[place.road].offset;
            const Vec2 by = own.at(place.distance) - own.by;
            const auto repeats = [&](std::size_t back) {
                return keys[0].rbegin()[static_cast<std::ptrdiff_t>(back)].value == by.x &&
                       keys[1].rbegin()[static_cast<std::ptrdiff_t>(back)].value == by.y;
            };
            const std::size_t count = stops.size() - (stops.size() > 1 && repeats(0) && repeats(1) ? 1 : 0);
            keys[0].resize(count);
            keys[1].resize(count);
            stops.resize(count);
            keys[0].push_back({distance, by.x});
            keys[1].push_back({distance, by.y});
            stops.push_back(distance);
        });
        const auto channel = [&](const std::vector<Channel::Key>& own) {
            return kerb.path.closed() ? Channel::periodic(own, kerb.path.length()) : Channel(own);
        };
        return stops.empty()
                   ? nullptr
                   : std::make_shared<const VaryingOffset>(VaryingOffset{channel(keys[0]), channel(keys[1]), stops});
    }

    [[nodiscard]] Chunking chunking(double length) const {
        constexpr double looks_per_chunk = 100;
        std::vector<Chunking::Start> starts{{0, (*roads)[beside(0).road].chunking.at(beside(0).distance)}};
        sample(length / looks_per_chunk, [&](double distance, const EdgePlace& place) {
            if (const std::size_t chunk = (*roads)[place.road].chunking.at(place.distance);
                chunk != starts.back().chunk) {
                starts.push_back({distance, chunk});
            }
        });
        return {length, starts.front().chunk, starts.size(),
                std::make_shared<const std::vector<Chunking::Start>>(starts)};
    }

    /// A mesh is expected to fold in a junction's corners, and at the slight kinks of a map's road, and is trimmed
    /// there.
    [[nodiscard]] std::optional<Subject::Place> on_road(WarningKind kind, const Interval& stretch) const {
        const double middle = (stretch.from + stretch.to) / 2;
        const auto is_in_junction = [&](double distance) { return kerb.spans[span_at(distance)].is_in_junction; };
        const bool passes_junction = is_in_junction(stretch.from) || is_in_junction(middle) ||
                                     is_in_junction(stretch.to) || beside(stretch.from).road != beside(stretch.to).road;
        constexpr double longest_kink = 1;
        if (kind == WarningKind::fold && (passes_junction || stretch.length() < longest_kink)) {
            return std::nullopt;
        }
        const EdgePlace own = beside(middle);
        const auto on_own = [&](double distance) {
            return beside(distance).road == own.road ? beside(distance).distance : own.distance;
        };
        const auto [from, to] = std::minmax({on_own(stretch.from), on_own(stretch.to)});
        return Subject::Place{(*roads)[own.road].subject.path, {from, to}};
    }
};

KerbChoice choice_on(const std::shared_ptr<const KerbChooser>& chooser, double side) {
    const Path& path = chooser->kerb.path;
    std::vector<Interval> runs;
    for (std::size_t span = 0; span < chooser->kerb.spans.size(); ++span) {
        chooser->add_runs(span, runs);
    }
    KerbChoice choice{path, {}, Stretches(path.spline().curve(), runs).runs()};
    const std::vector<KerbSpan>& spans = chooser->kerb.spans;
    for (std::size_t span = 1; span < spans.size(); ++span) {
        if (spans[span].is_in_corner != spans[span - 1].is_in_corner) {
            choice.joints.push_back(chooser->on_kerb(span).from);
        }
    }
    if (!choice.runs.empty()) {
        const RoadChoice& road =
            (*chooser->roads)[chooser->kerb.spans[chooser->span_at((runs[0].from + runs[0].to) / 2)].beside[0].road];
        choice.offset = road.offset;
        choice.offset.side = side;
        choice.offset.varying = road.offset.varying ? chooser->varying_offset() : nullptr;
        choice.chunking = road.chunking.length > 0 ? chooser->chunking(road.chunking.length) : Chunking();
        choice.subject = road.subject;
        choice.subject.relocate = std::bind_front(&KerbChooser::on_road, chooser);
    }
    return choice;
}

}  // namespace

std::vector<KerbChoice> choose_on_kerbs(const Network& network, std::vector<RoadChoice> roads, double side,
                                        bool takes_both) {
    const auto shared = std::make_shared<const std::vector<RoadChoice>>(std::move(roads));
    std::vector<Kerb> kerbs = kerbs_of(network, side);
    std::vector<KerbChoice> choices(kerbs.size(), {Path(nullptr)});
    parallel_for(kerbs.size(), [&](std::size_t i) {
        KerbChooser chooser{std::move(kerbs[i]), shared, takes_both ? 0 : side};
        for (const KerbSpan& span : chooser.kerb.spans) {
            const Spline& road = network.map().path(span.beside[0].road);
            chooser.laps.push_back(road.closed() ? road.length() : 0);
        }
        choices[i] = choice_on(std::make_shared<const KerbChooser>(std::move(chooser)), side);
    });
    std::erase_if(choices, [](const KerbChoice& choice) { return choice.runs.empty(); });
    return choices;
}

}  // namespace splinecast
