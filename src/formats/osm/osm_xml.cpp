#include "formats/osm/osm_xml.hpp"

#include <fmt/core.h>

#include "core/job.hpp"
#include "formats/common/xml_document.hpp"
#include "formats/osm/osm_extract.hpp"

namespace splinecast {
namespace {

std::string_view osm_attribute(pugi::xml_node element, const char* name) {
    return trim(element.attribute(name).value());
}

/// JOSM keeps what is deleted until it is uploaded, and a history keeps it for good.
bool is_deleted_element(pugi::xml_node element) {
    return osm_attribute(element, "action") == "delete" || osm_attribute(element, "visible") == "false";
}

std::int64_t version_of_element(pugi::xml_node element) {
    return std::max<std::int64_t>(0, parse_osm_id(osm_attribute(element, "version")).value_or(0));
}

class OsmXmlReader {
public:
    OsmXmlReader(std::string_view text, const PathReading& reading)
        : document_(text, reading.name, "osm"), extract_(reading) {}

    std::vector<ListedPath> read() && {
        for (const pugi::xml_node element : document_.root()) {
            stop_if_cancelled();
            if (const std::string_view kind = local_name(element); kind == "node") {
                read_node(element);
            } else if (kind == "way") {
                read_way(element);
            } else if (kind == "remark") {
                extract_.add_remark(whole_text(element));
            }
        }
        return std::move(extract_).paths();
    }

private:
    [[nodiscard]] OsmId id_in(pugi::xml_node element, const char* name) const {
        const std::string_view text = osm_attribute(element, name);
        const std::optional<OsmId> id = parse_osm_id(text);
        if (!id) {
            document_.fail(element,
                           fmt::format("expected a whole number of 64 bits as the {} of <{}>, but found {}; correct it",
                                       name, local_name(element), text.empty() ? "none" : quote(text)));
        }
        return *id;
    }

    [[nodiscard]] double degrees_in(pugi::xml_node element, const char* name) const {
        const std::string_view text = osm_attribute(element, name);
        const std::optional<double> angle = parse_number(text);
        if (!angle) {
            document_.fail(element, fmt::format("expected degrees as the {} of <{}>, but found {}; correct it, using a "
                                                "point for decimals",
                                                name, local_name(element), text.empty() ? "none" : quote(text)));
        }
        return *angle;
    }

    [[nodiscard]] std::optional<Vec2> place_in(pugi::xml_node element) const {
        if (osm_attribute(element, "lon").empty() && osm_attribute(element, "lat").empty()) {
            return std::nullopt;
        }
        const Vec2 place{degrees_in(element, "lon"), degrees_in(element, "lat")};
        if (const std::string fault = geo_fault(place); !fault.empty()) {
            document_.fail(element, fault);
        }
        return place;
    }

    void read_node(pugi::xml_node element) {
        const bool is_deleted = is_deleted_element(element);
        if (const std::optional<Vec2> place = is_deleted ? std::nullopt : place_in(element); place || is_deleted) {
            extract_.add_node(id_in(element, "id"), {version_of_element(element), place});
        }
    }

    void read_way(pugi::xml_node element) {
        OsmWay way{id_in(element, "id"), version_of_element(element), is_deleted_element(element)};
        for (const pugi::xml_node child : element) {
            if (const std::string_view kind = local_name(child); kind == "nd") {
                const bool has_id = !child.attribute("ref").empty();
                way.nodes.push_back({has_id ? std::optional(id_in(child, "ref")) : std::nullopt, place_in(child)});
            } else if (kind == "tag" && !osm_attribute(child, "k").empty()) {
                way.tags.emplace(child.attribute("k").value(), child.attribute("v").value());
            }
        }
        extract_.add_way(std::move(way));
    }

    XmlDocument document_;
    OsmExtract extract_;
};

}  // namespace

std::vector<ListedPath> read_osm_paths(std::string_view text, const PathReading& reading) {
    return OsmXmlReader(text, reading).read();
}

void refuse_other_osm_forms(std::string_view bytes, const std::string& file) {
    constexpr std::size_t head_bytes = 256;
    const std::string_view head = bytes.substr(0, head_bytes);
    if (head.starts_with("\x1F\x8B") || head.starts_with("BZh")) {
        throw Error({file}, "this is compressed; unpack it first, with gunzip or bunzip2");
    }
    if (head.find("\tOSMHeader") != std::string_view::npos) {
        throw Error({file}, "this is PBF, which is not read; convert it with osmium cat -F pbf FILE -o map.osm");
    }
    if (head.find("<osmChange") != std::string_view::npos) {
        throw Error({file},
                    "this is an osmChange, which holds edits and not a map; apply it to an extract with osmium "
                    "apply-changes, and give the .osm that results");
    }
}

}  // namespace splinecast
