// What the two readers of an OBJ file's faces share: positions, indices and objects.
#pragma once

#include <map>

#include "formats/mesh_file/mesh_file.hpp"
#include "formats/obj/obj_statements.hpp"

namespace splinecast {

/// The position in a `v` statement. Each number is a float's value, unless it is so far from zero that more is needed.
[[nodiscard]] Vec3 obj_position(const ObjStatements& statement);

/// The indices that faces give into one list. A face may come before what it names, so they are checked at the end.
class ObjIndices {
public:
    /// Reads an index, to count from 0. `count` is the size of the list so far.
    [[nodiscard]] Index read(const ObjStatements& face, std::string_view text, std::size_t count);

    /// Throws if an index was past the whole list. `keyword` is that of its statements.
    void check(std::size_t count, std::string_view keyword, const std::string& file) const;

private:
    std::size_t needed_ = 0;
    std::size_t line_ = 0;
};

/// Throws unless an `f` statement has enough corners and not too many, and adds its triangles to a total.
void count_face(const ObjStatements& face, double& triangles);

/// Follows `o` and `g` statements. A group is a child of the object that it is in.
class ObjObjects {
public:
    explicit ObjObjects(ObjectTree& tree) : tree_(&tree) {}

    /// Takes the statement if it is an `o` or a `g`, and gives whether it was.
    bool read(const ObjStatements& statement);

    /// Records a face in the current group, and gives whether it is to be read.
    [[nodiscard]] bool draws() { return tree_->draws(group_); }

    /// The name of the current object, or of the group in a file that has no objects.
    [[nodiscard]] const std::string& name() const {
        return tree_->name_of(object_ == ObjectTree::root ? group_ : object_);
    }

private:
    ObjectTree* tree_;
    ObjectTree::Id object_ = ObjectTree::root;
    ObjectTree::Id group_ = ObjectTree::root;
};

}  // namespace splinecast
