#include "formats/common/output.hpp"

#include <algorithm>

#include "core/names.hpp"
#include "platform/input_file.hpp"

namespace splinecast {

std::optional<OutputFormat> output_format_of(const std::filesystem::path& file) {
    const auto* found = std::ranges::find(names::output_formats, extension_of(file));
    return found == names::output_formats.end()
               ? std::nullopt
               : std::optional(static_cast<OutputFormat>(found - names::output_formats.begin()));
}

}  // namespace splinecast
