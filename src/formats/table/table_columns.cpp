#include "formats/table/table_columns.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/words.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

using Name = std::pair<std::string_view, Column>;

/// The known names of columns. They have no underscores, which are left out of a name before it is looked up.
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

constexpr auto own_units = std::to_array<std::string_view>(
    {"", "m", "metre", "metres", "meter", "meters", "deg", "degree", "degrees", "dd", "°"});
constexpr auto foreign_units = std::to_array<std::string_view>({"mm", "cm", "km", "ft", "feet", "in", "px", "rad"});

bool is_among(std::string_view word, Words words) {
    return std::ranges::find(words, word) != words.end();
}

/// Splits a column's heading into its name and its unit: "X (m)", "x [m]", "x/m" and "x_m" are all x in m.
std::pair<std::string, std::string> split_unit(std::string_view full_name) {
    std::string name = lowercase(full_name);
    std::string unit;
    if (const std::size_t open = name.find_first_of("(["); open != std::string::npos) {
        unit = trim(std::string_view(name).substr(open + 1, name.find_first_of(")]", open) - open - 1));
        name.resize(open);
    } else if (const std::size_t joint = name.find_last_of("_ /"); joint != std::string::npos) {
        if (const std::string last = name.substr(joint + 1);
            is_among(last, own_units) || is_among(last, foreign_units)) {
            unit = last;
            name.resize(joint);
        }
    }
    std::erase_if(name, [](char letter) { return letter == '_' || letter == ' ' || letter == '-' || letter == '.'; });
    return {name, unit};
}

std::optional<Column> column_named(std::string_view name) {
    const auto* found = std::ranges::find(column_names, name, &Name::first);
    return found == column_names.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

TableColumns::TableColumns(const std::vector<std::string_view>& names) : names_(names.begin(), names.end()) {
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto [name, unit] = split_unit(names[i]);
        if (const std::optional<Column> column = column_named(name)) {
            if (has(*column)) {
                repeated_ = names[i];
            }
            if (!is_among(unit, own_units)) {
                foreign_unit_ = names[i];
            }
            places_.at(static_cast<std::size_t>(*column)) = i;
            ++known_;
        }
    }
}

TableColumns TableColumns::from_list(std::string_view list) {
    constexpr auto usual = std::to_array<std::string_view>(
        {"x", "y", "z", "lon", "lat", "ele", "roll", "width", "width_left", "width_right", "_"});
    std::vector<std::string_view> names = split(list, ',');
    for (std::string_view& name : names) {
        name = trim(name);
        if (name != "_" && !column_named(split_unit(name).first)) {
            throw Error(fmt::format("the column name {} is not known; {}", quote(name), suggest(name, usual)));
        }
    }
    TableColumns columns(names);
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
