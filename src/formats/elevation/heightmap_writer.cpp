#include "formats/elevation/heightmap_writer.hpp"

#include <climits>

#include <fmt/format.h>

#include "core/job.hpp"
#include "core/words.hpp"
#include "formats/images/pixels.hpp"
#include "platform/input_file.hpp"
#include "terrain/earthworks/carved_grid.hpp"

namespace splinecast {
namespace {

/// A height that is this fraction of a step short of the next is taken to be it, so that ground that was not carved
/// comes back as it was read.
constexpr double step_rounding = 0.01;

class HeightmapWriter {
public:
    HeightmapWriter(const HeightmapOutput& output, Diagnostics& diagnostics)
        : ground_(CarvedGround::of(output.ground)),
          file_(output.file),
          diagnostics_(diagnostics),
          grid_(*ground_, side_of(output)) {
        if (void_count() == grid_.heights.size()) {
            fail("none of its pixels is on the ground; use a larger --heightmap-size");
        }
    }

    void write_png(Sink& sink) const {
        const bool has_voids = void_count() > 0;
        const std::vector<std::uint16_t> levels = this->levels(has_voids);
        const ImageHeader header{static_cast<int>(grid_.columns), static_cast<int>(grid_.rows), has_voids ? 2 : 1};
        sink.open(file_).append(encode_png(levels.data(), header, PngLevels::heights));
    }

    void write_r16(Sink& sink) const {
        if (grid_.columns != grid_.rows) {
            fail(fmt::format("an .r16 is square, and the terrain is {} by {} pixels; give --heightmap-size",
                             grid_.columns, grid_.rows));
        }
        if (const std::size_t voids = void_count(); voids > 0) {
            note(fmt::format("an .r16 has no way to say no data, so {} off the ground are black",
                             counted(voids, "pixel")));
        }
        std::string bytes;
        for (const unsigned level : levels(false)) {
            bytes.append({static_cast<char>(level & UCHAR_MAX), static_cast<char>(level >> CHAR_BIT)});
        }
        sink.open(file_).append(bytes);
    }

    void write_asc(Sink& sink) const {
        constexpr double per_metre = 1000;
        constexpr std::string_view no_data = "-99999";
        const MapFrame& frame = grid_.frame;
        const Vec2 cell(frame.steps[0].x, std::abs(frame.steps[1].y));
        if (frame.steps[0].y != 0 || frame.steps[1].x != 0 || cell.x < 0) {
            fail("the terrain's grid is turned from north, which an .asc cannot say; write .png or .r16");
        }
        const Vec2 corner = glm::min(frame.first, frame.at({0, grid_.rows - 1})) - cell / 2.0;
        OutputStream& file = sink.open(file_);
        file.append(fmt::format("ncols {}\nnrows {}\nxllcorner {}\nyllcorner {}\n{}\nNODATA_value {}\n", grid_.columns,
                                grid_.rows, corner.x, corner.y,
                                static_cast<float>(cell.x) == static_cast<float>(cell.y)
                                    ? fmt::format("cellsize {}", cell.x)
                                    : fmt::format("dx {}\ndy {}", cell.x, cell.y),
                                no_data));
        for (std::size_t i = 0; i < grid_.rows; ++i) {
            stop_if_cancelled();
            const std::size_t row = frame.steps[1].y < 0 ? i : grid_.rows - 1 - i;
            std::string line;
            for (const double height : std::span(grid_.heights).subspan(row * grid_.columns, grid_.columns)) {
                const double rounded = std::floor(height * per_metre + step_rounding) / per_metre + 0.0;
                line += std::isnan(height) ? std::string(no_data) : fmt::to_string(rounded);
                line += ' ';
            }
            line.back() = '\n';
            file.append(line);
        }
        // An old .prj is emptied, since it would put the new grid somewhere else.
        if (const auto prj = std::filesystem::path(file_).replace_extension("prj");
            !frame.reference.empty() || is_file(prj)) {
            sink.add_side_file(prj, frame.reference);
        }
    }

private:
    [[noreturn]] void fail(const std::string& problem) const { throw Error({file_.string()}, problem); }
    void note(const std::string& text) const { diagnostics_.guesses.push_back(file_.string() + ": " + text); }

    [[nodiscard]] std::size_t side_of(const HeightmapOutput& output) const {
        constexpr std::size_t usual_side = 1025;
        if (output.side == 0 && ground_->grid() == nullptr) {
            note(fmt::format("a mesh has no grid, so it is {} pixels a side; give --heightmap-size for another",
                             usual_side));
            return usual_side;
        }
        return output.side;
    }

    [[nodiscard]] std::size_t void_count() const {
        return static_cast<std::size_t>(
            std::ranges::count_if(grid_.heights, [](double own) { return std::isnan(own); }));
    }

    /// The heights of black and of white. A scale of our own is in whole metres, which are easy to type into an engine.
    [[nodiscard]] Interval scale() const {
        Interval used{infinity, -infinity};
        for (const double height : grid_.heights) {
            used = {std::fmin(used.from, height), std::fmax(used.to, height)};
        }
        const HeightGrid* source = ground_->grid();
        if (source == nullptr || !source->has_16_bit_scale) {
            const Interval own{std::floor(used.from), std::max(std::ceil(used.to), std::floor(used.from) + 1)};
            const Rectangle plan = in_plan(ground_->bounds());
            note(
                fmt::format("black is {} m and white is {} m, as in --terrain-size {:.7g},{},{:.7g} --terrain-origin "
                            "{:.10g},{},{:.10g}",
                            own.from, own.to, plan.size().x, own.length(), plan.size().y, plan.centre().x + 0.0,
                            own.from, plan.centre().y + 0.0));
            return own;
        }
        const Interval own{source->base, source->base + source->unit * UINT16_MAX};
        check_scale(own, used);
        return own;
    }

    /// Ground that is held at white is only lower than it should be. Held at black, it may rise through a road.
    void check_scale(const Interval& scale, const Interval& used) const {
        constexpr double rounding = 1e-6;
        if (const double under = scale.from - used.from; under > ground_->works().least_depth + rounding) {
            fail(
                fmt::format("a road is cut {:.2f} m below black, so the ground would cover it; write .asc, raise the "
                            "road, or give the heightmap room below",
                            under));
        }
        if (used.from < scale.from - rounding) {
            note(fmt::format("a bed is {:.3f} m below black, and is held there", scale.from - used.from));
        }
        if (used.to > scale.to + rounding) {
            diagnostics_.warnings.push_back(
                {WarningKind::terrain,
                 fmt::format("{}: an embankment rises {:.2f} m above white, and is cut off there; "
                             "write .asc, or give the heightmap room above",
                             file_.string(), used.to - scale.to)});
        }
    }

    [[nodiscard]] std::vector<std::uint16_t> levels(bool with_alpha) const {
        const Interval own = scale();
        const double per_metre = own.length() > 0 ? UINT16_MAX / own.length() : 0;
        std::vector<std::uint16_t> levels;
        levels.reserve(grid_.heights.size() * (with_alpha ? 2 : 1));
        for (const double height : grid_.heights) {
            const double level = std::isnan(height) ? 0 : (height - own.from) * per_metre + step_rounding;
            levels.push_back(static_cast<std::uint16_t>(std::clamp<double>(level, 0, UINT16_MAX)));
            if (with_alpha) {
                levels.push_back(std::isnan(height) ? 0 : UINT16_MAX);
            }
        }
        return levels;
    }

    std::shared_ptr<const CarvedGround> ground_;
    std::filesystem::path file_;
    Diagnostics& diagnostics_;
    CarvedGrid grid_;
};

}  // namespace

void write_heightmap(const HeightmapOutput& output, Sink& sink, Diagnostics& diagnostics) {
    timed_stage("writing " + output.file.string(), [&] {
        const HeightmapWriter writer(output, diagnostics);
        if (const std::string format = extension_of(output.file); format == "png") {
            writer.write_png(sink);
        } else if (format == "r16") {
            writer.write_r16(sink);
        } else {
            writer.write_asc(sink);
        }
    });
}

}  // namespace splinecast
