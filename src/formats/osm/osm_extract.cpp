#include "formats/osm/osm_extract.hpp"

#include <charconv>
#include <cmath>

#include <fmt/core.h>

#include "core/job.hpp"
#include "formats/properties/shared_properties.hpp"
#include "path/points/point_checks.hpp"

namespace splinecast {
namespace {

using WayStretch = std::vector<Vec2>;

bool is_placed(const OsmWayNode& node) {
    return node.place.has_value();
}

/// The way's runs of two or more nodes that have places. A ring that is cut runs on through its first node.
std::vector<WayStretch> known_stretches(const OsmWay& way) {
    std::vector<WayStretch> stretches(1);
    for (const OsmWayNode& node : way.nodes) {
        if (node.place) {
            stretches.back().push_back(*node.place);
        } else if (!stretches.back().empty()) {
            stretches.emplace_back();
        }
    }
    if (stretches.size() > 1 && way.nodes.front().place && way.nodes.front().place == way.nodes.back().place) {
        stretches.back().insert(stretches.back().end(), stretches.front().begin() + 1, stretches.front().end());
        stretches.erase(stretches.begin());
    }
    std::erase_if(stretches, [](const WayStretch& stretch) { return stretch.size() < 2; });
    return stretches;
}

double layer_of_way(const OsmWay& way) {
    const auto tag = way.tags.find("layer");
    const double layer = tag == way.tags.end() ? 0 : parse_number(trim(tag->second)).value_or(0);
    return std::isfinite(layer) ? layer : 0;
}

/// Turns ways into paths, and counts those that the extract does not hold in full.
class WayTracer {
public:
    explicit WayTracer(const PathReading& reading) : reading_(reading), properties_(reading) {}

    void trace(OsmWay way) {
        stop_if_cancelled();
        const std::vector<WayStretch> stretches = known_stretches(way);
        if (!std::ranges::all_of(way.nodes, is_placed)) {
            ++cut_;
            split_ += stretches.size() > 1 ? 1U : 0U;
            lost_ += stretches.empty() ? 1U : 0U;
        }
        const std::string id = std::to_string(way.id);
        const auto name = way.tags.find("name");
        const PathDescription blank{
            .interpolation = Interpolation::linear,
            .name = name == way.tags.end() || name->second.empty() ? id : shortened_name(name->second),
            .file = reading_.name,
            .layer = layer_of_way(way)};
        way.tags.try_emplace("id", id);
        properties_.begin_feature(std::move(way.tags));
        for (const WayStretch& stretch : stretches) {
            paths_.push_back({along(stretch, blank), {id}});
        }
    }

    std::vector<ListedPath> finish() && {
        if (cut_ > 0) {
            reading_.note(fmt::format(
                "the extract lacks nodes of {}, so each ends at its last known node{}{}", counted(cut_, "way"),
                split_ == 0 ? ""
                            : fmt::format("; {} split at the gaps, into a path for each known stretch", is_are(split_)),
                lost_ == 0 ? "" : fmt::format("; {} left out, with no two known nodes in a row", is_are(lost_))));
        }
        return std::move(paths_);
    }

private:
    static std::string is_are(std::size_t count) { return fmt::format("{} {}", count, count == 1 ? "is" : "are"); }

    PathDescription along(const WayStretch& stretch, PathDescription path) {
        check_point_count(points_ += static_cast<double>(stretch.size()), reading_.name,
                          "cut out a smaller area, or keep only the ways that you need, as osmium tags-filter does");
        path.closed = stretch.front() == stretch.back();
        path.properties = properties_.next_copy();
        path.points.reserve(stretch.size());
        for (const Vec2& place : stretch) {
            path.points.push_back({Vec3(place, NAN)});
        }
        reading_.projection.project(path, GeoSource::drawn, reading_.inputs.diagnostics());
        return path;
    }

    const PathReading& reading_;
    SharedProperties properties_;
    std::vector<ListedPath> paths_;
    double points_ = 0;
    std::size_t cut_ = 0;
    std::size_t split_ = 0;
    std::size_t lost_ = 0;
};

}  // namespace

std::optional<OsmId> parse_osm_id(std::string_view text) {
    OsmId id = 0;
    const char* const last = std::to_address(text.end());
    const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, id);
    return error == std::errc() && end == last ? std::optional(id) : std::nullopt;
}

void OsmExtract::add_node(OsmId id, const OsmNode& node) {
    if (OsmNode& known = nodes_[id]; node.version >= known.version) {
        known = node;
    }
}

void OsmExtract::add_way(OsmWay way) {
    const auto [index, is_new] = way_indices_.try_emplace(way.id, ways_.size());
    if (is_new) {
        ways_.push_back(std::move(way));
        return;
    }
    OsmWay& known = ways_[index->second];
    if (known.version > 0 && way.version > 0 && known.version != way.version) {
        if (way.version > known.version) {
            known = std::move(way);
        }
        return;
    }
    known.is_deleted = known.is_deleted || way.is_deleted;
    known.tags.merge(way.tags);
    if (known.nodes.size() != way.nodes.size()) {
        if (way.nodes.size() > known.nodes.size()) {
            known.nodes = std::move(way.nodes);
        }
        return;
    }
    for (std::size_t i = 0; i < way.nodes.size(); ++i) {
        OsmWayNode& node = known.nodes[i];
        node = {node.id ? node.id : way.nodes[i].id, node.place ? node.place : way.nodes[i].place};
    }
}

void OsmExtract::add_remark(std::string_view remark) {
    const std::string plain = lowercase(remark);
    const auto says = [&](std::string_view words) { return plain.find(words) != std::string::npos; };
    if (says("error") || says("timed out") || says("out of memory")) {
        failure_ = fmt::format(
            "Overpass stopped early and says {}, so the data is incomplete; ask again for a smaller area, or with a "
            "greater [timeout:] or [maxsize:]",
            quote(trim(remark)));
    } else if (!trim(remark).empty()) {
        reading_.note("Overpass remarks " + quote(trim(remark)));
    }
}

bool OsmExtract::place_way_nodes() {
    bool has_place = false;
    for (OsmWay& way : ways_) {
        stop_if_cancelled();
        for (OsmWayNode& node : way.nodes) {
            if (const auto found = node.id && !node.place ? nodes_.find(*node.id) : nodes_.end();
                found != nodes_.end()) {
                node.place = found->second.place;
            }
            has_place = has_place || node.place;
        }
    }
    return has_place;
}

std::vector<ListedPath> OsmExtract::paths() && {
    std::erase_if(ways_, [](const OsmWay& way) { return way.is_deleted; });
    if (!place_way_nodes() && !ways_.empty() && failure_.empty()) {
        throw Error({reading_.name},
                    fmt::format("it has {}, but no coordinates for their nodes; end the Overpass query "
                                "with 'out geom;', or with 'out body; >; out skel;'",
                                counted(ways_.size(), "way")));
    }
    WayTracer tracer(reading_);
    for (OsmWay& way : ways_) {
        tracer.trace(std::move(way));
    }
    std::vector<ListedPath> traced = std::move(tracer).finish();
    if (!failure_.empty()) {
        if (traced.empty()) {
            throw Error({reading_.name}, failure_);
        }
        reading_.warn(WarningKind::missing, failure_);
    }
    return traced;
}

}  // namespace splinecast
