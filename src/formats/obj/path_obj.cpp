#include "formats/obj/path_obj.hpp"

#include <map>
#include <set>

#include <fmt/core.h>

#include "formats/drawing/edge_chains.hpp"
#include "formats/obj/obj_statements.hpp"
#include "path/points/point_checks.hpp"

namespace splinecast {
namespace {

/// Merges loose ends that have the same position, since some exporters give each segment its own two vertices.
void join_loose_ends(std::vector<Edge>& edges, const std::vector<Vec3>& positions) {
    std::vector<std::size_t> uses;
    std::ranges::for_each(edges, [&](const Edge& edge) { uses.insert(uses.end(), edge.begin(), edge.end()); });
    std::ranges::sort(uses);
    std::map<std::array<double, 3>, std::size_t> ends;
    for (Edge& edge : edges) {
        for (std::size_t& vertex : edge) {
            if (const Vec3& at = positions[vertex]; std::ranges::equal_range(uses, vertex).size() == 1) {
                vertex = ends.try_emplace({at.x, at.y, at.z}, vertex).first->second;
            }
        }
    }
}

void drop_repeated_edges(std::vector<Edge>& edges) {
    std::set<std::pair<std::size_t, std::size_t>> seen;
    std::erase_if(edges, [&](const Edge& edge) {
        return edge[0] == edge[1] || !seen.insert(std::minmax(edge[0], edge[1])).second;
    });
}

struct LineObject {
    std::string name;
    std::vector<Edge> edges;
};

class LineReader {
public:
    LineReader(std::string bytes, const PathReading& reading)
        : statement_(ObjStatements::from_bytes(std::move(bytes), reading.name)), reading_(reading) {
        while (statement_.next()) {
            const std::string_view keyword = statement_.keyword();
            if (keyword == "v") {
                const Vec3 v{statement_.number(0), statement_.number(1), statement_.number(2)};
                positions.push_back(reading.options.up == UpAxis::z ? from_plan(v.x, v.y, v.z) : v);
            } else if (keyword == "l") {
                add_line();
            } else if (keyword == "o" || (keyword == "g" && !has_objects_)) {
                has_objects_ = keyword == "o";
                objects.push_back({std::string(statement_.rest())});
            } else if (keyword == "curv") {
                statement_.fail("free-form curves are not read; convert the curve to a mesh of edges before exporting");
            }
        }
        if (needed_ > positions.size()) {
            throw Error({reading.name, needed_line_},
                        fmt::format("a line names vertex {}, but there are only {}; export it again", needed_,
                                    positions.size()));
        }
    }

    std::vector<Vec3> positions;
    std::vector<LineObject> objects{1};

private:
    void add_line() {
        if (statement_.words().size() < 2) {
            statement_.fail("a line has fewer than two vertices; give it at least 2");
        }
        std::optional<std::size_t> previous;
        for (const std::string_view word : statement_.words()) {
            const std::size_t vertex = statement_.index(word.substr(0, word.find('/')), positions.size());
            if (vertex >= needed_) {
                needed_ = vertex + 1;
                needed_line_ = statement_.line();
            }
            if (previous) {
                check_point_count(++edge_count_, reading_.name);
                objects.back().edges.push_back({*previous, vertex});
            }
            previous = vertex;
        }
    }

    ObjStatements statement_;
    const PathReading& reading_;
    bool has_objects_ = false;
    std::size_t needed_ = 0;
    std::size_t needed_line_ = 0;
    double edge_count_ = 0;
};

}  // namespace

bool has_only_lines(std::string bytes, const std::string& file) {
    bool has_lines = false;
    for (ObjStatements statement = ObjStatements::from_bytes(std::move(bytes), file); statement.next();) {
        if (statement.keyword() == "f") {
            return false;
        }
        has_lines = has_lines || statement.keyword() == "l";
    }
    return has_lines;
}

std::vector<ListedPath> read_obj_paths(std::string bytes, const PathReading& reading) {
    LineReader reader(std::move(bytes), reading);
    std::vector<ListedPath> paths;
    for (LineObject& object : reader.objects) {
        join_loose_ends(object.edges, reader.positions);
        drop_repeated_edges(object.edges);
        for (const EdgeChain& chain : chain_edges(object.edges)) {
            PathDescription path{.points = {{reader.positions[chain.front().start_in(object.edges)]}},
                                 .interpolation = Interpolation::linear,
                                 .name = object.name,
                                 .file = reading.name};
            for (const ChainLink& link : chain) {
                path.points.push_back({reader.positions[link.end_in(object.edges)]});
            }
            paths.push_back({std::move(path)});
        }
    }
    return paths;
}

}  // namespace splinecast
