// The links by which a DAE file's scene names its meshes and nodes.
#pragma once

#include <string>

#include "formats/common/xml_document.hpp"

namespace splinecast {

/// Removes the morph controllers, and links to their base meshes in their place. Assimp refuses Blender's morphs, and a
/// mesh keeps no blend shapes anyway. Gives whether there were any.
bool remove_morphs(pugi::xml_node root);

/// The warning for a link in the scene that Assimp cannot follow, and so skips in silence. Empty if there is none.
[[nodiscard]] std::string broken_link_doubt(const XmlDocument& document, const std::string& file);

}  // namespace splinecast
