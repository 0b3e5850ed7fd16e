#include "formats/assimp/ply_check.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <vector>

#include <fmt/core.h>

#include "core/words.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

struct Property {
    std::size_t count_bytes = 0;  // The size of a list's count. 0 unless the property is a list.
    std::size_t value_bytes = 0;
    bool lists_vertices = false;
};

struct Element {
    std::string_view name;
    double count = 0;
    std::vector<Property> properties;
};

class PlyChecker {
public:
    PlyChecker(std::string_view bytes, const std::string& file) : rest_(bytes), file_(file) {}

    void check() {
        read_header();
        const auto vertices = std::ranges::find(elements_, "vertex", &Element::name);
        vertex_count_ = vertices == elements_.end() ? 0 : vertices->count;
        for (const Element& element : elements_) {
            if (element.count > static_cast<double>(rest_.size()) ||
                (element.properties.empty() && element.count > 0)) {
                fail(fmt::format("there is not room for the {} of {} that the header promises", element.count,
                                 quote(element.name)));
            }
            for (std::size_t i = 0; i < static_cast<std::size_t>(element.count); ++i) {
                check_element(element);
            }
        }
    }

private:
    [[noreturn]] void fail(const std::string& problem) const {
        throw Error({file_, format_ == "ascii" || format_.empty() ? line_ : 0},
                    problem + "; the file is cut short or damaged, so export it again");
    }

    void take_line() {
        if (rest_.empty()) {
            fail("the file ends early");
        }
        const std::size_t end = std::min(rest_.size(), rest_.find('\n'));
        std::string_view line = trim(rest_.substr(0, end));
        rest_.remove_prefix(std::min(rest_.size(), end + 1));
        ++line_;
        words_.clear();
        next_word_ = 0;
        while (!line.empty()) {
            words_.push_back(line.substr(0, line.find_first_of(" \t")));
            line = trim(line.substr(words_.back().size()));
        }
    }

    std::string_view take_word() { return next_word_ < words_.size() ? words_[next_word_++] : std::string_view(); }

    [[nodiscard]] std::size_t size_of(std::string_view type) const {
        static const std::map<std::string_view, std::size_t> sizes{{"char", 1},
                                                                   {"uchar", 1},
                                                                   {"int8", 1},
                                                                   {"uint8", 1},
                                                                   {"short", 2},
                                                                   {"ushort", 2},
                                                                   {"int16", 2},
                                                                   {"uint16", 2},
                                                                   {"int", 4},
                                                                   {"uint", 4},
                                                                   {"int32", 4},
                                                                   {"uint32", 4},
                                                                   {"float", 4},
                                                                   {"float32", 4},
                                                                   {"double", sizeof(double)},
                                                                   {"float64", sizeof(double)}};
        if (!sizes.contains(type)) {
            fail(fmt::format("{} is not a PLY type", quote(type)));
        }
        return sizes.at(type);
    }

    void read_header() {
        take_line();
        if (lowercase(take_word()) != "ply") {
            fail("the file does not start with 'ply'");
        }
        for (std::string_view keyword; keyword != "end_header";) {
            take_line();
            keyword = take_word();
            if (keyword == "format") {
                format_ = take_word();
            } else if (keyword == "element") {
                const std::string_view name = take_word();
                elements_.push_back({name, whole_number(take_word())});
            } else if (keyword == "property" && !elements_.empty()) {
                elements_.back().properties.push_back(read_property());
            }
        }
        if (format_ != "ascii" && format_ != "binary_little_endian" && format_ != "binary_big_endian") {
            fail(fmt::format("{} is not a PLY format", quote(format_)));
        }
    }

    Property read_property() {
        const std::string_view type = take_word();
        if (type != "list") {
            return {0, size_of(type)};
        }
        return {size_of(take_word()), size_of(take_word()), take_word().starts_with("vertex_ind")};
    }

    [[nodiscard]] double whole_number(std::string_view word) const {
        const double value = parse_number(word).value_or(-1);
        if (!(value >= 0) || value != std::floor(value)) {
            fail(fmt::format("{} is not a count", quote(word)));
        }
        return value;
    }

    /// Reads the next value. A binary one is read as an unsigned integer, which is right only for counts and indices,
    /// and only those are used.
    double take_value(std::size_t bytes) {
        if (format_ == "ascii") {
            const std::optional<double> value = parse_number(take_word());
            if (!value) {
                fail("a number is missing");
            }
            return *value;
        }
        if (rest_.size() < bytes) {
            fail("the file ends early");
        }
        constexpr unsigned byte_bits = 8;
        std::uint64_t value = 0;
        for (std::size_t i = 0; i < bytes; ++i) {
            value = value << byte_bits |
                    static_cast<unsigned char>(rest_[format_ == "binary_big_endian" ? i : bytes - 1 - i]);
        }
        rest_.remove_prefix(bytes);
        return static_cast<double>(value);
    }

    void check_element(const Element& element) {
        for (words_.clear(); format_ == "ascii" && words_.empty();) {
            take_line();
        }
        for (const Property& property : element.properties) {
            const double count = property.count_bytes == 0 ? 1 : take_value(property.count_bytes);
            if (!(count >= (property.lists_vertices ? 1 : 0) &&
                  count <= static_cast<double>(rest_.size() + words_.size()))) {
                fail(fmt::format("a list cannot have {} entries", count));
            }
            for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
                const double value = take_value(property.value_bytes);
                if (property.lists_vertices && element.name == "face" && !(value >= 0 && value < vertex_count_)) {
                    fail(fmt::format("a face names vertex {}, but there are only {}", value, vertex_count_));
                }
            }
        }
    }

    std::string_view rest_;
    const std::string& file_;
    std::size_t line_ = 0;
    std::vector<std::string_view> words_;
    std::size_t next_word_ = 0;
    std::string_view format_;
    std::vector<Element> elements_;
    double vertex_count_ = 0;
};

}  // namespace

void check_ply(std::string_view bytes, const std::string& file) {
    PlyChecker(bytes, file).check();
}

}  // namespace splinecast
