#include "formats/geo/path_kml.hpp"

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/words.hpp"
#include "formats/common/xml_document.hpp"
#include "formats/properties/shared_properties.hpp"
#include "path/points/laps.hpp"
#include "path/points/point_checks.hpp"

namespace splinecast {
namespace {

/// Takes one tuple from the front of a list of coordinates. Blanks part the tuples, but people put them round the
/// commas too.
std::vector<std::string_view> take_tuple(std::string_view& rest) {
    std::vector<std::string_view> words;
    bool has_more = true;
    while (has_more && !rest.empty()) {
        words.push_back(rest.substr(0, rest.find_first_of(", \t\n")));
        rest = trim(rest.substr(words.back().size()));
        const bool has_comma = rest.starts_with(',');
        rest = trim(rest.substr(has_comma ? 1 : 0));
        has_more = has_comma;
    }
    return words;
}

/// A placemark's ExtendedData: each `Data`, and each `SimpleData` of a schema.
Properties extended_data(pugi::xml_node placemark) {
    Properties properties;
    const auto add = [&](pugi::xml_node named, pugi::xml_node value) {
        if (const std::string key = named.attribute("name").value(); !key.empty()) {
            properties.emplace(key, whole_text(value));
        }
    };
    for (const pugi::xml_node data : child_named(placemark, "ExtendedData")) {
        if (local_name(data) == "Data") {
            add(data, child_named(data, "value"));
        }
        for (const pugi::xml_node field : data) {
            if (local_name(field) == "SimpleData") {
                add(field, field);
            }
        }
    }
    return properties;
}

class KmlReader {
public:
    KmlReader(std::string_view text, const PathReading& reading)
        : document_(text, reading.name, "kml"), reading_(reading), properties_(reading) {}

    std::vector<ListedPath> read() && {
        visit(document_.root());
        if (is_above_ground_) {
            reading_.note("its heights are measured from the ground, and are taken as they are");
        }
        return std::move(paths_);
    }

private:
    void visit(pugi::xml_node element) {
        stop_if_cancelled();
        const std::string_view kind = local_name(element);
        const std::size_t outer_names = names_.size();
        if (kind == "Folder" || kind == "Placemark") {
            names_.push_back(shortened_name(element.attribute("id").value()));
            names_.push_back(shortened_name(whole_text(child_named(element, "name"))));
        }
        if (kind == "Placemark") {
            properties_.begin_feature(extended_data(element));
        }
        if (kind == "LineString" || kind == "LinearRing") {
            add_path(element, listed_points(child_named(element, "coordinates")), GeoSource::drawn);
        } else if (kind == "Track") {
            add_path(element, track_points(element), GeoSource::recorded);
        } else if (kind == "Point") {
            // A point may be the file's first, and so the origin.
            for (const PathPoint& point : listed_points(child_named(element, "coordinates"))) {
                reading_.projection.note(point.position);
            }
        } else {
            std::ranges::for_each(element.children(), [&](pugi::xml_node child) { visit(child); });
        }
        if (kind == "Placemark") {
            properties_.begin_feature({});
        }
        names_.resize(outer_names);
    }

    PathPoint point_of(pugi::xml_node element, const std::vector<std::string_view>& words) {
        stop_if_cancelled();
        check_point_count(++points_, reading_.name);
        if (words.size() > 3) {
            document_.fail(
                element,
                fmt::format("a place has {} numbers; give it 2 or 3, and part places by spaces and not by commas",
                            words.size()));
        }
        Vec3 place(NAN);
        for (std::size_t i = 0; i < std::clamp<std::size_t>(words.size(), 2, 3); ++i) {
            const std::string_view word = i < words.size() ? words[i] : "";
            place[static_cast<int>(i)] = parse_number(word).value_or(NAN);
            if (!std::isfinite(place[static_cast<int>(i)])) {
                document_.fail(element,
                               fmt::format("expected a longitude, a latitude and perhaps an altitude, but found {}{}; "
                                           "correct it, using a point for decimals",
                                           quote(word.empty() ? words.front() : word), word.empty() ? " alone" : ""));
            }
        }
        if (const std::string fault = geo_fault(place); !fault.empty()) {
            document_.fail(element, fault);
        }
        return {place};
    }

    std::vector<PathPoint> listed_points(pugi::xml_node coordinates) {
        const std::string text = whole_text(coordinates);
        std::vector<PathPoint> points;
        for (std::string_view rest = text; !rest.empty();) {
            points.push_back(point_of(coordinates, take_tuple(rest)));
        }
        return points;
    }

    /// A track's `coord` has blanks between its numbers, and is empty where a fix was lost.
    std::vector<PathPoint> track_points(pugi::xml_node track) {
        std::vector<PathPoint> points;
        for (const pugi::xml_node child : track) {
            std::string text = local_name(child) == "coord" ? whole_text(child) : "";
            std::ranges::replace_if(
                text, [](char letter) { return letter == '\t' || letter == '\n' || letter == ','; }, ' ');
            std::vector<std::string_view> words = split(text, ' ');
            std::erase(words, "");
            if (!words.empty()) {
                points.push_back(point_of(child, words));
            }
        }
        return points;
    }

    void add_path(pugi::xml_node element, std::vector<PathPoint> points, GeoSource source) {
        PathDescription path{.points = std::move(points),
                             .closed = local_name(element) == "LinearRing",
                             .interpolation = Interpolation::linear,
                             .name = names_.empty() ? "" : names_.back(),
                             .file = reading_.name};
        is_above_ground_ = is_above_ground_ || whole_text(child_named(element, "altitudeMode")).starts_with("relative");
        reading_.projection.project(path, source, reading_.inputs.diagnostics());
        if (source == GeoSource::recorded && reading_.options.path.closed.value_or(false)) {
            drop_overrun(path, reading_.inputs.diagnostics());
        }
        if (path.points.size() > 1) {
            path.properties = properties_.next_copy();
            std::erase(paths_.emplace_back(ListedPath{std::move(path), names_}).aliases, "");
        }
    }

    XmlDocument document_;
    const PathReading& reading_;
    SharedProperties properties_;
    std::vector<std::string> names_;  // The ids and names of the folders and the placemark, innermost last.
    std::vector<ListedPath> paths_;
    double points_ = 0;
    bool is_above_ground_ = false;
};

}  // namespace

std::vector<ListedPath> read_kml_paths(std::string_view text, const PathReading& reading) {
    return KmlReader(text, reading).read();
}

}  // namespace splinecast
