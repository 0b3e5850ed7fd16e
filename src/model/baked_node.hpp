// A node as plain triangles, for the outputs that have no instances.
#pragma once

#include "model/node.hpp"

namespace splinecast {

/// Gives a node's geometry in parts, chunk by chunk. A part is one surface, with triangles, of one of the node's blocks
/// or of a block of its baked instances. Only one block is held at a time.
class BakedNode {
public:
    struct Part {
        const Surface& surface;
        Geometry geometry;  // Relative to the node's origin.
        std::size_t chunk;
        bool starts_chunk;
    };

    /// The node's children are left out.
    explicit BakedNode(const Node& node);

    [[nodiscard]] std::size_t part_count() const { return places_.size(); }
    /// Gives the next part. Call it `part_count()` times.
    [[nodiscard]] Part next_part();

private:
    struct Place {
        const BlockSource* source;
        std::size_t block;
        std::size_t surface;
        std::size_t chunk;
    };

    BlockSources sources_;
    std::vector<Place> places_;
    std::size_t next_ = 0;
    std::vector<Geometry> block_;
};

}  // namespace splinecast
