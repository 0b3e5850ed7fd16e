// A fixture that gives a test an empty working folder, and runs the program there.
#pragma once

#include <filesystem>
#include <map>
#include <set>

#include <glm/mat4x4.hpp>
#include <nlohmann/json_fwd.hpp>

#include "splinecast/io.hpp"
#include "support/expect.hpp"
#include "support/shapes.hpp"
#include "support/soup.hpp"

namespace splinecast {

class Workspace : public testing::Test {
protected:
    struct Ran {
        int status = 0;
        std::string out;
        std::string err;
    };

    Workspace();
    ~Workspace() override;

    static std::filesystem::path project();
    static void write(const std::filesystem::path& file, const std::string& bytes);
    static void write(const std::filesystem::path& file, const PathDescription& path);
    static std::string read(const std::filesystem::path& file);
    static nlohmann::json read_json(const std::filesystem::path& file);
    static std::set<std::string> listing();

    /// Writes `line.json`, from the origin along +Z.
    static void write_line(double length);

    /// Writes the file, and reads it with the library.
    static Path load(const std::string& file, const std::string& text, const ReadPathOptions& options = {});

    /// Runs a shell command, in which `splinecast` is the program under test.
    [[nodiscard]] Ran shell(const std::string& command) const;

    /// Runs the program, and throws unless it exits as expected.
    Ran run(const std::string& arguments, int status = 0) const;  // NOLINT(modernize-use-nodiscard)

    /// Runs one of the scripts in `support`.
    [[nodiscard]] Ran node(const std::string& script, const std::string& arguments) const;

    /// Throws unless the Khronos validator passes the file. A sanitized build leaves that to the plain one, which is
    /// faster.
    void validate(const std::string& file) const;

    /// Writes `out.glb` and `report.json`, validates the model, and reads it back. Throws if it is empty.
    Soup model(const std::string& arguments) const;  // NOLINT(modernize-use-nodiscard)

    /// The matrices of one part. Throws if there are none.
    [[nodiscard]] std::vector<glm::dmat4> instances(const std::string& arguments, const std::string& part) const;

    /// Where the matrices of one part put a point of its mesh.
    [[nodiscard]] std::vector<Vec3> places(const std::string& arguments, const std::string& part,
                                           const Vec3& point = Vec3(0)) const;

    using Columns = std::map<std::string, std::vector<double>>;

    /// Runs a job that writes a table of numbers. An empty field is NaN.
    [[nodiscard]] Columns table(const std::string& arguments) const;

    /// The kinds of the warnings in `report.json`.
    static std::vector<std::string> warnings();

private:
    std::filesystem::path previous_;
    std::filesystem::path folder_;
};

/// The distance from each point to the next.
std::vector<double> gaps(const std::vector<Vec3>& points, bool ring = false);

}  // namespace splinecast
