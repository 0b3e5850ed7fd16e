#include "formats/elevation/geotiff.hpp"

#include <map>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "core/limits.hpp"
#include "core/words.hpp"
#include "formats/elevation/map_system.hpp"
#include "formats/elevation/tiff_file.hpp"
#include "platform/encoding.hpp"

namespace splinecast {
namespace {

namespace tiff_tag {
constexpr std::uint32_t pixel_scale = 33550;
constexpr std::uint32_t tie_points = 33922;
constexpr std::uint32_t transformation = 34264;
constexpr std::uint32_t key_directory = 34735;
constexpr std::uint32_t key_texts = 34737;
constexpr std::uint32_t gdal_metadata = 42112;
constexpr std::uint32_t gdal_no_data = 42113;
}  // namespace tiff_tag

enum class GeoKey : std::uint16_t {
    model_type = 1024,
    raster_type = 1025,
    citation = 1026,
    geographic_type = 2048,
    projected_type = 3072,
    projected_citation = 3073,
    projection = 3074,
    linear_units = 3076,
    vertical_type = 4096,
    vertical_units = 4099,
};

class GeoKeys {
public:
    /// The directory is a header and then an entry for each key: its number, where its value is, a count, and a value.
    explicit GeoKeys(const TiffFile& tiff) {
        const std::vector<std::uint16_t> directory = tiff.shorts(tiff_tag::key_directory);
        const std::string texts = tiff.text(tiff_tag::key_texts);
        for (std::size_t at = 4; at + 4 <= directory.size(); at += 4) {
            const auto key = static_cast<GeoKey>(directory[at]);
            if (directory[at + 1] == 0) {
                codes_[key] = directory[at + 3];
            } else if (directory[at + 1] == tiff_tag::key_texts && directory[at + 3] < texts.size()) {
                const std::string text = texts.substr(directory[at + 3], directory[at + 2]);
                texts_[key] = as_utf8(text.substr(0, text.find('|')));
            }
        }
    }

    /// 0 if the key is absent, or says that the file defines it by other keys.
    [[nodiscard]] int code(GeoKey key) const {
        constexpr int user_defined = 32767;
        return codes_.contains(key) && codes_.at(key) != user_defined ? codes_.at(key) : 0;
    }

    [[nodiscard]] std::string text(GeoKey key) const { return texts_.contains(key) ? texts_.at(key) : ""; }

private:
    std::map<GeoKey, int> codes_;
    std::map<GeoKey, std::string> texts_;
};

constexpr double survey_foot = 1200.0 / 3937;

std::optional<double> metres_in_unit(int code) {
    static const std::map<int, double> units{{9001, 1}, {9002, international_foot}, {9003, survey_foot}};
    return units.contains(code) ? std::optional(units.at(code)) : std::nullopt;
}

MapSystem system_of(const GeoKeys& keys) {
    constexpr int projected = 1;
    constexpr int geographic = 2;
    constexpr std::array like_wgs_84{0, 4326, 4269, 4258, 4283};
    const int model = keys.code(GeoKey::model_type);
    const int code = keys.code(GeoKey::projected_type);
    if (model == geographic || (model != projected && code == 0 && keys.code(GeoKey::geographic_type) != 0)) {
        return {MapSystem::Kind::degrees};
    }
    if (model == 0 && code == 0) {
        return {};
    }
    const bool has_modern_datum = std::ranges::count(like_wgs_84, keys.code(GeoKey::geographic_type)) > 0;
    MapSystem system = projected_system(code == 0 && has_modern_datum ? keys.code(GeoKey::projection) : code);
    system.metres_per_unit = metres_in_unit(keys.code(GeoKey::linear_units)).value_or(1);
    system.kind = system.metres_per_unit == 1 ? system.kind : MapSystem::Kind::other;
    std::string name = keys.text(GeoKey::projected_citation);
    name = name.empty() ? keys.text(GeoKey::citation) : name;
    if (code == 0) {
        system.name = name.empty() ? "one of its own" : name;
    } else if (!name.empty()) {
        system.name += ", " + name;
    }
    return system;
}

/// Unless the file says that a pixel is a point, its coordinates are those of the pixel's upper left corner.
MapFrame frame_of(const TiffFile& tiff, const GeoKeys& keys, const std::string& file) {
    constexpr int pixel_is_point = 2;
    constexpr std::size_t tie_point_size = 6;
    constexpr std::size_t row = 4;
    const std::vector<double> scale = tiff.doubles(tiff_tag::pixel_scale);
    const std::vector<double> tie = tiff.doubles(tiff_tag::tie_points);
    const std::vector<double> matrix = tiff.doubles(tiff_tag::transformation);
    MapFrame frame;
    if (scale.size() >= 2 && tie.size() >= tie_point_size) {
        frame.steps = scaling_matrix({scale[0], -scale[1]});
        frame.first = Vec2(tie[3], tie[4]) - frame.steps * Vec2(tie[0], tie[1]);
    } else if (matrix.size() == row * row) {
        frame = {{matrix[3], matrix[row + 3]}, {matrix[0], matrix[row], matrix[1], matrix[row + 1]}};
    } else {
        throw Error({file}, fmt::format("it has no GeoTIFF tags that place it on a grid; convert it with: gdalwarp {} "
                                        "placed.tif, or save it as a PNG and give --terrain-size",
                                        file));
    }
    frame.first = frame.at(Vec2(keys.code(GeoKey::raster_type) == pixel_is_point ? 0 : 0.5));
    return frame;
}

/// The heights' unit is the band's own, or else the vertical system's, or else the plan's.
double metres_in_height(const std::string& name, const GeoKeys& keys, const MapSystem& system, const std::string& file,
                        Diagnostics& diagnostics) {
    static const std::map<std::string, double> named{{"m", 1},
                                                     {"metre", 1},
                                                     {"meter", 1},
                                                     {"metres", 1},
                                                     {"meters", 1},
                                                     {"dm", 0.1},
                                                     {"cm", 0.01},
                                                     {"mm", 0.001},
                                                     {"ft", international_foot},
                                                     {"foot", international_foot},
                                                     {"feet", international_foot},
                                                     {"us survey foot", survey_foot}};
    static const std::map<int, double> systems_in_feet{
        {5702, survey_foot},        {6360, survey_foot},        {8052, survey_foot},       {5754, international_foot},
        {6130, international_foot}, {8050, international_foot}, {8228, international_foot}};
    if (named.contains(name)) {
        return named.at(name);
    }
    if (!name.empty()) {
        diagnostics.guesses.push_back(
            fmt::format("{}: the heights' unit {} is not known, and is passed over", file, quote(name)));
    }
    const int vertical = keys.code(GeoKey::vertical_type);
    const double of_system = systems_in_feet.contains(vertical) ? systems_in_feet.at(vertical) : 1;
    return metres_in_unit(keys.code(GeoKey::vertical_units))
        .value_or(vertical != 0 ? of_system : system.metres_per_unit);
}

/// Applies the scale, the offset and the unit that GDAL keeps beside the first band.
void convert_to_metres(const TiffFile& tiff, const GeoKeys& keys, ElevationMap& map, const std::string& file,
                       Diagnostics& diagnostics) {
    pugi::xml_document metadata;
    metadata.load_string(tiff.text(tiff_tag::gdal_metadata).c_str());
    std::map<std::string, std::string> roles;
    for (const pugi::xml_node item : metadata.first_child().children("Item")) {
        if (item.attribute("sample").as_int() == 0) {
            roles[item.attribute("role").value()] = lowercase(trim(item.child_value()));
        }
    }
    const double unit = metres_in_height(roles["unittype"], keys, map.system, file, diagnostics);
    const double scale = parse_number(roles["scale"]).value_or(1);
    const double offset = parse_number(roles["offset"]).value_or(0);
    for (float& value : unit == 1 && scale == 1 && offset == 0 ? std::span<float>() : map.raster.values) {
        const double metres = (value * scale + offset) * unit;
        value = std::abs(metres) <= limits::coordinate ? static_cast<float>(metres) : NAN;
    }
}

/// GDAL may keep a mask, a scale or the value for no data in a file beside the TIFF.
void warn_of_side_files(const std::string& file, Inputs& inputs) {
    const std::string notes = inputs.has_file(file + ".aux.xml") ? inputs.read_text(file + ".aux.xml") : "";
    const bool changes_heights =
        std::ranges::any_of(std::array{"<Scale>", "<Offset>", "<NoDataValue", "<UnitType>"},
                            [&](const char* tag) { return notes.find(tag) != std::string::npos; });
    if (changes_heights || inputs.has_file(file + ".msk")) {
        inputs.diagnostics().warnings.push_back(
            {WarningKind::doubt, fmt::format("{0}: the {1} beside it changes what its heights mean, and is not read; "
                                             "put both in one file with: gdalwarp -dstalpha {0} whole.tif",
                                             file, changes_heights ? ".aux.xml" : ".msk")});
    }
}

}  // namespace

ElevationMap read_geotiff(const std::filesystem::path& path, Inputs& inputs) {
    const std::string file = path.string();
    const std::string bytes = inputs.read(path);
    Diagnostics& diagnostics = inputs.diagnostics();
    warn_of_side_files(file, inputs);
    const TiffFile tiff(bytes, file);
    const GeoKeys keys(tiff);
    ElevationMap map{.frame = frame_of(tiff, keys, file), .system = system_of(keys)};
    map.raster = tiff.first_band();
    if (tiff.band_count() > 1) {
        diagnostics.guesses.push_back(
            fmt::format("{}: of its {} bands, the first is taken as the heights", file, tiff.band_count()));
    }
    constexpr std::array mercator_codes{3857, 3395};
    map.system.is_mercator = std::ranges::count(mercator_codes, keys.code(GeoKey::projected_type)) > 0;
    if (map.system.kind == MapSystem::Kind::other && !metres_in_unit(keys.code(GeoKey::linear_units))) {
        diagnostics.guesses.push_back(file + ": it names no unit that is known, and is taken to be in metres");
    }
    mark_voids(map.raster, parse_number(trim(tiff.text(tiff_tag::gdal_no_data))), file, diagnostics);
    convert_to_metres(tiff, keys, map, file, diagnostics);
    return map;
}

}  // namespace splinecast
