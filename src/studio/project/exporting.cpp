#include "studio/project/exporting.hpp"

#include "formats/elevation/heightmap_writer.hpp"
#include "formats/input_formats.hpp"
#include "formats/obj/path_obj.hpp"
#include "formats/write_model.hpp"
#include "platform/output/file_sink.hpp"
#include "scene/building/build.hpp"
#include "studio/project/documents.hpp"

namespace splinecast::studio {
namespace {

/// Whether the file may be someone's scene or path. In the formats that hold those too, only what has the look of an
/// earlier export is not.
bool may_be_source(const fs::path& file) {
    const std::string extension = extension_of(file);
    if (std::ranges::count(path_formats, extension) == 0) {
        return false;
    }
    const std::string bytes = read_file(file);
    if (extension == "obj") {
        return has_only_lines(bytes, file.string());
    }
    constexpr auto openings = std::to_array<std::string_view>(
        {R"({"version":1,"instances":)", "layer,part,mesh,", "time,x,y,z,qx,qy,qz,qw\n"});
    return std::ranges::none_of(openings, [&](std::string_view opening) { return bytes.starts_with(opening); });
}

/// A FileSink that keeps a model's main and side files within the project.
class ProjectSink final : public Sink {
public:
    ProjectSink(const Project& project, std::vector<fs::path> inputs, bool may_replace)
        : project_(&project), inputs_(std::move(inputs)), may_replace_(may_replace) {}

    OutputStream& open(const fs::path& file, Access access, Role role) override {
        return files_.open(checked(file), access, role);
    }
    void add_side_file(const fs::path& file, std::string_view bytes) override {
        // Exports in two formats share their images.
        if (const fs::path target = project_->export_target_of(file); !is_file(target) || read_file(target) != bytes) {
            files_.add_side_file(checked(file), bytes);
        }
    }
    void commit() override { files_.commit(); }
    void discard() noexcept override { files_.discard(); }

    [[nodiscard]] const std::set<std::string>& names() const { return names_; }

private:
    fs::path checked(const fs::path& file) {
        fs::path target = project_->export_target_of(file);
        const auto is_target = [&](const fs::path& input) { return project_->place_of(input) == target; };
        if (std::ranges::any_of(inputs_, is_target) || (is_file(target) && may_be_source(target))) {
            throw Forbidden({file.string()}, "this may be a scene, a path or one of their files; choose another name");
        }
        if (!may_replace_ && is_file(target)) {
            throw Conflict({file.string()}, "it exists already; replace it, or choose another name");
        }
        names_.insert(project_->usual_name(file));
        return target;
    }

    const Project* project_;
    std::vector<fs::path> inputs_;
    bool may_replace_;
    FileSink files_{{}};
    std::set<std::string> names_;
};

}  // namespace

std::vector<std::string> export_model(const Drafts& drafts, const Output& output, bool may_replace, Assets& assets,
                                      Context& context) {
    const Model model = build(drafts.scene(), assets, context,
                              output.holds_triangles() ? CutOptions::default_max_triangles : UINT64_MAX);
    std::vector<fs::path> inputs = context.diagnostics.files_read;
    inputs.insert(inputs.end(), drafts.names().begin(), drafts.names().end());
    ProjectSink sink(drafts.project(), std::move(inputs), may_replace);
    write(model, output, sink, context);
    for (const HeightmapOutput& heightmap : model.heightmaps) {
        write_heightmap(heightmap, sink, context.diagnostics);
    }
    sink.commit();
    return {sink.names().begin(), sink.names().end()};
}

}  // namespace splinecast::studio
