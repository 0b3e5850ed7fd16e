// Decoding a glTF accessor: interleaved, sparse or quantised, with every read checked.
#pragma once

#include <cstddef>
#include <vector>

namespace splinecast {

class GltfDocument;

struct AccessorValues {
    std::size_t width = 0;
    std::vector<double> numbers;  // Doubles hold every kind of component exactly.

    [[nodiscard]] std::size_t count() const { return numbers.size() / width; }

    template <typename Vector>
    [[nodiscard]] std::vector<Vector> vectors() const {
        std::vector<Vector> result(count());
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            result[i / width][static_cast<int>(i % width)] = static_cast<Vector::value_type>(numbers[i]);
        }
        return result;
    }
};

/// Throws an Error about the accessor at `index` unless its elements' `width` is within the range.
void check_width(const GltfDocument& document, int index, std::size_t width, std::size_t least, std::size_t most);

/// Decodes the accessor at `index`. Throws unless its elements have from `least_width` to `most_width` components.
[[nodiscard]] AccessorValues read_accessor(const GltfDocument& document, int index, std::size_t least_width,
                                           std::size_t most_width);

}  // namespace splinecast
