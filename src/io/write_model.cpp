#include <algorithm>

#include <fmt/core.h>

#include "core/names.hpp"
#include "core/words.hpp"
#include "generate/layer_plan.hpp"
#include "io/input_file.hpp"
#include "io/model_writers.hpp"
#include "render/picture.hpp"

namespace splinecast {

std::optional<OutputFormat> output_format_of(const std::filesystem::path& file) {
    const auto* found = std::ranges::find(names::output_formats, extension_of(file));
    return found == names::output_formats.end()
               ? std::nullopt
               : std::optional(static_cast<OutputFormat>(found - names::output_formats.begin()));
}

void check_output(const std::vector<Layer>& layers, const Output& output) {
    const Location place{output_name(output.file)};
    if (output.holds_triangles() &&
        std::ranges::all_of(layers, [](const Layer& layer) { return layer.triangles() == 0; })) {
        throw Error(
            place,
            "the model has no triangles; give a mesh that fits on the path, or write transforms as .json or .csv");
    }
    if (!output.holds_triangles() &&
        std::ranges::all_of(layers, [](const Layer& layer) { return layer.plan().rigid.empty(); })) {
        throw Error(place, ".json and .csv list rigid pieces, and a bent mesh has none; write .glb, .gltf or .obj");
    }
    const auto is_raked = [](const Layer& layer) {
        return std::ranges::any_of(layer.plan().rigid, &InstanceSet::sheared);
    };
    if (output.format == OutputFormat::csv && std::ranges::any_of(layers, is_raked)) {
        throw Error(
            place, "CSV cannot hold the shear of a rake; write .json, whose matrices can, or use --slope tilt or step");
    }
    if (output.format == OutputFormat::png) {
        try {
            check_picture(layers, output.picture);
        } catch (const Error& error) {
            throw Error(place, error.what());
        }
    }
    if (output.format == OutputFormat::gltf && output.file == standard_stream) {
        throw Error(place, "gltf needs files beside it; use --format glb");
    }
}

void write_layers(const std::vector<Layer>& layers, const Output& output, OutputSet& files) {
    if (!output.holds_triangles()) {
        write_transforms(layers, output, files);
    } else if (output.format == OutputFormat::obj) {
        write_obj(layers, output, files);
    } else if (output.format == OutputFormat::png) {
        write_png(layers, output, files);
    } else {
        write_gltf(layers, output, files);
    }
}

void write_model(const std::vector<Layer>& layers, const std::filesystem::path& file, const Diagnostics& diagnostics,
                 const PictureOptions& picture) {
    const std::optional<OutputFormat> format = output_format_of(file);
    if (!format) {
        throw Error({file.string()}, fmt::format("its name does not end in an output format's extension; use {}",
                                                 alternatives(names::output_formats)));
    }
    check_output(layers, {file, *format, picture});
    OutputSet files(diagnostics.files_read);
    write_layers(layers, {file, *format, picture}, files);
    files.commit();
}

}  // namespace splinecast
