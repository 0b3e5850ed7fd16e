// An XML file, parsed by pugixml, with errors that give the line.
#pragma once

#include <string>
#include <string_view>

#include <pugixml.hpp>

namespace splinecast {

/// The text must outlive the document.
class XmlDocument {
public:
    /// Throws unless the text is well formed, nests within the limit, and has a root of this name.
    XmlDocument(std::string_view text, std::string file, std::string_view root_name);

    [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
    [[nodiscard]] std::size_t line_of(pugi::xml_node node) const;
    [[noreturn]] void fail(pugi::xml_node node, const std::string& problem) const;

private:
    std::string_view text_;
    std::string file_;
    pugi::xml_document document_;
};

/// The node's name, without any namespace prefix.
[[nodiscard]] std::string_view local_name(pugi::xml_node node);

/// An element's text, trimmed, which comments and CDATA may have split into parts.
[[nodiscard]] std::string whole_text(pugi::xml_node element);

/// The first child with this local name, or an empty node.
[[nodiscard]] pugi::xml_node child_named(pugi::xml_node parent, std::string_view name);

}  // namespace splinecast
