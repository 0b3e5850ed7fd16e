#include "support/workspace.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include "core/words.hpp"

namespace splinecast {

namespace fs = std::filesystem;

#ifdef SPLINECAST_SANITIZED
constexpr bool is_sanitized = true;
#else
constexpr bool is_sanitized = false;
#endif

Workspace::Workspace() : previous_(fs::current_path()) {
    std::string name = (fs::temp_directory_path() / "splinecast-test-XXXXXX").string();
    folder_ = ::mkdtemp(name.data());
    fs::create_directory(folder_ / "work");
    fs::current_path(folder_ / "work");
}

Workspace::~Workspace() {
    std::error_code ignored;
    fs::current_path(previous_, ignored);
    fs::remove_all(folder_, ignored);
}

fs::path Workspace::project() {
    return PROJECT;
}

void Workspace::write(const fs::path& file, const std::string& bytes) {
    fs::create_directories(fs::absolute(file).parent_path());
    std::ofstream(file, std::ios::binary) << bytes;
}

void Workspace::write(const fs::path& file, const PathDescription& path) {
    write(file, as_json(path));
}

std::string Workspace::read(const fs::path& file) {
    if (!fs::exists(file)) {
        throw std::runtime_error("there is no " + file.string());
    }
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

nlohmann::json Workspace::read_json(const fs::path& file) {
    return nlohmann::json::parse(read(file));
}

std::set<std::string> Workspace::listing() {
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(".")) {
        names.insert(entry.path().lexically_normal().string());
    }
    return names;
}

void Workspace::write_line(double length) {
    write("line.json", through({{0, 0, 0}, {0, 0, length}}));
}

Path Workspace::load(const std::string& file, const std::string& text, const ReadPathOptions& options) {
    write(file, text);
    Diagnostics diagnostics;
    return read_path(file, options, diagnostics);
}

Workspace::Ran Workspace::shell(const std::string& command) const {
    write(folder_ / "script", fmt::format("PATH='{}':$PATH\n{}\n", fs::path(PROGRAM).parent_path().string(), command));
    const int status =
        std::system(fmt::format("bash '{0}/script' </dev/null >'{0}/out' 2>'{0}/err'", folder_.string()).c_str());
    return {WEXITSTATUS(status), read(folder_ / "out"), read(folder_ / "err")};
}

Workspace::Ran Workspace::run(const std::string& arguments, int status) const {
    Ran ran = shell("splinecast " + arguments);
    // A sanitizer's exit code could pass for that of a bad input.
    if (ran.status != status || mentions(ran.err, {"Sanitizer"}) || mentions(ran.err, {"runtime error"})) {
        throw std::runtime_error(
            fmt::format("`{}` exits {}, where {} is expected: {}", arguments, ran.status, status, ran.err));
    }
    return ran;
}

Workspace::Ran Workspace::node(const std::string& script, const std::string& arguments) const {
    return shell(fmt::format("'{}' '{}/tests/support/{}' {}", NODE, PROJECT, script, arguments));
}

void Workspace::validate(const std::string& file) const {
    if (is_sanitized) {
        return;
    }
    const Ran ran = node("validate.js", "'" + file + "'");
    if (ran.status != 0) {
        throw std::runtime_error(fmt::format("the validator refuses {}: {}", file, ran.err));
    }
}

Soup Workspace::model(const std::string& arguments) const {
    run(arguments + " -o out.glb --report report.json");
    validate("out.glb");
    Soup soup("out.glb");
    if (soup.triangles.empty()) {
        throw std::runtime_error("there are no triangles in: " + arguments);
    }
    return soup;
}

std::vector<glm::dmat4> Workspace::instances(const std::string& arguments, const std::string& part) const {
    run(arguments + " -o out.json --report report.json");
    const nlohmann::json list = read_json("out.json");
    std::vector<glm::dmat4> matrices;
    for (const nlohmann::json& instance : list.at("instances")) {
        if (instance.at("part") == part) {
            matrices.push_back(glm::make_mat4(instance.at("matrix").get<std::vector<double>>().data()));
        }
    }
    if (matrices.empty()) {
        throw std::runtime_error("there is no " + part + " in: " + arguments);
    }
    return matrices;
}

std::vector<Vec3> Workspace::places(const std::string& arguments, const std::string& part, const Vec3& point) const {
    std::vector<Vec3> found;
    for (const glm::dmat4& matrix : instances(arguments, part)) {
        found.emplace_back(matrix * glm::dvec4(point, 1));
    }
    return found;
}

Workspace::Columns Workspace::table(const std::string& arguments) const {
    const std::string text = run(arguments + " -o - --format csv --report report.json").out;
    const std::vector<std::string_view> rows = split(trim(text), '\n');
    const std::vector<std::string_view> names = split(rows.front(), ',');
    Columns columns;
    for (const std::string_view row : std::span(rows).subspan(1)) {
        const std::vector<std::string_view> fields = split(row, ',');
        for (std::size_t i = 0; i < names.size(); ++i) {
            columns[std::string(names[i])].push_back(parse_number(fields.at(i)).value_or(NAN));
        }
    }
    return columns;
}

std::vector<std::string> Workspace::warnings() {
    const nlohmann::json report = read_json("report.json");
    std::vector<std::string> kinds;
    for (const nlohmann::json& warning : report.at("warnings")) {
        kinds.push_back(warning.at("kind"));
    }
    return kinds;
}

std::vector<double> gaps(const std::vector<Vec3>& points, bool ring) {
    std::vector<double> found;
    for (std::size_t i = 0; i + (ring ? 0 : 1) < points.size(); ++i) {
        found.push_back(glm::distance(points[i], points[(i + 1) % points.size()]));
    }
    return found;
}

}  // namespace splinecast
