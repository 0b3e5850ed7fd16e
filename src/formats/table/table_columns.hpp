// What a table's columns mean, from their names.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace splinecast {

enum class Column {
    x,
    y,
    z,
    east,
    north,
    longitude,
    latitude,
    elevation,
    roll,
    width,
    width_left,
    width_right,
    up_x,
    up_y,
    up_z
};
constexpr std::size_t column_kinds = static_cast<std::size_t>(Column::up_z) + 1;

class TableColumns {
public:
    /// Names that are not known stand for columns to ignore.
    explicit TableColumns(const std::vector<std::string_view>& names);

    /// Columns from a list such as `x,y,_,width`. Throws if a name is not known, or the columns have a `fault`.
    [[nodiscard]] static TableColumns from_list(std::string_view list);

    [[nodiscard]] std::size_t size() const { return names_.size(); }
    [[nodiscard]] bool has(Column column) const { return place_of(column).has_value(); }
    [[nodiscard]] std::optional<std::size_t> place_of(Column column) const {
        return places_.at(static_cast<std::size_t>(column));
    }
    [[nodiscard]] const std::string& name_at(std::size_t place) const { return names_[place]; }

    [[nodiscard]] bool is_known(std::size_t place) const { return std::ranges::count(places_, place) > 0; }

    /// Whether a point takes anything from the column at this index. A known column gives way to one that says the same
    /// thing better.
    [[nodiscard]] bool is_used(std::size_t place) const;

    /// How many of the names are known.
    [[nodiscard]] std::size_t known() const { return known_; }

    /// Whether the columns are enough to give a point's position.
    [[nodiscard]] bool give_positions() const;

    /// Whether the point is a longitude and a latitude. Metres are preferred where a table has both.
    [[nodiscard]] bool are_geographic() const;

    /// A message that says why the columns cannot be used. Empty if they can.
    [[nodiscard]] std::string fault() const;

    /// The name of a known column whose unit is not metres or degrees. Empty if there is none.
    [[nodiscard]] const std::string& foreign_unit() const { return foreign_unit_; }

private:
    [[nodiscard]] bool give_metres() const;

    std::vector<std::string> names_;
    std::array<std::optional<std::size_t>, column_kinds> places_{};
    std::size_t known_ = 0;
    std::string repeated_;
    std::string foreign_unit_;
};

}  // namespace splinecast
