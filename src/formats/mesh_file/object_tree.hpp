// The nodes or objects of a mesh file, and which of them `--object` and the file's own hiding leave in use.
#pragma once

#include <string>
#include <vector>

#include "splinecast/diagnostics.hpp"

namespace splinecast {

class ObjectTree {
public:
    using Id = std::size_t;

    /// Stands for the file as a whole.
    static constexpr Id root = 0;

    /// In the patterns, `*` stands for any text. With none, all that is not hidden is used.
    explicit ObjectTree(std::vector<std::string> patterns = {});

    /// Adds an object, whose name may be empty. It is used if a pattern names it, or else if its parent is used and it
    /// is not hidden.
    Id add(std::string name, Id parent = root, bool is_hidden = false);

    /// Records that the object holds triangles, and gives whether they are to be read.
    [[nodiscard]] bool draws(Id object);

    [[nodiscard]] const std::string& name_of(Id object) const { return objects_[object].name; }

    /// The distinct names of the objects that hold triangles, or whose descendants do, in the file's order.
    [[nodiscard]] std::vector<std::string> names() const;

    /// The names of the objects whose triangles are read, and of their ancestors.
    [[nodiscard]] std::vector<std::string> drawn_names() const;

    /// The names of just the objects whose own triangles are read.
    [[nodiscard]] std::vector<std::string> shape_names() const;

    /// Whether there are patterns, and triangles, but no names for the patterns to match.
    [[nodiscard]] bool has_nothing_to_choose() const {
        return !patterns_.empty() && objects_[root].holds_triangles && names().empty();
    }

    /// Throws if the file has triangles and none is used. Otherwise notes hidden objects, and patterns that name none.
    void check(const std::string& file, Diagnostics& diagnostics) const;

private:
    struct Object {
        std::string name;
        Id parent = root;
        bool is_used = false;
        bool is_hidden = false;        // It would be used, but that it or an ancestor is hidden.
        bool holds_triangles = false;  // Its own, or a descendant's.
        bool is_drawn = false;         // Some of those are read.
        bool is_shape = false;         // Its own are read.
    };

    [[nodiscard]] std::vector<std::string> names_where(bool (*holds)(const Object&)) const;

    std::vector<std::string> patterns_;
    std::vector<Object> objects_;
};

}  // namespace splinecast
