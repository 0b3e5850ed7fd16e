#include "formats/assimp/exact_numbers.hpp"

#include "formats/mesh_file/mesh_file.hpp"

namespace splinecast {
namespace {

/// A stand-in's x and y are its index's two digits in this base, which are small enough to survive being scaled.
constexpr std::size_t index_base = 16'384;

/// A stand-in's z. In any unit it is still far past the limit on coordinates.
constexpr double stand_in_mark = 1e20;
constexpr double least_scaled_mark = 1e12;

/// How far a few roundings to a float can move a number, as a fraction of it.
constexpr double float_noise = 4 * double{std::numeric_limits<float>::epsilon()};

}  // namespace

void ExactNumbers::remember(double number) {
    if (std::isfinite(number)) {
        sizes_.insert(std::abs(number));
    }
}

bool ExactNumbers::stand_in(std::span<double> coordinates) {
    const auto is_spoiled = [](double value) {
        return std::abs(value) >= far_from_zero && std::abs(value) < least_scaled_mark &&
               value != static_cast<float>(value);
    };
    if (coordinates.size() % 3 != 0 || std::ranges::none_of(coordinates, is_spoiled)) {
        return false;
    }
    for (; !coordinates.empty(); coordinates = coordinates.subspan(3)) {
        const std::size_t high = positions_.size() / index_base;
        const std::size_t low = positions_.size() % index_base;
        positions_.emplace_back(coordinates[0], coordinates[1], coordinates[2]);
        std::ranges::copy(std::array{static_cast<double>(high), static_cast<double>(low), stand_in_mark},
                          coordinates.begin());
    }
    return true;
}

double ExactNumbers::restored(double imported) const {
    const double size = std::abs(imported);
    const auto above = sizes_.lower_bound(size);
    const bool below_is_nearer =
        above == sizes_.end() || (above != sizes_.begin() && size - *std::prev(above) < *above - size);
    const double nearest = below_is_nearer ? *std::prev(above) : *above;
    return std::abs(nearest - size) <= float_noise * size ? std::copysign(nearest, imported) : imported;
}

Vec3 ExactNumbers::position(const Vec3& imported) const {
    if (!(imported.z > least_scaled_mark)) {
        return imported;
    }
    const double unit = restored(imported.z / stand_in_mark);
    const double index = std::round(imported.x / unit) * index_base + std::round(imported.y / unit);
    return index >= 0 && index < static_cast<double>(positions_.size())
               ? positions_[static_cast<std::size_t>(index)] * unit
               : imported;
}

Matrix ExactNumbers::transform(Matrix imported) const {
    if (positions_.empty() && *sizes_.rbegin() < far_from_zero) {
        return imported;
    }
    for (int column = 0; column < 4; ++column) {
        // The cosine of a right angle in floats is not 0, and is a fifth of a metre at a UTM northing.
        const double noise = column < 3 ? float_noise * glm::length(imported[column]) : 0;
        for (int row = 0; row < 3; ++row) {
            double& entry = imported[column][row];
            entry = std::abs(entry) <= noise ? 0 : restored(entry);
        }
    }
    return imported;
}

}  // namespace splinecast
