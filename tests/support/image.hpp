// Reading and writing PNG files.
#pragma once

#include <functional>
#include <string>

#include "render/texels.hpp"

namespace splinecast {

struct Png {
    explicit Png(const std::string& bytes);

    Bitmap bitmap;

    /// Red, green and blue from 0 to 255, at shares of the width and of the height from the top left.
    [[nodiscard]] Vec3 at(double across, double down) const;

    /// The share of the pixels that pass the test.
    [[nodiscard]] double share(const std::function<bool(const Vec3&)>& test) const;

    /// Round the pixels that are unlike the first, in shares of the width and the height.
    [[nodiscard]] Box drawn() const;
};

/// Grey, with 8 or 16 bits. `level` is given a column and a row.
std::string grey_png(int columns, int rows, int bits, const std::function<int(int, int)>& level);

}  // namespace splinecast
