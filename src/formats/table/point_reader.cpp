#include "formats/table/point_reader.hpp"

#include <set>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/words.hpp"
#include "formats/common/coordinate_doubts.hpp"

namespace splinecast {
namespace {

/// Whether the field's comma could be a thousands separator, as in 1,250.
bool could_be_thousands(std::string_view field) {
    const std::size_t first = field.find_first_not_of("+-");
    const std::size_t comma = field.find(',');
    return field[first] != '0' && comma > first && comma <= first + 3 && comma + 4 == field.size();
}

/// The size of the unit that the lengths share, if any has one. Those that have none count as sharing it. Longitudes
/// and latitudes become metres, whatever the heights are in.
std::optional<double> shared_unit(const TableColumns& columns) {
    std::set<double> sizes;
    for (const Column column : columns.used()) {
        if (const auto size = unit_size(columns.unit_of(column), Quantity::length);
            size && quantity_of(column) == Quantity::length) {
            sizes.insert(*size);
        }
    }
    return sizes.size() == 1 && !columns.are_geographic() ? std::optional(*sizes.begin()) : std::nullopt;
}

}  // namespace

PointReader::PointReader(const TableLayout& layout, const std::string& file, const ReadPathOptions& options)
    : layout_(layout),
      columns_(layout.columns),
      file_(file),
      options_(options),
      up_(columns_.up_axis(options)),
      kept_unit_(is_rescaled(options) ? shared_unit(columns_).value_or(1) : 1) {
    factors_.fill(1);
    for (const Column column : columns_.used()) {
        const bool is_kept = quantity_of(column) == Quantity::length && kept_unit_ != 1;
        factors_.at(static_cast<std::size_t>(column)) = is_kept ? 1 : columns_.unit_size_of(column);
    }
}

std::optional<double> parse_table_time(std::string_view field, double unit) {
    const std::optional<Amount> amount = parse_amount(field);
    if (!amount) {
        return parse_clock_time(field);
    }
    const std::optional<double> size = amount->unit.empty() ? unit : unit_size(amount->unit, Quantity::duration);
    return size && std::isfinite(amount->number * *size) ? std::optional(amount->number * *size) : std::nullopt;
}

PathPoint PointReader::read(const TableRow& row) {
    row_ = &row;
    check_width();
    PathPoint point{.position = columns_.are_geographic() ? geographic_position() : position()};
    if (columns_.has(Column::roll)) {
        point.roll = number(Column::roll);
    }
    if (columns_.has(Column::width_left)) {
        point.width = Vec2{number(Column::width_left), number(Column::width_right)};
    } else if (columns_.has(Column::width)) {
        point.width = Vec2(number(Column::width) / 2);
    }
    if (point.width && point.width->x + point.width->y < 0) {
        fail(fmt::format("the width is {} in all; use 0 or more", point.width->x + point.width->y));
    }
    if (columns_.has(Column::up_x)) {
        point.up = vector(Column::up_x, Column::up_y, Column::up_z);
    }
    point.corner = columns_.has(Column::corner) && number(Column::corner) != 0;
    if (columns_.has(Column::time)) {
        point.time = parse_table_time(row.field(*columns_.place_of(Column::time)),
                                      factors_.at(static_cast<std::size_t>(Column::time)));
        if (!point.time) {
            fail("the row has no time; give it seconds, or a time of day such as 12:30:05");
        }
    }
    return point;
}

void PointReader::fail(const std::string& problem) const {
    throw Error({file_, row_->line}, problem);
}

/// Extra fields usually mean that a decimal comma was taken for a separator, and that the rest have shifted.
void PointReader::check_width() const {
    const bool may_be_wider = !options_.columns.empty() || layout_.separator == ' ';
    if (row_->fields.size() > columns_.size() &&
        (!may_be_wider || (options_.columns.empty() && parse_table_number(row_->fields[columns_.size()])))) {
        fail(
            fmt::format("the row has {} fields, but the table has {} columns; quote any field that holds a "
                        "separator or a decimal comma, or name the columns with --columns",
                        row_->fields.size(), columns_.size()));
    }
}

/// In a table that has both points and commas in its numbers, one of them separates thousands, and there is no
/// telling which.
void PointReader::check_decimal_mark(std::string_view field) {
    const std::size_t place = field.find_first_of(".,");
    if (place == std::string_view::npos) {
        return;
    }
    if (decimal_mark_ != 0 && decimal_mark_ != field[place]) {
        fail(fmt::format(
            "{} has a '{}', but earlier numbers have a '{}'; use one decimal mark, and no thousands separator",
            quote(field), field[place], decimal_mark_));
    }
    decimal_mark_ = field[place];
    if (decimal_mark_ == ',') {
        first_with_comma_ = first_with_comma_.empty() ? field : first_with_comma_;
        comma_is_certain_ = comma_is_certain_ || layout_.separator == ';' || !could_be_thousands(field);
    }
}

std::optional<double> PointReader::converted(std::string_view field, Column column) const {
    const std::optional<Amount> amount = parse_amount(field);
    if (constexpr double per_cent = 0.01; amount && column == Column::roll && columns_.unit_of(column) == "%") {
        return degrees(std::atan(amount->number * per_cent));
    }
    if (!amount || amount->unit.empty()) {
        return amount ? std::optional(amount->number * factors_.at(static_cast<std::size_t>(column))) : std::nullopt;
    }
    const std::optional<double> size = unit_size(amount->unit, quantity_of(column));
    return size ? std::optional(amount->number * (*size / (quantity_of(column) == Quantity::length ? kept_unit_ : 1)))
                : std::nullopt;
}

double PointReader::number(Column column) {
    const std::size_t place = columns_.place_of(column).value_or(0);
    const std::string_view field = row_->field(place);
    if (field.empty()) {
        fail(fmt::format("the column {} has no number; fill it in, or remove the row", quote(columns_.name_at(place))));
    }
    const std::optional<double> value = converted(field, column);
    if (!value || !std::isfinite(*value)) {
        fail(fmt::format("{} in the column {} is not a finite number; correct it, or start the line with #",
                         quote(field), quote(columns_.name_at(place))));
    }
    if (std::abs(*value) > limits::coordinate) {
        fail(fmt::format("{} is past the limit of ±{:g}; check the units", quote(field), limits::coordinate));
    }
    check_decimal_mark(field);
    return *value;
}

Vec3 PointReader::vector(Column x, Column y, Column z) {
    const Vec3 v{number(x), number(y), number(z)};
    return up_ == UpAxis::z ? from_plan(v.x, v.y, v.z) : v;
}

/// Longitude, latitude and elevation, to be projected once all are read.
Vec3 PointReader::geographic_position() {
    // Loggers write a hemisphere in the next field, in place of a sign.
    const auto signed_angle = [&](Column column, std::string_view negative) {
        return lowercase(row_->field(*columns_.place_of(column) + 1)) == negative ? -std::abs(number(column))
                                                                                  : number(column);
    };
    const Vec2 place{signed_angle(Column::longitude, "w"), signed_angle(Column::latitude, "s")};
    if (const std::string fault = geo_fault(place); !fault.empty()) {
        fail(fault);
    }
    return {place, height(columns_.has(Column::elevation) ? Column::elevation : Column::z)};
}

Vec3 PointReader::position() {
    const bool has_x = columns_.has(Column::x);
    if (has_x && columns_.has(Column::y) && columns_.has(Column::z)) {
        return vector(Column::x, Column::y, Column::z);
    }
    if (has_x && columns_.has(Column::z)) {
        const Vec3 v{number(Column::x), 0, number(Column::z)};
        return up_ == UpAxis::z ? from_plan(v.x, 0, v.z) : v + y_axis * height(Column::elevation);
    }
    const bool xy = has_x && columns_.has(Column::y);
    const Vec2 plan{number(xy ? Column::x : Column::east), number(xy ? Column::y : Column::north)};
    return from_plan(plan.x, plan.y, height(columns_.has(Column::elevation) ? Column::elevation : Column::z));
}

double PointReader::height(Column column) {
    return columns_.has(column) ? number(column) : 0;
}

}  // namespace splinecast
