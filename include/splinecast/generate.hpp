// The generators. Each plans a layer; its vertices are made only while it is written.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "splinecast/diagnostics.hpp"
#include "splinecast/mesh.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

struct LayerPlan;

/// A planned part of a model. It never changes, and is cheap to copy.
class Layer {
public:
    /// For the library's own use: layers come from the generators.
    explicit Layer(std::shared_ptr<const LayerPlan> plan);

    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] double length() const;            ///< Of the lines that it follows.
    [[nodiscard]] std::size_t pieces() const;       ///< Tiles or panels.
    [[nodiscard]] double stretch() const;           ///< A piece's length over its true length, where that is worst.
    [[nodiscard]] std::uint64_t triangles() const;  ///< As drawn: each instance counts.

    /// For the library's own use.
    [[nodiscard]] const LayerPlan& plan() const { return *plan_; }

private:
    std::shared_ptr<const LayerPlan> plan_;
};

enum class Fit {
    stretch,  ///< The nearest whole number of equal pieces, ending exactly at the end.
    cut,      ///< True size, with the last piece shortened.
    whole,    ///< True size, with the remainder left empty.
};

/// What every generator is told.
struct LayoutOptions {
    std::string name;  ///< Of the layer's node. Empty: the generator's name.
    Fit fit = Fit::stretch;
    std::size_t count = 0;  ///< Exactly so many equal pieces. 0: as `fit` decides.
};

/// Where a bent surface gets extra cuts.
struct CutOptions {
    static constexpr double default_tolerance = 0.01;
    static constexpr double default_max_angle = 10;
    static constexpr std::uint64_t default_max_triangles = 200'000'000;

    double tolerance = default_tolerance;  ///< Metres that a triangle may lie from the exactly bent surface.
    double max_angle = default_max_angle;  ///< Degrees that the frame may turn between cuts.
    bool subdivide = true;
    std::uint64_t max_triangles = default_max_triangles;  ///< A larger layer is an Error.
};

struct SweepOptions {
    LayoutOptions layout;
    CutOptions cuts;
};

/// Repeats the tile along each path, and bends it to follow the frames.
[[nodiscard]] Layer sweep(const std::vector<Path>& paths, const Mesh& tile, const SweepOptions& options,
                          Diagnostics& diagnostics);

/// How rigid pieces are stored in glTF.
enum class Instancing {
    nodes,  ///< A node each, sharing a mesh.
    gpu,    ///< EXT_mesh_gpu_instancing.
    merge,  ///< Baked into one mesh.
};

/// Either may be left out. Transforms need neither.
struct FenceMeshes {
    std::optional<Mesh> panel;
    std::optional<Mesh> post;
};

struct FenceOptions {
    LayoutOptions layout;
    double spacing = 0;  ///< Metres between posts, in a straight line. 0: the panel's length.
    Instancing instancing = Instancing::nodes;
};

/// Plumb posts an exact chord apart, with a panel from each to the next. Every corner gets a post.
[[nodiscard]] Layer fence(const std::vector<Path>& paths, const FenceMeshes& meshes, const FenceOptions& options,
                          Diagnostics& diagnostics);

}  // namespace splinecast
