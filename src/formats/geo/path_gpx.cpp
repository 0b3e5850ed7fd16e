#include "formats/geo/path_gpx.hpp"

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/words.hpp"
#include "formats/common/xml_document.hpp"
#include "path/points/laps.hpp"
#include "path/points/point_checks.hpp"

namespace splinecast {
namespace {

class GpxReader {
public:
    GpxReader(std::string_view text, const PathReading& reading)
        : document_(text, reading.name, "gpx"), reading_(reading) {}

    std::vector<ListedPath> read() && {
        for (const pugi::xml_node item : document_.root()) {
            const std::string name(trim(child_named(item, "name").text().get()));
            if (local_name(item) == "rte") {
                add_path(item, "rtept", name);
            }
            for (const pugi::xml_node segment : item) {
                if (local_name(item) == "trk" && local_name(segment) == "trkseg") {
                    add_path(segment, "trkpt", name);
                }
            }
        }
        return std::move(paths_);
    }

private:
    [[nodiscard]] double number(pugi::xml_node point, const char* what, std::string_view text) const {
        const std::optional<double> value = parse_number(trim(text));
        if (!value || !std::isfinite(*value)) {
            document_.fail(
                point,
                fmt::format("the point's {} is {}, which is not a number; correct it, using a point for decimals", what,
                            quote(text)));
        }
        return *value;
    }

    void add_path(pugi::xml_node parent, std::string_view point_name, const std::string& name) {
        PathDescription path{.name = name, .file = reading_.name};
        for (const pugi::xml_node point : parent) {
            stop_if_cancelled();
            if (local_name(point) != point_name) {
                continue;
            }
            check_point_count(++points_, reading_.name);
            const Vec2 place{number(point, "lon", point.attribute("lon").value()),
                             number(point, "lat", point.attribute("lat").value())};
            if (const std::string fault = geo_fault(place); !fault.empty()) {
                document_.fail(point, fault);
            }
            const std::string_view elevation = trim(child_named(point, "ele").text().get());
            path.points.push_back(
                {{place, elevation.empty() || elevation == "NaN" ? NAN : number(point, "ele", elevation)}});
        }
        reading_.projection.project(path, point_name == "trkpt" ? GeoSource::recorded : GeoSource::drawn,
                                    reading_.inputs.diagnostics());
        if (reading_.options.path.closed.value_or(false)) {
            drop_overrun(path, reading_.inputs.diagnostics());
        }
        paths_.push_back({std::move(path)});
    }

    XmlDocument document_;
    const PathReading& reading_;
    std::vector<ListedPath> paths_;
    double points_ = 0;
};

}  // namespace

std::vector<ListedPath> read_gpx_paths(std::string_view text, const PathReading& reading) {
    return GpxReader(text, reading).read();
}

}  // namespace splinecast
