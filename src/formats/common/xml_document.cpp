#include "formats/common/xml_document.hpp"

#include <utility>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/words.hpp"
#include "platform/encoding.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

struct DeepNodeFinder final : pugi::xml_tree_walker {
    pugi::xml_node found;

    bool for_each(pugi::xml_node& node) override {
        if (node.type() == pugi::node_element && std::cmp_greater_equal(depth(), limits::nesting)) {
            found = node;
        }
        return found.empty();
    }
};

}  // namespace

XmlDocument::XmlDocument(std::string_view text, std::string file, std::string_view root_name)
    : text_(text), file_(std::move(file)) {
    const pugi::xml_parse_result result =
        document_.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (result.status != pugi::status_ok) {
        throw Error({file_, line_at(text, static_cast<std::size_t>(result.offset))},
                    fmt::format("this is not valid XML ({}); the file may be cut short, so export it again",
                                lowercase(result.description())));
    }
    if (DeepNodeFinder finder; !document_.traverse(finder)) {
        fail(finder.found, fmt::format("elements nest past the limit of {} deep; flatten the file", limits::nesting));
    }
    if (local_name(root()) != root_name) {
        fail(root(),
             fmt::format("expected <{}>, but found {}; check the file's format", root_name, quote(root().name())));
    }
}

void XmlDocument::fail(pugi::xml_node node, const std::string& problem) const {
    throw Error({file_, line_at(text_, static_cast<std::size_t>(std::max<std::ptrdiff_t>(0, node.offset_debug())))},
                problem);
}

std::string_view local_name(pugi::xml_node node) {
    const std::string_view name = node.name();
    return name.substr(name.find(':') + 1);
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node child) { return local_name(child) == name; });
}

}  // namespace splinecast
