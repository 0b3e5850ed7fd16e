#include <algorithm>

#include <fmt/core.h>

#include "core/names.hpp"
#include "core/words.hpp"
#include "formats/common/output.hpp"
#include "model/layer_plan.hpp"
#include "platform/file_sink.hpp"
#include "platform/input_file.hpp"
#include "render/picture.hpp"

namespace splinecast {
namespace {

bool lists_pieces(const Layer& layer) {
    return !layer.plan().motion && !layer.plan().rigid.empty();
}

bool moves(const Layer& layer) {
    return layer.plan().motion.has_value();
}

void check_list(const std::vector<Layer>& layers, OutputFormat format) {
    const auto motions = std::ranges::count_if(layers, moves);
    if (std::ranges::none_of(layers, lists_pieces) && (motions != 1 || format != OutputFormat::csv)) {
        throw Error(motions > 0
                        ? "only .csv lists frames, and those of just one animation; write .glb or .gltf"
                        : ".json and .csv list rigid pieces, and a bent mesh has none; write .glb, .gltf or .obj");
    }
    const auto is_raked = [](const Layer& layer) {
        return std::ranges::any_of(layer.plan().rigid, &InstanceSet::sheared);
    };
    if (format == OutputFormat::csv && std::ranges::any_of(layers, is_raked)) {
        throw Error(
            "CSV cannot hold the shear of a rake; write .json, whose matrices can, or use --slope tilt or step");
    }
}

void check_times(const Motion& motion) {
    const auto same = std::ranges::adjacent_find(
        motion.moments, {}, [](const Motion::Moment& moment) { return static_cast<float>(moment.time); });
    if (same != motion.moments.end()) {
        throw Error(
            fmt::format("glTF's times are too coarse to tell frames apart at {} s; start the times at 0, use a lower "
                        "--fps, or write .csv",
                        same->time));
    }
}

void check_model(const std::vector<Layer>& layers, const Output& output) {
    const bool is_gltf = output.format == OutputFormat::glb || output.format == OutputFormat::gltf;
    const bool has_motion = std::ranges::any_of(layers, moves);
    if (std::ranges::all_of(layers, [](const Layer& layer) { return layer.triangles() == 0; }) &&
        !(is_gltf && has_motion)) {
        throw Error(has_motion ? "a camera has no triangles; write .glb, .gltf or .csv"
                               : "the model has no triangles; give a mesh that fits on the path, or write transforms "
                                 "as .json or .csv");
    }
    for (const Layer& layer : layers) {
        if (is_gltf && moves(layer)) {
            check_times(*layer.plan().motion);
        }
    }
    if (output.format == OutputFormat::png) {
        check_picture(layers, output.picture);
    }
    if (output.format == OutputFormat::gltf && output.file == standard_stream) {
        throw Error("gltf needs files beside it; use --format glb");
    }
}

}  // namespace

std::optional<OutputFormat> output_format_of(const std::filesystem::path& file) {
    const auto* found = std::ranges::find(names::output_formats, extension_of(file));
    return found == names::output_formats.end()
               ? std::nullopt
               : std::optional(static_cast<OutputFormat>(found - names::output_formats.begin()));
}

void check_output(const std::vector<Layer>& layers, const Output& output) {
    try {
        output.holds_triangles() ? check_model(layers, output) : check_list(layers, output.format);
    } catch (const Error& error) {
        throw Error({output_name(output.file)}, error.what());
    }
}

void write_layers(const std::vector<Layer>& layers, const Output& output, Sink& sink) {
    if (!output.holds_triangles() && std::ranges::none_of(layers, lists_pieces)) {
        write_motion(*std::ranges::find_if(layers, moves)->plan().motion, output, sink);
    } else if (!output.holds_triangles()) {
        write_transforms(layers, output, sink);
    } else if (output.format == OutputFormat::obj) {
        write_obj(layers, output, sink);
    } else if (output.format == OutputFormat::png) {
        write_png(layers, output, sink);
    } else {
        write_gltf(layers, output, sink);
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
    FileSink sink(diagnostics.files_read);
    write_layers(layers, {file, *format, picture}, sink);
    sink.commit();
}

}  // namespace splinecast
