// The nodes and ways of an OpenStreetMap extract, in any order and from either syntax, and the paths that they make.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "formats/common/path_reading.hpp"

namespace splinecast {

using OsmId = std::int64_t;

/// Nothing unless the whole text is a whole number that fits. Editors give new objects negative ids.
[[nodiscard]] std::optional<OsmId> parse_osm_id(std::string_view text);

struct OsmNode {
    std::int64_t version = 0;   // 0: not given.
    std::optional<Vec2> place;  // Longitude and latitude. Empty if the node is deleted.
};

/// A way's reference to a node, with the place that Overpass's `out geom` writes beside it. Either may be missing.
struct OsmWayNode {
    std::optional<OsmId> id;
    std::optional<Vec2> place;
};

struct OsmWay {
    OsmId id = 0;
    std::int64_t version = 0;
    bool is_deleted = false;
    std::vector<OsmWayNode> nodes;
    Properties tags;
};

class OsmExtract {
public:
    /// `reading` must outlive this.
    explicit OsmExtract(const PathReading& reading) : reading_(reading) {}

    /// An object may be added again. Its later version counts, and two copies of one way fill each other's gaps.
    void add_node(OsmId id, const OsmNode& node);
    void add_way(OsmWay way);

    /// What the server says of its answer, such as that it ran out of time.
    void add_remark(std::string_view remark);

    /// A path for each stretch of a way whose nodes are known, in the order of the ways. Throws if there are ways and
    /// none of their nodes has a place, or if the server failed before it gave any path.
    [[nodiscard]] std::vector<ListedPath> paths() &&;

private:
    /// Looks up the places that the ways do not give themselves. Gives whether any node of a way has one.
    bool place_way_nodes();

    const PathReading& reading_;
    std::unordered_map<OsmId, OsmNode> nodes_;
    std::vector<OsmWay> ways_;
    std::unordered_map<OsmId, std::size_t> way_indices_;
    std::string failure_;
};

}  // namespace splinecast
