#include "formats/obj/obj_tidy.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "core/words.hpp"
#include "formats/common/text_output.hpp"
#include "formats/images/images.hpp"
#include "formats/obj/obj_statements.hpp"
#include "platform/encoding.hpp"
#include "platform/input_file.hpp"

namespace splinecast {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t numbers_with_colour = 6;

/// The lists that a face's corner counts in, in its order.
constexpr auto list_keywords = std::to_array<std::string_view>({"v", "vt", "vn"});

/// Leaves out the options before a texture's name, and makes the name relative to the mesh.
std::string texture_name(const ObjStatements& statement, const fs::path& library_folder) {
    const std::vector<std::string_view>& words = statement.words();
    std::size_t first = 0;
    while (first + 2 < words.size() && words[first].starts_with('-')) {
        first += 2;  // Every option has one value, and some have more numbers.
        while (first + 1 < words.size() && parse_number(words[first])) {
            ++first;
        }
    }
    std::string_view name = statement.rest();
    name.remove_prefix(words.empty() ? 0 : static_cast<std::size_t>(words[first].data() - name.data()));
    if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) {
        name = name.substr(1, name.size() - 2);
    }
    return (library_folder / name).string();
}

class Tidier {
public:
    Tidier(const fs::path& file, Diagnostics& diagnostics)
        : file_(file),
          diagnostics_(diagnostics),
          statement_(decode_text(read_file(file, diagnostics), file.string()), file.string()) {}

    TidyObj tidy() && {
        while (statement_.next()) {
            const std::string_view keyword = statement_.keyword();
            if (const auto* list = std::ranges::find(list_keywords, keyword); list != list_keywords.end()) {
                add_list_entry(static_cast<std::size_t>(list - list_keywords.begin()));
            } else if (keyword == "f") {
                add_face();
            } else if (keyword == "usemtl") {
                faces_ += fmt::format("usemtl {}\n", statement_.rest().empty() ? "unnamed" : statement_.rest());
            } else if (keyword == "mtllib") {
                add_libraries();
            }
        }
        check_indices();
        return {fmt::format("mtllib {}\n{}{}", TidyObj::library_name, lists_, faces_),
                "# Assimp refuses an empty file.\n" + library_};
    }

private:
    struct Highest {
        std::size_t needed = 0;
        std::size_t line = 0;
    };

    void add_list_entry(std::size_t list) {
        const std::size_t given = statement_.words().size();
        const bool is_uv = statement_.keyword() == "vt";
        const bool coloured = statement_.keyword() == "v" && given >= numbers_with_colour;
        lists_ += statement_.keyword();
        for (std::size_t i = 0; i < (coloured ? numbers_with_colour : 3) - (is_uv ? 1 : 0); ++i) {
            // A normal that is not a number is common, and is made again from the faces.
            const bool unusable = statement_.keyword() == "vn" && i < given &&
                                  !(std::abs(parse_number(statement_.words()[i]).value_or(NAN)) < INFINITY);
            lists_ += ' ';
            append_number(lists_, unusable || (is_uv && i == 1 && given == 1) ? 0 : statement_.number(i));
        }
        lists_ += '\n';
        ++counts_.at(list);
    }

    void add_face() {
        if (statement_.words().size() < 3) {
            statement_.fail(fmt::format("a face has {} corners; give it at least 3", statement_.words().size()));
        }
        faces_ += 'f';
        for (const std::string_view corner : statement_.words()) {
            std::vector<std::string_view> parts = split(corner, '/');
            while (parts.size() > list_keywords.size() || (parts.size() > 1 && parts.back().empty())) {
                parts.pop_back();
            }
            for (std::size_t list = 0; list < parts.size(); ++list) {
                faces_ += list == 0 ? ' ' : '/';
                if (list == 0 || !parts[list].empty()) {
                    add_index(list, statement_.index(parts[list], counts_.at(list)) + 1);
                }
            }
        }
        faces_ += '\n';
    }

    void add_index(std::size_t list, std::size_t index) {
        if (index > highest_.at(list).needed) {
            highest_.at(list) = {index, statement_.line()};
        }
        faces_ += std::to_string(index);
    }

    void check_indices() const {
        if (highest_[0].needed == 0) {
            throw Error({file_.string()}, "the file holds no triangles; export a mesh with faces");
        }
        for (std::size_t list = 0; list < list_keywords.size(); ++list) {
            if (const auto [needed, line] = highest_.at(list); needed > counts_.at(list)) {
                throw Error({file_.string(), line},
                            fmt::format("a face names '{}' number {}, but there are only {}; export the mesh again",
                                        list_keywords.at(list), needed, counts_.at(list)));
            }
        }
    }

    /// The line names one file that may have spaces in its name, or several files.
    void add_libraries() {
        const std::string whole(statement_.rest());
        const auto exists = [&](std::string_view name) { return find_beside(file_, std::string(name)).has_value(); };
        if (exists(whole) || std::ranges::none_of(statement_.words(), exists)) {
            add_library(whole);
            return;
        }
        for (const std::string_view name : statement_.words()) {
            add_library(std::string(name));
        }
    }

    void add_library(const std::string& name) {
        if (name.empty() || !library_names_.insert(name).second) {
            return;
        }
        const std::optional<fs::path> file = find_beside(file_, name);
        if (!file) {
            diagnostics_.files_missed.push_back(file_.parent_path() / name);
            diagnostics_.warnings.push_back(
                {WarningKind::missing, fmt::format("{}: the material file '{}' was not found; put it beside the mesh",
                                                   file_.string(), name)});
            return;
        }
        const fs::path folder = file->parent_path() == file_.parent_path()
                                    ? fs::path()
                                    : file->parent_path().lexically_proximate(file_.parent_path());
        for (ObjStatements line(decode_text(read_file(*file, diagnostics_), file->string()), file->string());
             line.next();) {
            add_material_statement(line, folder);
        }
    }

    void add_material_statement(const ObjStatements& line, const fs::path& folder) {
        const std::string keyword = lowercase(line.keyword());
        if (keyword == "newmtl") {
            library_ += fmt::format("newmtl {}\n", line.rest().empty() ? "unnamed" : line.rest());
        } else if (library_.empty() || line.words().empty()) {
            return;
        } else if (keyword.starts_with("map_") || keyword == "bump" || keyword == "norm") {
            library_ += fmt::format("{} {}\n", line.keyword(), texture_name(line, folder));
        } else if (std::ranges::all_of(line.words(),
                                       [](std::string_view word) { return parse_number(word).has_value(); })) {
            library_ += line.keyword();
            for (std::size_t i = 0; i < 3; ++i) {  // One number stands for a grey.
                library_ += fmt::format(" {}", line.number(i < line.words().size() ? i : 0));
            }
            library_ += '\n';
        }
    }

    const fs::path& file_;
    Diagnostics& diagnostics_;
    ObjStatements statement_;
    std::string lists_;
    std::string faces_;
    std::string library_;
    std::set<std::string> library_names_;
    std::array<std::size_t, 3> counts_{};
    std::array<Highest, 3> highest_{};
};

}  // namespace

TidyObj tidy_obj(const fs::path& file, Diagnostics& diagnostics) {
    return Tidier(file, diagnostics).tidy();
}

}  // namespace splinecast
