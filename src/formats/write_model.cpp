#include "formats/write_model.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/names.hpp"
#include "core/words.hpp"
#include "formats/gltf/write/gltf_writer.hpp"
#include "formats/images/png_writer.hpp"
#include "formats/lists/motion_writer.hpp"
#include "formats/lists/transforms_writer.hpp"
#include "formats/obj/write/mtl_writer.hpp"
#include "formats/obj/write/obj_writer.hpp"
#include "platform/output/file_sink.hpp"
#include "platform/output/output_name.hpp"
#include "render/picture.hpp"

namespace splinecast {
namespace {

bool lists_pieces(const Layer& layer) {
    return layer.plan().is_rigid;
}

bool moves(const Layer& layer) {
    return layer.plan().motion.has_value();
}

void check_list(const Model& model, OutputFormat format) {
    const auto motions = std::ranges::count_if(model.layers, moves);
    if (std::ranges::none_of(model.layers, lists_pieces) && (motions != 1 || format != OutputFormat::csv)) {
        throw Error(motions > 0
                        ? "only .csv lists frames, and those of just one animation; write .glb or .gltf"
                        : ".json and .csv list rigid pieces, and a bent mesh has none; write .glb, .gltf or .obj");
    }
    const auto is_raked = [](const Layer& layer) {
        return std::ranges::any_of(layer.plan().laid, &InstanceSet::sheared);
    };
    if (format == OutputFormat::csv && std::ranges::any_of(model.layers, is_raked)) {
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

void check_model(const Model& model, const Output& output) {
    const bool is_gltf = output.format == OutputFormat::glb || output.format == OutputFormat::gltf;
    const bool has_motion = std::ranges::any_of(model.layers, moves);
    const bool may_be_empty =
        std::ranges::any_of(model.layers, [](const Layer& layer) { return layer.plan().is_left_empty; });
    if (model.triangle_count() == 0 && !(is_gltf && has_motion) && !may_be_empty) {
        throw Error(has_motion ? "a camera has no triangles; write .glb, .gltf or .csv"
                               : "the model has no triangles; give a mesh that fits on the path, or write transforms "
                                 "as .json or .csv");
    }
    if (model.triangle_count() == 0 && output.format == OutputFormat::png) {
        throw Error("the rules leave nothing to draw; loosen them, or draw a scene that has other layers");
    }
    for (const Layer& layer : model.layers) {
        if (is_gltf && moves(layer)) {
            check_times(*layer.plan().motion);
        }
    }
    if (output.format == OutputFormat::png) {
        check_picture(model, output.picture);
    }
    if (output.format == OutputFormat::gltf && !can_have_side_files(output.file)) {
        throw Error("gltf needs files beside it; use --format glb");
    }
}

void write_list(const Model& model, const Output& output, Sink& sink) {
    if (std::ranges::any_of(model.layers, lists_pieces)) {
        write_transforms(model, output, sink);
    } else {
        write_motion(*std::ranges::find_if(model.layers, moves)->plan().motion, output, sink);
    }
}

void write_in_format(const Model& model, const Output& output, const Diagnostics& diagnostics, Sink& sink) {
    switch (output.format) {
        case OutputFormat::glb:
        case OutputFormat::gltf:
            write_gltf(model, output, sink);
            break;
        case OutputFormat::obj:
            write_obj(model, output, sink);
            break;
        case OutputFormat::png:
            write_png(model, output, diagnostics.warnings, sink);
            break;
        case OutputFormat::json:
        case OutputFormat::csv:
            write_list(model, output, sink);
            break;
    }
}

void write_output(const Model& model, const Output& output, const Diagnostics& diagnostics, Sink& sink) {
    check_output(model, output);
    timed_stage("writing " + output_name(output.file), [&] { write_in_format(model, output, diagnostics, sink); });
}

void note_obj_losses(const Model& model, const Output& output, Diagnostics& diagnostics) {
    if (output.format != OutputFormat::obj) {
        return;
    }
    const MaterialTable table(model);
    const bool has_no_mtl = !table.materials().empty() && !can_have_side_files(output.file);
    if (const std::string lost = has_no_mtl ? "materials, which need a file beside it" : what_mtl_loses(table);
        !lost.empty()) {
        diagnostics.guesses.push_back(
            fmt::format("{}: OBJ leaves out {}; glTF keeps all", output_name(output.file), lost));
    }
}

}  // namespace

void check_output(const Model& model, const Output& output) {
    try {
        output.holds_triangles() ? check_model(model, output) : check_list(model, output.format);
    } catch (const Error& error) {
        throw Error({output_name(output.file)}, error.what());
    }
}

void write(const Model& model, const Output& output, Sink& sink, Context& context) {
    try {
        run_job(context, [&] { write_output(model, output, context.diagnostics, sink); });
        note_obj_losses(model, output, context.diagnostics);
    } catch (...) {
        sink.discard();
        throw;
    }
}

void write_model(const std::vector<Layer>& layers, const std::filesystem::path& file, const Diagnostics& diagnostics,
                 const PictureOptions& picture) {
    const std::optional<OutputFormat> format = output_format_of(file);
    if (!format) {
        throw Error({file.string()}, fmt::format("its name does not end in an output format's extension; use {}",
                                                 alternatives(names::output_formats)));
    }
    FileSink sink(diagnostics.files_read);
    write_output({layers}, {file, *format, picture}, diagnostics, sink);
    sink.commit();
}

}  // namespace splinecast
