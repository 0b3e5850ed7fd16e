#include "formats/common/xml_document.hpp"

#include <map>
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

/// Expands the entities that a DOCTYPE declares, as Illustrator's do, in attributes and text. pugixml leaves them
/// alone. One that names another file is never read.
class EntityExpander final : public pugi::xml_tree_walker {
public:
    /// Entities can multiply text without bound, so they may add only `budget` bytes in all.
    EntityExpander(std::string_view doctype, std::size_t budget) : budget_(budget) {
        constexpr std::string_view mark = "<!ENTITY";
        for (std::size_t start = doctype.find(mark); start != std::string_view::npos; start = doctype.find(mark)) {
            doctype = trim(doctype.substr(start + mark.size()));
            const std::string_view name = doctype.substr(0, doctype.find_first_of(" \t\n"));
            doctype = trim(doctype.substr(name.size()));
            if (doctype.starts_with('"') || doctype.starts_with('\'')) {
                const std::string_view value = doctype.substr(1, doctype.find(doctype.front(), 1) - 1);
                entities_.try_emplace(std::string(name), expanded(value));
                doctype.remove_prefix(value.size());
            }
        }
    }

    [[nodiscard]] bool is_past_budget() const { return spent_ > budget_; }

    bool for_each(pugi::xml_node& node) override {
        for (pugi::xml_attribute attribute : node.attributes()) {
            expand_in(attribute);
        }
        if (node.type() == pugi::node_pcdata) {
            expand_in(node);
        }
        return !entities_.empty();
    }

private:
    template <typename Holder>
    void expand_in(Holder& holder) {
        if (const std::string_view text = holder.value(); text.find('&') != std::string_view::npos) {
            holder.set_value(expanded(text).c_str());
        }
    }

    std::string expanded(std::string_view text) {
        const std::vector<std::string_view> parts = split(text, '&');
        std::string result(parts.front());
        for (const std::string_view part : std::span(parts).subspan(1)) {
            const std::size_t end = part.find(';');
            const auto entity = end == std::string_view::npos ? entities_.end() : entities_.find(part.substr(0, end));
            if (entity == entities_.end()) {
                result.append("&").append(part);
            } else if (spent_ += entity->second.size(); !is_past_budget()) {
                result.append(entity->second).append(part.substr(end + 1));
            }
        }
        return result;
    }

    std::map<std::string, std::string, std::less<>> entities_;
    std::size_t budget_;
    std::size_t spent_ = 0;
};

}  // namespace

XmlDocument::XmlDocument(std::string_view text, std::string file, std::string_view root_name)
    : text_(text), file_(std::move(file)) {
    const pugi::xml_parse_result result =
        document_.load_buffer(text.data(), text.size(), pugi::parse_default | pugi::parse_doctype, pugi::encoding_utf8);
    if (result.status != pugi::status_ok) {
        throw Error({file_, line_at(text, static_cast<std::size_t>(result.offset))},
                    fmt::format("this is not valid XML ({}); the file may be cut short, so export it again",
                                lowercase(result.description())));
    }
    if (DeepNodeFinder finder; !document_.traverse(finder)) {
        fail(finder.found, fmt::format("elements nest past the limit of {} deep; flatten the file", limits::nesting));
    }
    constexpr std::size_t least_budget = std::size_t{1} << 20U;
    constexpr std::size_t budget_per_byte = 10;
    const pugi::xml_node doctype =
        document_.find_child([](pugi::xml_node node) { return node.type() == pugi::node_doctype; });
    EntityExpander expander(doctype.value(), least_budget + budget_per_byte * text.size());
    if (document_.traverse(expander); expander.is_past_budget()) {
        throw Error({file_}, "its entities multiply its text past the limit of ten times; export it without entities");
    }
    if (local_name(root()) != root_name) {
        fail(root(),
             fmt::format("expected <{}>, but found {}; check the file's format", root_name, quote(root().name())));
    }
}

std::size_t XmlDocument::line_of(pugi::xml_node node) const {
    return line_at(text_, static_cast<std::size_t>(std::max<std::ptrdiff_t>(0, node.offset_debug())));
}

void XmlDocument::fail(pugi::xml_node node, const std::string& problem) const {
    throw Error({file_, line_of(node)}, problem);
}

std::string_view local_name(pugi::xml_node node) {
    const std::string_view name = node.name();
    return name.substr(name.find(':') + 1);
}

std::string whole_text(pugi::xml_node element) {
    std::string text;
    for (const pugi::xml_node part : element) {
        text += part.value();
    }
    return std::string(trim(text));
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node child) { return local_name(child) == name; });
}

}  // namespace splinecast
