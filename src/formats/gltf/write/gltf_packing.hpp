// A block's arrays as KHR_mesh_quantization and EXT_meshopt_compression store them.
#pragma once

#include <span>

#include "mesh/primitive.hpp"
#include "model/model.hpp"

namespace splinecast {

struct Packing {
    Compression compression = Compression::none;
    double step = 0;  // Of the lattice that positions are rounded to. 0: they stay as they are, in floats.
};

/// The step of the one lattice that suits all of the model's compressed layers. It is a power of two, so a point of it
/// has the same bits from whichever node it is reached.
[[nodiscard]] double lattice_step(const Model& model);

struct PackedArray {
    struct Layout {
        std::string attribute;  // Empty for the indices.
        int component_type = 0;
        std::size_t width = 0;
        bool is_normalized = false;
        std::size_t count = 0;
        std::size_t stride = 0;

        auto operator<=>(const Layout&) const = default;
    };

    Layout layout;
    std::string bytes;
};

struct PackedPrimitive {
    std::size_t surface = 0;
    Box bounds;  // Of its positions, as they are stored.
    std::vector<PackedArray> arrays;
};

/// Primitives whose stored positions one pose turns into metres.
struct PackedGroup {
    Pose pose;
    std::vector<PackedPrimitive> primitives;
};

/// Positions take 16 bits where that reaches across enough of them, and otherwise are floats on the same lattice. A
/// triangle with two corners on one point of the lattice is dropped; if most would be, the block stays exact.
[[nodiscard]] std::vector<PackedGroup> pack_block(std::span<const Surface> surfaces, std::vector<Geometry> parts,
                                                  const Packing& packing);

}  // namespace splinecast
