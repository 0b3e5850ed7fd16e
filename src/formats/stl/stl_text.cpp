#include "formats/stl/stl_text.hpp"

#include <cstring>
#include <numeric>
#include <utility>

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "core/words.hpp"
#include "mesh/processing/prepare.hpp"
#include "mesh/processing/triangulate.hpp"
#include "platform/encoding.hpp"

namespace splinecast {
namespace {

/// Line breaks mean nothing, except that one ends a solid's name.
class StlReader {
public:
    StlReader(std::string bytes, const MeshReading& reading)
        : reading_(reading), text_(decode_text(std::move(bytes), reading.file.string())), rest_(text_) {}

    MeshParts read() && {
        if (const std::string word = take_word(); word != "solid") {
            fail(fmt::format("expected 'solid', but found {}; check the file's format and its extension", quote(word)));
        }
        for (std::string word = "solid"; !word.empty(); word = take_word()) {
            stop_if_cancelled();
            take_keyword(word);
        }
        if (is_in_facet_) {
            fail("the file ends within a facet, so it is cut short; export it again");
        }
        if (solid_) {
            reading_.inputs.diagnostics().warnings.push_back(
                {WarningKind::doubt,
                 reading_.file.string() +
                     ": it ends with no 'endsolid', so it may be cut short; export it again, or add that word"});
            end_solid();
        }
        return std::move(parts_);
    }

private:
    [[noreturn]] void fail(const std::string& problem) const {
        throw Error({reading_.file.string(),
                     line_at(text_, trim(std::string_view(text_).substr(0, text_.size() - rest_.size())).size())},
                    problem);
    }

    /// In lower case. Empty at the end.
    std::string take_word() {
        rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\n")));
        const std::string_view word = rest_.substr(0, rest_.find_first_of(" \t\n"));
        rest_.remove_prefix(word.size());
        return lowercase(word);
    }

    /// The rest of the line, or as much of it as comes before a facet.
    std::string_view take_name() {
        const std::string_view start = rest_;
        std::string_view before = rest_;
        while (!rest_.substr(std::min(rest_.size(), rest_.find_first_not_of(" \t"))).starts_with('\n')) {
            if (const std::string word = take_word();
                word.empty() || word == "facet" || word == "endsolid" || word == "solid") {
                break;
            }
            before = rest_;
        }
        rest_ = before;
        return trim(start.substr(0, start.size() - rest_.size()));
    }

    double take_number() {
        const std::string word = take_word();
        const std::optional<double> number = parse_number(word);
        if (!number || !(std::abs(*number) <= limits::coordinate)) {
            fail(word.empty() ? "the file ends within a vertex, so it is cut short; export it again"
                              : fmt::format("{} is not a number within ±{:g}; correct it, using a point for decimals",
                                            quote(word), limits::coordinate));
        }
        return *number;
    }

    void take_keyword(const std::string& word) {
        if (word == "solid" || word == "endsolid") {
            const bool is_start = word == "solid";
            const std::string name(take_name());
            end_solid();
            solid_ = is_start ? std::optional(reading_.objects.add(name)) : std::nullopt;
        } else if (word == "facet" || word == "vertex") {
            is_in_facet_ = true;
            solid_ = solid_.value_or(ObjectTree::root);
            if (word == "vertex") {
                const Vec3 position{take_number(), take_number(), take_number()};  // Braces evaluate in order.
                positions_.push_back(position);
            }
        } else if (word == "end") {
            const std::string ending = take_word();  // Some programs write "end solid".
            ending.empty() ? void() : take_keyword(word + ending);
        } else if (word == "endloop" || word == "endfacet") {
            end_facet();
        }
    }

    void end_facet() {
        const std::size_t size = positions_.size() - std::exchange(facet_start_, positions_.size());
        if (size > 0 && size < 3) {
            fail(fmt::format("a facet has {}; give it 3", counted(size, "corner")));
        }
        if (size > 0) {
            check_corner_count(size, {reading_.file.string()});
            check_base_triangle_count(triangles_ += static_cast<double>(size - 2), reading_.file.string());
            sizes_.push_back(static_cast<Index>(size));
        }
        is_in_facet_ = false;
    }

    void end_solid() {
        end_facet();
        if (!sizes_.empty() && reading_.objects.draws(*solid_)) {
            auto [positions, origin] = localised(positions_);
            Primitive primitive{.geometry = {std::move(positions)}, .node = reading_.objects.name_of(*solid_)};
            std::vector<Index> corners(positions_.size());
            std::iota(corners.begin(), corners.end(), 0);
            triangulate_polygons(primitive.geometry.positions, corners, sizes_, primitive.geometry.indices);
            parts_.push_back({std::move(primitive), {translation_by(origin)}});
        }
        positions_.clear();
        sizes_.clear();
        facet_start_ = 0;
    }

    const MeshReading& reading_;
    std::string text_;
    std::string_view rest_;
    std::optional<ObjectTree::Id> solid_;
    bool is_in_facet_ = false;
    std::vector<Vec3> positions_;
    std::vector<Index> sizes_;
    std::size_t facet_start_ = 0;
    double triangles_ = 0;
    MeshParts parts_;
};

}  // namespace

bool is_stl_text(std::string_view bytes, const std::string& file) {
    constexpr std::size_t title_bytes = 80;
    constexpr std::size_t facet_bytes = 50;
    std::uint32_t count = 0;
    if (bytes.size() < title_bytes + sizeof count) {
        return true;
    }
    std::memcpy(&count, bytes.data() + title_bytes, sizeof count);
    const std::size_t binary_size = title_bytes + sizeof count + facet_bytes * count;
    if (bytes.size() == binary_size) {
        return false;
    }
    if (bytes[title_bytes + sizeof count - 1] == 0) {  // Text has no zero byte, and a count seldom needs all four.
        throw Error(
            {file},
            fmt::format("as binary STL, its {} triangles need {} bytes, but it has {}; the file is cut short or "
                        "damaged, so export it again",
                        count, binary_size, bytes.size()));
    }
    return true;
}

MeshParts read_stl_text(std::string bytes, const MeshReading& reading) {
    return StlReader(std::move(bytes), reading).read();
}

}  // namespace splinecast
