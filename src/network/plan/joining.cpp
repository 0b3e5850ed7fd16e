#include "network/plan/joining.hpp"

#include <set>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "network/plan/nodes.hpp"
#include "path/spline/splicing.hpp"

namespace splinecast {
namespace {

constexpr std::size_t no_end = SIZE_MAX;

/// Links one end of a node to the other that leads away from it, by way of any paths that are so short that they lie
/// wholly in the node.
void link_through(std::size_t end, std::set<std::size_t> ends, const std::vector<Path>& paths,
                  std::vector<std::size_t>& partners) {
    const auto position_of = [&](std::size_t own) {
        return paths[own / 2].frame_at(own % 2 == 0 ? 0 : paths[own / 2].length()).position;
    };
    while (ends.erase(end) > 0 && !ends.empty()) {
        const std::size_t next = std::ranges::min(ends, {}, [&](std::size_t other) {
            return std::pair(!ends.contains(other ^ 1U), glm::distance(position_of(end), position_of(other)));
        });
        partners[end] = next;
        partners[next] = end;
        ends.erase(next);
        end = next ^ 1U;
    }
}

/// For each end, the one that it is joined to. Ends are numbered: twice their path's index, and one more at its far
/// end.
std::vector<std::size_t> partners_of(const std::vector<Path>& paths, double snap) {
    std::vector<std::size_t> partners(2 * paths.size(), no_end);
    const auto number = [](const RoadNode::Touch& end) {
        return 2 * end.place.road + (end.place.distance > 0 ? 1 : 0);
    };
    for (const auto& [place, touches] : find_nodes(Roadmap(paths, false), snap)) {
        std::set<std::size_t> ends;
        std::ranges::transform(touches, std::inserter(ends, ends.end()), number);
        const auto leads_away = [&](std::size_t end) { return !ends.contains(end ^ 1U); };
        if (std::ranges::all_of(touches, &RoadNode::Touch::is_end) &&
            (ends.size() == 2 || std::ranges::count_if(ends, leads_away) == 2)) {
            link_through(ends.size() == 2 ? *ends.begin() : *std::ranges::find_if(ends, leads_away), ends, paths,
                         partners);
        }
    }
    return partners;
}

struct Chain {
    std::vector<Splice> splices;
    std::size_t leader = 0;
    bool is_ring = false;
};

/// The chain that a path leads, which keeps that path's direction, and if it is a ring starts with it.
Chain chain_of(std::size_t leader, const std::vector<Path>& paths, const std::vector<PathDescription>& descriptions,
               const std::vector<std::size_t>& partners, std::vector<bool>& is_taken) {
    Chain chain{.leader = leader};
    const auto take = [&](std::size_t path, bool is_reversed) {
        chain.splices.push_back({&descriptions[path], &paths[path].spline(), is_reversed});
        is_taken[path] = true;
    };
    std::size_t first = 2 * leader;
    while (partners[first] != no_end && !chain.is_ring) {
        first = partners[first] ^ 1U;
        chain.is_ring = first == 2 * leader;
    }
    for (std::size_t entry = first; entry != no_end && !is_taken[entry / 2]; entry = partners[entry ^ 1U]) {
        take(entry / 2, entry % 2 == 1);
    }
    return chain;
}

/// The longest first. Equal ones go by their places, so that the file's order decides nothing.
std::vector<std::size_t> by_length(const std::vector<Path>& paths) {
    constexpr double per_metre = 1e6;
    std::vector<std::tuple<double, double, double, std::size_t>> ranks;
    for (const Path& path : paths) {
        const Vec3 centre = path.spline().curve().bounds().centre();
        ranks.emplace_back(-std::round(path.length() * per_metre), centre.x, centre.z, ranks.size());
    }
    std::ranges::sort(ranks);
    std::vector<std::size_t> order(ranks.size());
    std::ranges::transform(ranks, order.begin(), [](const auto& rank) { return std::get<3>(rank); });
    return order;
}

}  // namespace

std::vector<Path> joined_paths(std::vector<PathDescription> descriptions, const PathOptions& options, double snap) {
    check_snap(snap);
    std::vector<Path> paths(descriptions.size(), Path(nullptr));
    parallel_for(paths.size(), [&](std::size_t i) { paths[i] = Path(descriptions[i], options); });
    const std::vector<std::size_t> partners = partners_of(paths, snap);
    std::vector<bool> is_taken(paths.size());
    std::vector<Chain> chains;
    for (const std::size_t path : by_length(paths)) {
        if (!is_taken[path]) {
            Chain& chain = chains.emplace_back(chain_of(path, paths, descriptions, partners, is_taken));
            chain.is_ring = chain.is_ring && (chain.splices.size() > 1 || options.closed.value_or(true));
        }
    }
    std::ranges::sort(chains, {}, &Chain::leader);
    std::vector<Path> joined(chains.size(), Path(nullptr));
    parallel_for(chains.size(), [&](std::size_t i) {
        const auto& [splices, leader, is_ring] = chains[i];
        joined[i] =
            splices.size() > 1 || is_ring ? spliced_path(splices, is_ring, paths[leader].spline()) : paths[leader];
    });
    return joined;
}

}  // namespace splinecast
