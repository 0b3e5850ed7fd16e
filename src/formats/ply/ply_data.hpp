// A PLY file's header, and its values one element at a time, from text or binary.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace splinecast {

struct PlyType {
    enum class Kind { signed_whole, unsigned_whole, real };

    Kind kind = Kind::real;
    std::size_t bytes = 0;
};

struct PlyProperty {
    std::string name;  // In lower case.
    PlyType type;
    PlyType count_type;  // Of no bytes, unless the property is a list.
};

struct PlyElement {
    std::string name;  // In lower case.
    std::size_t count = 0;
    std::vector<PlyProperty> properties;
};

class PlyData {
public:
    /// Reads the header. `file` is named in errors.
    PlyData(std::string bytes, std::string file);
    PlyData(const PlyData&) = delete;
    PlyData& operator=(const PlyData&) = delete;

    [[nodiscard]] const std::vector<PlyElement>& elements() const { return elements_; }

    /// The images that `comment TextureFile` lines name, in order.
    [[nodiscard]] const std::vector<std::string>& textures() const { return textures_; }

    /// Reads the next entry, which must be of this element. It gives one list of numbers for each property.
    const std::vector<std::vector<double>>& next(const PlyElement& element);

    /// Throws an Error at the place that was last read.
    [[noreturn]] void fail(const std::string& problem) const;

private:
    enum class Format { unknown, text, little_endian, big_endian };

    void read_header();
    void read_header_line(const std::string& keyword);
    void take_line();
    std::string_view take_word();
    [[nodiscard]] PlyType type_named(std::string_view name) const;
    [[nodiscard]] std::size_t as_count(double value) const;
    double take_value(PlyType type);

    std::string file_;
    std::string bytes_;
    std::string_view rest_;
    std::string_view line_rest_;
    std::size_t line_ = 0;  // 0 in binary data.
    Format format_ = Format::unknown;
    std::vector<PlyElement> elements_;
    std::vector<std::string> textures_;
    std::vector<std::vector<double>> values_;
};

}  // namespace splinecast
