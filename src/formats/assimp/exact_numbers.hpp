// Assimp holds every number as a float, whose steps are a quarter of a metre at a UTM northing. This keeps the doubles.
//
// Before Assimp sees a file, each far vertex is replaced by a stand-in that holds its index in a table here. Transforms
// are multiplied together, so they cannot have stand-ins: their numbers are looked up again by value.
#pragma once

#include <set>
#include <span>
#include <vector>

#include "core/geometry.hpp"
#include "mesh/transform.hpp"

namespace splinecast {

class ExactNumbers {
public:
    /// Remembers a unit's size, or a number in a transform.
    void remember(double number);

    /// Replaces a list of x, y and z by stand-ins, if floats would spoil it. Gives whether it did.
    bool stand_in(std::span<double> coordinates);

    /// The position that Assimp's stands for. Assimp may have scaled it by a remembered unit.
    [[nodiscard]] Vec3 position(const Vec3& imported) const;

    /// The transform that Assimp's was rounded from, as nearly as can be told. It is left as it is unless the file
    /// reaches far from zero.
    [[nodiscard]] Matrix transform(Matrix imported) const;

private:
    [[nodiscard]] double restored(double imported) const;

    std::vector<Vec3> positions_;
    std::set<double> sizes_{1};  // The absolute values of the remembered numbers.
};

}  // namespace splinecast
