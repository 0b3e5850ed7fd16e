#include "formats/obj/obj_faces.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "mesh/processing/prepare.hpp"

namespace splinecast {

Vec3 obj_position(const ObjStatements& statement) {
    const auto coordinate = [&](std::size_t word) {
        const double rounded = statement.float_number(word);
        return std::abs(rounded) < far_from_zero ? rounded : statement.number(word);
    };
    return {coordinate(0), coordinate(1), coordinate(2)};
}

Index ObjIndices::read(const ObjStatements& face, std::string_view text, std::size_t count) {
    const std::size_t index = face.index(text, count);
    if (index >= needed_) {
        needed_ = index + 1;
        line_ = face.line();
    }
    return static_cast<Index>(index);
}

void ObjIndices::check(std::size_t count, std::string_view keyword, const std::string& file) const {
    if (needed_ > count) {
        throw Error({file, line_},
                    fmt::format("a face names '{}' number {}, but there are only {}; export the mesh again", keyword,
                                needed_, count));
    }
}

void count_face(const ObjStatements& face, double& triangles) {
    const std::size_t size = face.words().size();
    if (size < 3) {
        face.fail(fmt::format("a face has {} corners; give it at least 3", size));
    }
    if (size > limits::face_corners) {
        check_corner_count(size, {face.file(), face.line()});
    }
    check_base_triangle_count(triangles += static_cast<double>(size - 2), face.file());
}

bool ObjObjects::read(const ObjStatements& statement) {
    if (statement.keyword() == "o") {
        group_ = object_ = tree_->add(std::string(statement.rest()));
    } else if (statement.keyword() == "g") {
        // By the format, each word names a group that the faces are in. Many files mean one name with spaces.
        const std::vector<std::string_view>& words = statement.words();
        group_ = object_;
        for (std::size_t i = words.size(); words.size() > 1 && i-- > 0;) {
            group_ = tree_->add(std::string(words[i]), group_);
        }
        group_ = tree_->add(std::string(statement.rest()), group_);
    } else {
        return false;
    }
    return true;
}

}  // namespace splinecast
