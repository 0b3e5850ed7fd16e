// Each adds one main file, and its side files, to a set of outputs. The layers must outlive the set.
#pragma once

#include "platform/sink.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

struct Motion;

/// In the order of `names::output_formats`.
enum class OutputFormat { glb, gltf, obj, png, json, csv };

struct Output {
    std::filesystem::path file;
    OutputFormat format = OutputFormat::glb;
    PictureOptions picture;

    /// False for lists of transforms or frames.
    [[nodiscard]] bool holds_triangles() const { return format != OutputFormat::json && format != OutputFormat::csv; }
};

/// By the file's extension. Nothing if that is not known.
[[nodiscard]] std::optional<OutputFormat> output_format_of(const std::filesystem::path& file);

/// Throws if the format cannot hold the layers.
void check_output(const std::vector<Layer>& layers, const Output& output);

/// In whichever format the output has.
void write_layers(const std::vector<Layer>& layers, const Output& output, Sink& sink);

void write_gltf(const std::vector<Layer>& layers, const Output& output, Sink& sink);
void write_obj(const std::vector<Layer>& layers, const Output& output, Sink& sink);
void write_png(const std::vector<Layer>& layers, const Output& output, Sink& sink);
void write_motion(const Motion& motion, const Output& output, Sink& sink);
void write_transforms(const std::vector<Layer>& layers, const Output& output, Sink& sink);

}  // namespace splinecast
