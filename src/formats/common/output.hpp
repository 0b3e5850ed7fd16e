// What the writers share. Each adds one main file, and its side files, to a sink, which the model must outlive.
#pragma once

#include "platform/output/sink.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

/// In the order of `names::output_formats`.
enum class OutputFormat { glb, gltf, obj, png, json, csv };

struct Output {
    std::filesystem::path file;
    OutputFormat format = OutputFormat::glb;
    PictureOptions picture;

    /// False for lists of transforms or frames.
    [[nodiscard]] bool holds_triangles() const { return format != OutputFormat::json && format != OutputFormat::csv; }
};

/// The format that the file's extension names, or nothing if the extension is not known.
[[nodiscard]] std::optional<OutputFormat> output_format_of(const std::filesystem::path& file);

}  // namespace splinecast
