#include "formats/assimp/dae_links.hpp"

#include <map>
#include <set>
#include <vector>

#include <fmt/core.h>

#include "core/words.hpp"

namespace splinecast {
namespace {

using LinkTargets = std::map<std::string, pugi::xml_node>;

/// Elements by the link that names them. The XPath selects their naming attributes.
LinkTargets link_targets(pugi::xml_node root, const char* xpath) {
    LinkTargets targets;
    for (const pugi::xpath_node& name : root.select_nodes(xpath)) {
        targets.try_emplace(std::string("#") + name.attribute().value(), name.parent());
    }
    return targets;
}

/// Follows links from the scene as Assimp does: it finds a node at the top of the library by its id, and one in the
/// scene by its name too. Gives the attribute of a link that leads nowhere, if there is one.
pugi::xpath_node broken_link(pugi::xml_node root) {
    const LinkTargets meshes =
        link_targets(root, "library_geometries/geometry/@id | library_controllers/controller/@id");
    const LinkTargets nodes = link_targets(root,
                                           "library_nodes/node/@id | library_visual_scenes//@id | "
                                           "library_visual_scenes//node/@name");
    const pugi::xpath_query links(
        "instance_visual_scene/@url | instance_node/@url | instance_geometry/@url | instance_controller/@url | "
        "skin/@source");
    std::set<pugi::xml_node> seen;
    for (std::vector<pugi::xml_node> waiting{root.child("scene")}; !waiting.empty();) {
        const pugi::xml_node element = waiting.back();
        waiting.pop_back();
        if (!seen.insert(element).second) {
            continue;
        }
        waiting.insert(waiting.end(), element.children("node").begin(), element.children("node").end());
        for (const pugi::xpath_node& link : element.select_nodes(links)) {
            const std::string_view kind = link.parent().name();
            const LinkTargets& targets = kind == "instance_node" || kind == "instance_visual_scene" ? nodes : meshes;
            const auto target = targets.find(link.attribute().value());
            if (target == targets.end()) {
                return link;
            }
            waiting.push_back(target->second);
        }
    }
    return {};
}

}  // namespace

bool remove_morphs(pugi::xml_node root) {
    const LinkTargets morphs = link_targets(root, "library_controllers/controller[morph]/@id");
    for (const pugi::xpath_node& link : root.select_nodes("//instance_controller/@url | //skin/@source")) {
        if (const auto morph = morphs.find(link.attribute().value()); morph != morphs.end()) {
            link.attribute().set_value(morph->second.child("morph").attribute("source").value());
        }
    }
    for (const auto& [link, controller] : morphs) {
        controller.parent().remove_child(controller);
    }
    return !morphs.empty();
}

std::string broken_link_doubt(const XmlDocument& document, const std::string& file) {
    const pugi::xpath_node link = broken_link(document.root());
    if (link.attribute().empty()) {
        return {};
    }
    return fmt::format(
        "{}, line {}: the link to {} cannot be followed, so that part is left out; export the model again as one "
        "file, without instances",
        file, document.line_of(link.parent()), quote(link.attribute().value()));
}

}  // namespace splinecast
