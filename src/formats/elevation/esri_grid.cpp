#include "formats/elevation/esri_grid.hpp"

#include <map>

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/words.hpp"
#include "formats/elevation/map_system.hpp"
#include "platform/encoding.hpp"

namespace splinecast {
namespace {

constexpr auto esri_keys = std::to_array<std::string_view>(
    {"ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"});

class EsriGridReader {
public:
    /// Some locales write a decimal comma, and the format has no other use for one.
    EsriGridReader(std::string text, std::string file) : text_(std::move(text)), file_(std::move(file)) {
        std::ranges::replace(text_, ',', '.');
        advance();
    }

    [[nodiscard]] ElevationMap read(Diagnostics& diagnostics) {
        read_header();
        const Vec2 size(required("ncols"), required("nrows"));
        check_raster_size(size.x, size.y, file_);
        if (size != glm::floor(size)) {
            throw Error({file_}, "ncols and nrows must be whole numbers; mend its header");
        }
        const Vec2 cell = header_.contains("dx") ? Vec2(required("dx"), required("dy")) : Vec2(required("cellsize"));
        if (!(cell.x > 0 && cell.y > 0)) {
            throw Error({file_}, "its cells must be larger than 0; mend its header");
        }
        const Vec2 lower_left(centre_of("xll", cell.x), centre_of("yll", cell.y));
        ElevationMap map{{static_cast<std::size_t>(size.x), static_cast<std::size_t>(size.y)},
                         {lower_left + Vec2(0, cell.y * (size.y - 1)), scaling_matrix({cell.x, -cell.y})}};
        read_values(map.raster);
        mark_voids(map.raster, header_.contains("nodata_value") ? std::optional(header_["nodata_value"]) : std::nullopt,
                   file_, diagnostics);
        return map;
    }

private:
    void advance() {
        const auto is_space = [&](std::size_t at) { return static_cast<unsigned char>(text_[at]) <= ' '; };
        start_ += word_.size();
        while (start_ < text_.size() && is_space(start_)) {
            ++start_;
        }
        std::size_t end = start_;
        while (end < text_.size() && !is_space(end)) {
            ++end;
        }
        word_ = std::string_view(text_).substr(start_, end - start_);
    }

    [[noreturn]] void fail(const std::string& problem) const { throw Error({file_, line_at(text_, start_)}, problem); }

    double take_number() {
        const std::optional<double> number = parse_number(word_);
        if (!number) {
            fail(word_.empty() ? "the file ends early; save or download it again"
                               : fmt::format("{} is not a number; give one, or the value for no data", quote(word_)));
        }
        advance();
        return *number;
    }

    void read_header() {
        while (!word_.empty() && !parse_number(word_)) {
            const std::string key = lowercase(word_);
            if (std::ranges::count(esri_keys, key) == 0) {
                fail(fmt::format("{} is not a key of an ESRI grid; {}", quote(word_), suggest(key, esri_keys)));
            }
            advance();
            header_[key] = take_number();
        }
    }

    [[nodiscard]] double required(const std::string& key) const {
        if (!header_.contains(key)) {
            throw Error({file_, 1}, fmt::format("its header has no {}; export it as an ESRI ASCII grid, as with "
                                                "gdal_translate -of AAIGrid",
                                                key));
        }
        return header_.at(key);
    }

    /// The header gives either the middle of the lower left cell, or its outer corner.
    [[nodiscard]] double centre_of(const std::string& axis, double cell) const {
        return header_.contains(axis + "center") ? required(axis + "center") : required(axis + "corner") + cell / 2;
    }

    void read_values(Raster& raster) {
        constexpr double largest = std::numeric_limits<float>::max();
        const std::size_t count = raster.columns * raster.rows;
        raster.values.reserve(std::min(count, text_.size()));
        while (!word_.empty() && raster.values.size() < count) {
            stop_if_cancelled();
            raster.values.push_back(static_cast<float>(std::clamp(take_number(), -largest, largest)));
        }
        if (raster.values.size() < count) {
            fail(fmt::format("it ends after {} of its {} by {} heights; save or download it again",
                             raster.values.size(), raster.columns, raster.rows));
        }
        if (!word_.empty()) {
            fail(fmt::format("it has more than {} by {} heights; check ncols and nrows", raster.columns, raster.rows));
        }
    }

    std::string text_;
    std::string file_;
    std::size_t start_ = 0;
    std::string_view word_;
    std::map<std::string, double> header_;
};

}  // namespace

ElevationMap read_esri_grid(const std::filesystem::path& file, Inputs& inputs) {
    ElevationMap map = EsriGridReader(inputs.read_text(file), file.string()).read(inputs.diagnostics());
    if (const auto prj = inputs.find_in_any_case(file.parent_path(), file.stem().string() + ".prj")) {
        map.frame.reference = inputs.read_text(*prj);
        map.system = system_in_wkt(map.frame.reference);
        for (float& value : map.raster.values) {
            value *= static_cast<float>(map.system.metres_per_height.value_or(map.system.metres_per_unit));
        }
    }
    return map;
}

}  // namespace splinecast
