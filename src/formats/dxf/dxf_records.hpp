// Splitting text DXF into records. The file is pairs of lines, a group code and a value, and code 0 starts a record.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.hpp"

namespace splinecast {

/// The group codes that are read. A point's y and z have the codes 10 and 20 above its x.
namespace dxf {
constexpr int name = 2;
constexpr int layer = 8;
constexpr int variable = 9;
constexpr int point = 10;
constexpr int second_point = 11;
constexpr int start_tangent = 12;
constexpr int end_tangent = 13;
constexpr int axis_step = 10;
constexpr int elevation = 38;
constexpr int radius = 40;
constexpr int axis_ratio = 40;
constexpr int knot = 40;
constexpr int weight = 41;
constexpr int start_parameter = 41;
constexpr int end_parameter = 42;
constexpr int bulge = 42;
constexpr int x_scale = 41;  // Then y and z.
constexpr int column_spacing = 44;
constexpr int row_spacing = 45;
constexpr int start_angle = 50;
constexpr int end_angle = 51;
constexpr int invisible = 60;
constexpr int colour = 62;
constexpr int paper_space = 67;
constexpr int flags = 70;
constexpr int degree = 71;
constexpr int columns = 70;
constexpr int rows = 71;
constexpr int subclass = 100;
constexpr int embedded_object = 101;
constexpr int normal = 210;
constexpr int comment = 999;
}  // namespace dxf

struct DxfPair {
    int code = 0;
    std::string_view value;
    std::size_t line = 0;  // That of the value.
};

struct DxfRecord {
    const std::string* file = nullptr;
    std::string_view type;
    std::size_t line = 0;
    std::vector<DxfPair> pairs;

    /// These take the first pair with the code. Each throws if a number is malformed, or past the limit on coordinates.
    [[nodiscard]] std::string_view text(int code, std::string_view fallback = {}) const;
    [[nodiscard]] double number(int code, double fallback = 0) const;
    [[nodiscard]] Vec3 vector(int x_code, const Vec3& fallback = Vec3(0)) const;
    [[nodiscard]] bool has_flag(unsigned bit) const;

    /// These take every pair with the code.
    [[nodiscard]] std::vector<double> numbers(int code) const;
    [[nodiscard]] std::vector<Vec3> vectors(int x_code) const;

    [[nodiscard]] double number_in(const DxfPair& pair) const;
    [[noreturn]] void fail(const std::string& problem) const;
};

/// The text and the file's name must outlive the records.
class DxfRecords {
public:
    DxfRecords(std::string_view text, const std::string& file) : rest_(text), file_(&file) {}

    /// The next record. Nothing at `EOF`, or at the end of the text. Throws if a group code is malformed.
    [[nodiscard]] std::optional<DxfRecord> next();

private:
    std::string_view take_line();
    std::optional<DxfPair> take_pair();

    std::string_view rest_;
    const std::string* file_;
    std::size_t line_ = 0;
    std::optional<DxfPair> start_;  // The pair that ended the last record, and starts the next.
};

/// A name with its `\U+00E9` escapes, by which older files hold letters outside their code page, as UTF-8.
[[nodiscard]] std::string unescaped_dxf_name(std::string_view name);

}  // namespace splinecast
