#include "formats/table/table_columns.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/words.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

using Name = std::pair<std::string_view, Column>;

/// The firm names of columns. They have no underscores, which are left out of a name before it is looked up.
constexpr auto column_names = std::to_array<Name>({
    {"x", Column::x},
    {"y", Column::y},
    {"z", Column::z},
    {"posx", Column::x},
    {"posy", Column::y},
    {"posz", Column::z},
    {"east", Column::east},
    {"north", Column::north},
    {"gpslon", Column::longitude},
    {"gpslat", Column::latitude},
    {"easting", Column::east},
    {"northing", Column::north},
    {"lon", Column::longitude},
    {"lng", Column::longitude},
    {"long", Column::longitude},
    {"longitude", Column::longitude},
    {"lat", Column::latitude},
    {"latitude", Column::latitude},
    {"ele", Column::elevation},
    {"elevation", Column::elevation},
    {"alt", Column::elevation},
    {"altitude", Column::elevation},
    {"roll", Column::roll},
    {"width", Column::width},
    {"widthleft", Column::width_left},
    {"widthright", Column::width_right},
    {"wtrleft", Column::width_left},
    {"wtrright", Column::width_right},
    {"upx", Column::up_x},
    {"upy", Column::up_y},
    {"upz", Column::up_z},
});

/// The loose names of each column, with spaces between them, and the likeliest first.
constexpr auto loose_names = std::to_array<Name>({
    {"pointx positionx xcoord xcoordinate coordx xpos xposition locx locationx", Column::x},
    {"pointy positiony ycoord ycoordinate coordy ypos yposition locy locationy", Column::y},
    {"pointz positionz zcoord zcoordinate coordz zpos zposition locz locationz", Column::z},
    {"e grideasting localeasting eastings utme utmx utmeasting rechtswert", Column::east},
    {"n gridnorthing localnorthing northings utmn utmy utmnorthing hochwert", Column::north},
    {"gpslongitude decimallongitude", Column::longitude},
    {"gpslatitude decimallatitude", Column::latitude},
    {"elev el orthoheight orthometricheight elevationmsl altitudemsl altmsl heightmsl rl reducedlevel level height hgt "
     "ht h u up ellipsoidalheight ellipsoidheight gpsalt gpsaltitude höhe",
     Column::elevation},
    {"bank banking bankangle", Column::roll},
    {"iscorner", Column::corner},
    {"time t timestamp seconds", Column::time},
});

std::optional<Column> firm_column_named(std::string_view name) {
    const auto* found = std::ranges::find(column_names, name, &Name::first);
    return found == column_names.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Column> column_named(std::string_view name) {
    const auto* loose = std::ranges::find_if(
        loose_names, [&](const Name& entry) { return std::ranges::count(split(entry.first, ' '), name) > 0; });
    return loose == loose_names.end() ? firm_column_named(name) : loose->second;
}

/// ArcGIS writes POINT_X, QGIS xcoord, and AutoCAD "Position X". A game's position_x has y up.
bool is_cad_name(const std::string& heading) {
    return heading.starts_with("POINT_X") || heading.starts_with("Position X") || heading == "xcoord";
}

bool is_position(Column column) {
    return column < Column::elevation;
}

}  // namespace

Quantity quantity_of(Column column) {
    if (column == Column::longitude || column == Column::latitude || column == Column::roll) {
        return Quantity::angle;
    }
    if (column == Column::time) {
        return Quantity::duration;
    }
    return column < Column::up_x ? Quantity::length : Quantity::plain;
}

TableColumns::TableColumns(std::vector<std::string> names, bool are_chosen) : names_(std::move(names)) {
    std::vector<Heading> headings(names_.size());
    std::ranges::transform(names_, headings.begin(), [](const std::string& name) {
        const Heading heading = split_heading(name);
        const bool is_a_rate =
            unit_size(heading.unit, Quantity::duration) && column_named(heading.name) != Column::time;
        return is_a_rate ? Heading{} : heading;  // Such as north_ms, in metres a second.
    });
    for (std::size_t i = 0; i < names_.size(); ++i) {
        if (const std::optional<Column> column = (are_chosen ? column_named : firm_column_named)(headings[i].name)) {
            repeated_ = has(*column) && repeated_.empty() ? names_[i] : repeated_;
            set(*column, i, headings[i].unit);
            ++firm_;
        }
    }
    // A row such as "45.1,N,13.7,E" is no header.
    if (firm_ > 0 ||
        std::ranges::none_of(names_, [](const std::string& name) { return parse_number(name).has_value(); })) {
        take_loose_names(headings);
    }
    is_from_cad_ = has(Column::x) && is_cad_name(names_[*place_of(Column::x)]);
}

void TableColumns::set(Column column, std::size_t place, std::string unit) {
    places_.at(static_cast<std::size_t>(column)) = place;
    units_.at(static_cast<std::size_t>(column)) = std::move(unit);
}

void TableColumns::take_loose_names(const std::vector<Heading>& headings) {
    const bool has_firm_positions = give_positions();
    for (const auto& [spellings, loose_column] : loose_names) {
        // Beside a firm x and y, which are a plan point, a POINT_Z is its height.
        const Column column = loose_column == Column::z && has_firm_positions ? Column::elevation : loose_column;
        const bool has_height = has(Column::z) && (has(Column::y) || !has(Column::x));
        if (has(column) || (is_position(column) && has_firm_positions) || (column == Column::elevation && has_height)) {
            continue;
        }
        for (const std::string_view spelling : split(spellings, ' ')) {
            if (const auto found = std::ranges::find(headings, spelling, &Heading::name);
                found != headings.end() && ((spelling != "u" && spelling != "up") || has(Column::east)) &&
                !is_known(static_cast<std::size_t>(found - headings.begin()))) {
                set(column, static_cast<std::size_t>(found - headings.begin()), found->unit);
                loose_.push_back(column);
                break;
            }
        }
    }
}

void TableColumns::take_units(const std::vector<std::string>& fields) {
    for (const Column column : used()) {
        const std::size_t place = *place_of(column);
        const std::string field = place < fields.size() ? fields[place] : "";
        for (const std::string& unit :
             {field, split_heading(field).unit, std::string(parse_amount(field).value_or(Amount{}).unit)}) {
            if (unit_of(column).empty() && unit_size(unit, quantity_of(column))) {
                set(column, place, unit);
            }
        }
    }
}

std::vector<Column> TableColumns::used() const {
    std::vector<Column> columns;
    for (std::size_t kind = 0; kind < column_kinds; ++kind) {
        if (places_.at(kind) && is_used(*places_.at(kind))) {
            columns.push_back(static_cast<Column>(kind));
        }
    }
    return columns;
}

TableColumns TableColumns::from_list(std::string_view list) {
    constexpr auto usual = std::to_array<std::string_view>(
        {"x", "y", "z", "lon", "lat", "ele", "roll", "width", "width_left", "width_right", "time", "_"});
    std::vector<std::string> names;
    for (const std::string_view part : split(list, ',')) {
        const std::string& name = names.emplace_back(trim(part));
        if (name != "_" && !column_named(split_heading(name).name)) {
            throw Error(fmt::format("the column name {} is not known; {}", quote(name), suggest(name, usual)));
        }
    }
    TableColumns columns(std::move(names), true);
    if (const std::string fault = columns.fault(); !fault.empty()) {
        throw Error(fault);
    }
    return columns;
}

bool TableColumns::is_used(std::size_t place) const {
    const bool has_xy = has(Column::x) && has(Column::y);
    const bool has_xz = has(Column::x) && has(Column::z);
    const auto is = [&](Column column) { return place_of(column) == place; };
    if (is(Column::x) || is(Column::y)) {
        return has_xy || (has_xz && is(Column::x));
    }
    if (is(Column::east) || is(Column::north)) {
        return give_metres() && !has_xy && !has_xz;
    }
    if (is(Column::longitude) || is(Column::latitude)) {
        return are_geographic();
    }
    if (is(Column::z) || is(Column::elevation)) {
        return is(Column::z) ? has_xz || !has(Column::elevation) : !(has_xy && has_xz);
    }
    return is(Column::width) ? !has(Column::width_left) : is_known(place);
}

bool TableColumns::give_metres() const {
    return (has(Column::x) && (has(Column::y) || has(Column::z))) || (has(Column::east) && has(Column::north));
}

bool TableColumns::are_geographic() const {
    return !give_metres() && has(Column::longitude) && has(Column::latitude);
}

bool TableColumns::give_positions() const {
    return give_metres() || are_geographic();
}

std::string TableColumns::fault() const {
    if (!give_positions()) {
        return "the columns include neither x and y nor lon and lat; name them in the header, or with --columns "
               "x,y,_,width";
    }
    if (!repeated_.empty()) {
        return fmt::format("the column {} repeats an earlier one; rename it, or choose with --columns",
                           quote(repeated_));
    }
    if (has(Column::width_left) != has(Column::width_right)) {
        return "there is a width for only one side; give both width_left and width_right, or one width";
    }
    if (has(Column::up_x) != has(Column::up_y) || has(Column::up_x) != has(Column::up_z)) {
        return "the up vector lacks a column; give up_x, up_y and up_z, or leave them out with --columns";
    }
    return {};
}

}  // namespace splinecast
