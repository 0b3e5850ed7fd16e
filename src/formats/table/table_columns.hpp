// What a table's columns mean, from their names.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/table/table_units.hpp"
#include "splinecast/io.hpp"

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
    up_z,
    corner,
    time
};
constexpr std::size_t column_kinds = static_cast<std::size_t>(Column::time) + 1;

[[nodiscard]] Quantity quantity_of(Column column);

class TableColumns {
public:
    /// Names that are not known stand for columns to ignore. Some names are loose: tables use them for other things
    /// too, so they count only where no firm name says the same thing. With `are_chosen`, all are firm.
    explicit TableColumns(std::vector<std::string> names, bool are_chosen = false);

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

    [[nodiscard]] std::vector<Column> used() const;

    /// How many of the names are known, and how many of those are firm.
    [[nodiscard]] std::size_t known() const { return firm_ + loose_.size(); }
    [[nodiscard]] std::size_t firm() const { return firm_; }

    /// The columns that go by a loose name.
    [[nodiscard]] const std::vector<Column>& loose() const { return loose_; }

    /// Leaves a column unread.
    void drop(Column column) { places_.at(static_cast<std::size_t>(column)).reset(); }

    /// Whether the point is x, y and z, and so has an up axis to be chosen.
    [[nodiscard]] bool are_3d() const { return has(Column::x) && has(Column::y) && has(Column::z); }

    /// The options' up axis if they give one. Otherwise z for the names that CAD and GIS programs write.
    [[nodiscard]] UpAxis up_axis(const ReadPathOptions& options) const {
        return is_from_cad_ && !options.up_is_given ? UpAxis::z : options.up;
    }

    /// Whether the columns are enough to give a point's position.
    [[nodiscard]] bool give_positions() const;

    /// Whether the point is a longitude and a latitude. Metres are preferred where a table has both.
    [[nodiscard]] bool are_geographic() const;

    /// A message that says why the columns cannot be used. Empty if they can.
    [[nodiscard]] std::string fault() const;

    /// A column's unit as the table spells it, which may be empty or unknown; and its size, which is then 1.
    [[nodiscard]] const std::string& unit_of(Column column) const {
        return units_.at(static_cast<std::size_t>(column));
    }
    [[nodiscard]] double unit_size_of(Column column) const {
        return unit_size(unit_of(column), quantity_of(column)).value_or(1);
    }

    /// Gives each column that has no unit the one in its field, which may be a unit, a heading or a number with a unit.
    void take_units(const std::vector<std::string>& fields);

private:
    [[nodiscard]] bool give_metres() const;
    void set(Column column, std::size_t place, std::string unit);
    void take_loose_names(const std::vector<Heading>& headings);

    std::vector<std::string> names_;
    std::array<std::optional<std::size_t>, column_kinds> places_{};
    std::array<std::string, column_kinds> units_;
    std::size_t firm_ = 0;
    std::vector<Column> loose_;
    std::string repeated_;
    bool is_from_cad_ = false;
};

}  // namespace splinecast
