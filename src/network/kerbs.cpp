#include "network/kerbs.hpp"

#include <map>
#include <span>

#include "core/parallel.hpp"

namespace splinecast {
namespace {

constexpr std::size_t no_leg = SIZE_MAX;

std::vector<KerbLeg> all_legs(const Network& network) {
    const std::size_t roads = network.map().paths().size();
    std::vector<std::vector<KerbLeg>> found(roads + network.junctions().size());
    parallel_for(found.size(), [&](std::size_t i) {
        if (i >= roads) {
            found[i] = legs_of_junction(network, i - roads);
        } else if (!network.paved(i).empty()) {
            found[i] = legs_of_road(network, i);
        }
    });
    std::vector<KerbLeg> legs;
    for (std::vector<KerbLeg>& own : found) {
        std::ranges::move(own, std::back_inserter(legs));
    }
    return legs;
}

/// At each mouth, a road's leg arrives at a junction's, and a junction's at a road's.
std::vector<std::size_t> successors_of(const std::vector<KerbLeg>& legs) {
    std::map<std::pair<Mouth, bool>, std::size_t> starts;
    for (std::size_t i = 0; i < legs.size(); ++i) {
        if (legs[i].mouths[0]) {
            starts.emplace(std::pair(*legs[i].mouths[0], legs[i].is_in_junction()), i);
        }
    }
    std::vector<std::size_t> successors;
    for (const KerbLeg& leg : legs) {
        const auto next = leg.mouths[1] ? starts.find({*leg.mouths[1], !leg.is_in_junction()}) : starts.end();
        successors.push_back(next == starts.end() ? no_leg : next->second);
    }
    return successors;
}

/// Kerbs are listed, and rings start, by where their legs lie, so that the order of the roads decides nothing.
std::vector<std::vector<std::size_t>> chains_of(const std::vector<KerbLeg>& legs,
                                                const std::vector<std::size_t>& successors) {
    constexpr double per_metre = 100;
    std::vector<bool> follows(legs.size());
    for (const std::size_t next : successors) {
        if (next != no_leg) {
            follows[next] = true;
        }
    }
    std::vector<std::tuple<bool, double, double, std::size_t>> order;
    for (const KerbLeg& leg : legs) {
        const Vec3 start = glm::round(leg.points.front().position * per_metre);
        order.emplace_back(follows[order.size()], start.x, start.z, order.size());
    }
    std::ranges::sort(order);
    std::vector<std::vector<std::size_t>> chains;
    std::vector<bool> is_taken(legs.size());
    for (const auto& entry : order) {
        chains.resize(chains.size() + (is_taken[std::get<3>(entry)] ? 0 : 1));
        for (std::size_t leg = std::get<3>(entry); leg != no_leg && !is_taken[leg]; leg = successors[leg]) {
            is_taken[leg] = true;
            chains.back().push_back(leg);
        }
    }
    return chains;
}

KerbLeg joined_legs(std::vector<KerbLeg>& legs, const std::vector<std::size_t>& chain, bool is_ring) {
    for (std::size_t i = 0; i < chain.size(); ++i) {
        const auto neighbour = [&](bool is_there, std::size_t step) {
            return is_there || is_ring ? &legs[chain[(i + step) % chain.size()]] : nullptr;
        };
        if (legs[chain[i]].is_in_junction()) {
            smooth_leg(legs[chain[i]], neighbour(i > 0, chain.size() - 1), neighbour(i + 1 < chain.size(), 1));
        }
    }
    KerbLeg whole = std::move(legs[chain.front()]);
    for (const std::size_t index : std::span(chain).subspan(1)) {
        const KerbLeg& leg = legs[index];
        whole.points.back().out = leg.points.front().out;
        whole.points.insert(whole.points.end(), leg.points.begin() + 1, leg.points.end());
        whole.fitted.insert(whole.fitted.end(), leg.fitted.begin() + 1, leg.fitted.end());
        whole.spans.insert(whole.spans.end(), leg.spans.begin(), leg.spans.end());
    }
    whole.is_ring = whole.is_ring || is_ring;
    return whole;
}

Kerb kerb_of(KerbLeg whole, const Network& network) {
    if (whole.is_ring) {
        whole.points.front().in = whole.points.back().in;
        whole.points.pop_back();
        whole.fitted.pop_back();
    }
    const Spline& road = network.map().path(whole.spans.front().beside[0].road);
    const Knots knots{.points = std::move(whole.points), .closed = whole.is_ring, .fitted = std::move(whole.fitted)};
    const PathOptions options{.corner_angle = road.options().corner_angle, .smooth = road.options().smooth};
    return {Path(std::make_shared<const Spline>(knots, FrameMode::road, options, "", road.name())),
            std::move(whole.spans)};
}

}  // namespace

std::vector<Kerb> kerbs_of_junction(const Network& network, std::size_t junction) {
    std::vector<Kerb> kerbs;
    for (KerbLeg& leg : legs_of_junction(network, junction)) {
        smooth_leg(leg, nullptr, nullptr);
        kerbs.push_back(kerb_of(std::move(leg), network));
    }
    return kerbs;
}

std::vector<Kerb> kerbs_of(const Network& network, double side) {
    std::vector<KerbLeg> legs = all_legs(network);
    const std::vector<std::size_t> successors = successors_of(legs);
    const std::vector<std::vector<std::size_t>> chains = chains_of(legs, successors);
    std::vector<Kerb> kerbs(chains.size(), {Path(nullptr)});
    parallel_for(chains.size(), [&](std::size_t i) {
        KerbLeg whole = joined_legs(legs, chains[i], successors[chains[i].back()] == chains[i].front());
        if (side < 0) {
            whole.reverse();
        }
        kerbs[i] = kerb_of(std::move(whole), network);
    });
    return kerbs;
}

}  // namespace splinecast
