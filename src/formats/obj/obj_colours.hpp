// Vertex colours in an OBJ file. They are no part of the format, but two ways to write them are common.
#pragma once

#include <optional>
#include <vector>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "formats/obj/obj_statements.hpp"

namespace splinecast {

class ObjColours {
public:
    /// Takes the colours in ZBrush's `#MRGB` comments, which list those of the vertices in order.
    explicit ObjColours(std::string_view text);

    /// Takes the colour that follows the position in a `v` statement, if one does.
    void read(const ObjStatements& statement, std::size_t vertex);

    /// The linear colour of a vertex, if it has one. Ask only once all are read, since they share one scale.
    [[nodiscard]] std::optional<glm::vec4> of(std::size_t vertex) const;

private:
    std::vector<std::optional<glm::vec3>> colours_;
    float greatest_ = 0;
};

}  // namespace splinecast
