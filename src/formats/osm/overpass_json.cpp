#include "formats/osm/overpass_json.hpp"

#include <array>
#include <set>

#include "core/job.hpp"
#include "formats/osm/osm_extract.hpp"
#include "formats/properties/json_properties.hpp"

namespace splinecast {
namespace {

/// An id may be in quotes, as tools write it that cannot hold 64 bits in a number.
OsmId overpass_id(const JsonPlace& place) {
    const Json& value = place.value();
    if (value.is_number_integer() && (!value.is_number_unsigned() || value.get<OsmId>() >= 0)) {
        return value.get<OsmId>();
    }
    const std::optional<OsmId> id = parse_osm_id(property_text(value).value_or(""));
    if (!id) {
        place.fail_expecting("an id, which is a whole number of 64 bits");
    }
    return *id;
}

std::int64_t overpass_version(const JsonPlace& element) {
    const Json& version = member_or_null(element.value(), "version");
    return version.is_number_integer() ? std::max<std::int64_t>(0, version.get<std::int64_t>()) : 0;
}

bool is_deleted_in_json(const JsonPlace& element) {
    const Json& visible = member_or_null(element.value(), "visible");
    return visible.is_boolean() && !visible.get<bool>();
}

std::optional<Vec2> overpass_place(const JsonPlace& object) {
    if (object.value().is_null() || (object.is_object() && !object.find("lon") && !object.find("lat"))) {
        return std::nullopt;
    }
    const Vec2 place{object.member("lon").number(), object.member("lat").number()};
    if (const std::string fault = geo_fault(place); !fault.empty()) {
        object.fail(fault);
    }
    return place;
}

/// `geometry` has a place or a null for each of `nodes`, and either list may be left out.
std::vector<OsmWayNode> overpass_way_nodes(const JsonPlace& way) {
    const std::optional<JsonPlace> ids = way.find("nodes");
    const std::optional<JsonPlace> places = way.find("geometry");
    const std::size_t place_count = places ? places->size() : 0;
    const std::size_t id_count = ids && (place_count == 0 || ids->size() == place_count) ? ids->size() : 0;
    std::vector<OsmWayNode> nodes(std::max(id_count, place_count));
    for (std::size_t i = 0; i < id_count; ++i) {
        nodes[i].id = overpass_id(ids->item(i));
    }
    for (std::size_t i = 0; i < place_count; ++i) {
        nodes[i].place = overpass_place(places->item(i));
    }
    return nodes;
}

void read_overpass_element(const JsonPlace& element, const std::string& type, OsmExtract& extract) {
    const bool is_deleted = is_deleted_in_json(element);
    if (type == "way") {
        extract.add_way({overpass_id(element.member("id")), overpass_version(element), is_deleted,
                         overpass_way_nodes(element), properties_in(member_or_null(element.value(), "tags"))});
    } else if (type == "node") {
        if (const std::optional<Vec2> place = is_deleted ? std::nullopt : overpass_place(element);
            place || is_deleted) {
            extract.add_node(overpass_id(element.member("id")), {overpass_version(element), place});
        }
    }
}

}  // namespace

bool is_overpass(const JsonPlace& root) {
    return root.find("elements") && (root.find("osm3s") || root.find("generator") || !root.find("points"));
}

std::vector<ListedPath> read_overpass_paths(const JsonPlace& root, const PathReading& reading) {
    OsmExtract extract(reading);
    const JsonPlace elements = root.member("elements");
    constexpr auto usual_types = std::to_array<std::string_view>({"node", "way", "relation", "area", "count"});
    std::set<std::string> other_types;
    for (std::size_t i = 0; i < elements.size(); ++i) {
        stop_if_cancelled();
        const JsonPlace element = elements.item(i);
        const std::string type = lowercase(trim(element.member("type").text()));
        read_overpass_element(element, type, extract);
        if (std::ranges::count(usual_types, type) == 0) {
            other_types.insert(type);
        }
    }
    if (!other_types.empty()) {
        reading.note("only nodes and ways are read, and not elements of type " +
                     listed_names({other_types.begin(), other_types.end()}));
    }
    if (const std::optional<JsonPlace> remark = root.find("remark"); remark && remark->is_text()) {
        extract.add_remark(remark->text());
    }
    return std::move(extract).paths();
}

}  // namespace splinecast
