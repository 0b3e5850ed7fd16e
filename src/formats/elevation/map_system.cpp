#include "formats/elevation/map_system.hpp"

#include <fmt/core.h>

#include "core/words.hpp"

namespace splinecast {
namespace {

constexpr int utm_zones = 60;

/// A run of EPSG codes, one for each zone from `first_zone` on.
struct UtmSeries {
    int first_code;
    int last_code;
    int first_zone;
    bool is_north;
};

constexpr auto utm_series = std::to_array<UtmSeries>({
    {32601, 32660, 1, true},    // WGS 84
    {32701, 32760, 1, false},   // WGS 84
    {16001, 16060, 1, true},    // The projection alone, on the file's own datum
    {16101, 16160, 1, false},   // The same
    {26901, 26923, 1, true},    // NAD83
    {6330, 6348, 1, true},      // NAD83(2011)
    {25828, 25838, 28, true},   // ETRS89
    {3067, 3067, 35, true},     // ETRS89 / TM35FIN
    {3006, 3006, 33, true},     // SWEREF99 TM
    {28348, 28358, 48, false},  // GDA94 / MGA
    {7846, 7859, 46, false},    // GDA2020 / MGA
    {31971, 31976, 17, true},   // SIRGAS 2000
    {31977, 31985, 17, false},  // SIRGAS 2000
    {6688, 6692, 51, true},     // JGD2011
});

/// The text in lower case, without the spaces and underscores in which dialects of WKT differ.
std::string squeezed_wkt(std::string_view text) {
    std::string squeezed = lowercase(text);
    std::erase_if(squeezed, [](char letter) { return letter == '_' || static_cast<unsigned char>(letter) <= ' '; });
    return squeezed;
}

/// The text after `start`, up to any of the letters in `ends`. Empty if `start` is npos.
std::string_view text_from(std::string_view text, std::size_t start, std::size_t skip, std::string_view ends) {
    text = start == std::string_view::npos ? "" : text.substr(start + skip);
    return text.substr(0, text.find_first_of(ends));
}

void read_zone(std::string_view name, MapSystem& system) {
    constexpr auto datums = std::to_array<std::string_view>(
        {"wgs84", "wgs1984", "nad83", "nad1983", "etrs", "gda", "sirgas", "jgd20", "rgf93", "regcan"});
    constexpr std::string_view utm = "utmzone";
    const bool is_australian = name.find("mgazone") != std::string_view::npos;
    const std::string_view rest = text_from(name, name.find(is_australian ? "mgazone" : utm), utm.size(), "\"");
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
    const double zone = parse_number(digits).value_or(0);
    if (zone >= 1 && zone <= utm_zones && system.metres_per_unit == 1 &&
        std::ranges::any_of(datums,
                            [&](std::string_view datum) { return name.find(datum) != std::string_view::npos; })) {
        system.kind = MapSystem::Kind::utm;
        system.zone = static_cast<int>(zone);
        system.is_north = !is_australian && !rest.substr(digits.size()).starts_with('s');
    }
}

std::size_t vertical_part_of(std::string_view squeezed) {
    return std::min(squeezed.find("vertcs["), squeezed.find("vertcrs["));
}

/// The metres in the unit that is named at this place. One that is less than a decimetre is an angle's, in radians.
double unit_at(std::string_view squeezed, std::size_t place) {
    constexpr double shortest_unit = 0.1;
    const double factor = parse_number(text_from(squeezed, squeezed.find(',', place), 1, ",]")).value_or(1);
    return factor >= shortest_unit && factor < 1 ? factor : 1;
}

MapSystem plan_system_in(std::string_view text) {
    const std::string squeezed = squeezed_wkt(text);
    const std::string_view name = text_from(text, text.find('"'), 1, "\"");
    const auto has = [&](std::string_view word) { return squeezed.find(word) != std::string::npos; };
    if (!has("projcs[") && !has("projcrs[")) {
        if (has("geogcs[") || has("geogcrs[") || has("projectiongeographic")) {
            return {MapSystem::Kind::degrees, std::string(name)};
        }
        return {squeezed.empty() ? MapSystem::Kind::unknown : MapSystem::Kind::other,
                std::string(name.empty() ? trim(text_from(text, 0, 0, "\n")) : name)};
    }
    MapSystem system{MapSystem::Kind::other, std::string(name)};
    system.metres_per_unit = unit_at(squeezed, squeezed.rfind("unit[", vertical_part_of(squeezed)));
    system.is_mercator = has("pseudo-mercator") || has("webmercator") || has("worldmercator");
    read_zone(squeezed_wkt(name), system);
    return system;
}

}  // namespace

MapSystem projected_system(int code) {
    MapSystem system{MapSystem::Kind::other, fmt::format("EPSG:{}", code)};
    for (const auto& [first_code, last_code, first_zone, is_north] : utm_series) {
        if (code >= first_code && code <= last_code) {
            system = {MapSystem::Kind::utm, system.name, first_zone + code - first_code, is_north};
        }
    }
    return system;
}

MapSystem system_in_wkt(std::string_view text) {
    MapSystem system = plan_system_in(text);
    const std::string squeezed = squeezed_wkt(text);
    if (const std::size_t unit = squeezed.find("unit[", vertical_part_of(squeezed)); unit != std::string::npos) {
        system.metres_per_height = unit_at(squeezed, unit);
    }
    return system;
}

std::string wkt_of(const MapSystem& system) {
    constexpr std::string_view degrees =
        R"(GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",SPHEROID["WGS_1984",6378137.0,298.257223563]],)"
        R"(PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]])";
    if (system.kind != MapSystem::Kind::utm) {
        return std::string(system.kind == MapSystem::Kind::degrees ? degrees : "");
    }
    const double meridian = (system.zone - 0.5) * full_turn_degrees / utm_zones - full_turn_degrees / 2;
    return fmt::format(R"(PROJCS["WGS_1984_UTM_Zone_{}{}",{},PROJECTION["Transverse_Mercator"],)"
                       R"(PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",{}],)"
                       R"(PARAMETER["Central_Meridian",{:.1f}],PARAMETER["Scale_Factor",0.9996],)"
                       R"(PARAMETER["Latitude_Of_Origin",0.0],UNIT["Meter",1.0]])",
                       system.zone, system.is_north ? 'N' : 'S', degrees, system.is_north ? "0.0" : "10000000.0",
                       meridian);
}

}  // namespace splinecast
