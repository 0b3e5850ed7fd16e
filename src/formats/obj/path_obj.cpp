#include "formats/obj/path_obj.hpp"

#include <map>
#include <numeric>
#include <set>
#include <span>

#include <fmt/core.h>

#include "formats/obj/obj_statements.hpp"
#include "path/points/point_checks.hpp"

namespace splinecast {
namespace {

using Edge = std::array<std::size_t, 2>;

/// One object's edges, as chains of vertex indices. A chain ends where the edges end or branch.
class Chainer {
public:
    Chainer(std::vector<Edge> edges, const std::vector<Vec3>& positions) : edges_(std::move(edges)) {
        join_loose_ends(positions);
        std::set<std::pair<std::size_t, std::size_t>> seen;
        std::erase_if(edges_, [&](const Edge& edge) {
            return edge[0] == edge[1] || !seen.insert(std::minmax(edge[0], edge[1])).second;
        });
        index_edges();
    }

    /// Each chain has the direction of its first edge in the file. A closed chain repeats its first vertex.
    std::vector<std::vector<std::size_t>> chains() {
        std::vector<std::vector<std::size_t>> found;
        used_.assign(edges_.size(), false);
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            if (!used_[i]) {
                used_[i] = true;
                const std::vector<std::size_t> ahead = follow(edges_[i][1]);
                const std::vector<std::size_t> behind = follow(edges_[i][0]);
                found.emplace_back(behind.rbegin(), behind.rend());
                found.back().insert(found.back().end(), ahead.begin(), ahead.end());
            }
        }
        return found;
    }

private:
    using Touch = std::pair<std::size_t, std::size_t>;  // A vertex, and an edge that has it.

    void index_edges() {
        touches_.clear();
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            touches_.insert(touches_.end(), {{edges_[i][0], i}, {edges_[i][1], i}});
        }
        std::ranges::sort(touches_);
    }

    [[nodiscard]] std::span<const Touch> touches_of(std::size_t vertex) const {
        const auto found = std::ranges::equal_range(touches_, vertex, {}, &Touch::first);
        return {found.begin(), found.end()};
    }

    /// Merges loose ends that have the same position, since some exporters give each segment its own two vertices.
    void join_loose_ends(const std::vector<Vec3>& positions) {
        index_edges();
        std::map<std::array<double, 3>, std::size_t> ends;
        for (Edge& edge : edges_) {
            for (std::size_t& vertex : edge) {
                if (const Vec3& at = positions[vertex]; touches_of(vertex).size() == 1) {
                    vertex = ends.try_emplace({at.x, at.y, at.z}, vertex).first->second;
                }
            }
        }
    }

    std::vector<std::size_t> follow(std::size_t vertex) {
        std::vector<std::size_t> chain{vertex};
        for (auto touches = touches_of(vertex); touches.size() == 2; touches = touches_of(chain.back())) {
            const std::size_t edge = used_[touches[0].second] ? touches[1].second : touches[0].second;
            if (used_[edge]) {
                break;
            }
            used_[edge] = true;
            chain.push_back(edges_[edge][edges_[edge][0] == chain.back() ? 1 : 0]);
        }
        return chain;
    }

    std::vector<Edge> edges_;
    std::vector<Touch> touches_;
    std::vector<bool> used_;
};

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
        for (const std::vector<std::size_t>& chain : Chainer(std::move(object.edges), reader.positions).chains()) {
            PathDescription path{.interpolation = Interpolation::linear, .name = object.name, .file = reading.name};
            for (const std::size_t vertex : chain) {
                path.points.push_back({reader.positions[vertex]});
            }
            paths.push_back({std::move(path)});
        }
    }
    return paths;
}

}  // namespace splinecast
