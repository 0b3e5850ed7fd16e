#include <algorithm>

#include <fmt/core.h>

#include "core/words.hpp"
#include "io/encoding.hpp"
#include "io/input_file.hpp"
#include "io/input_formats.hpp"
#include "io/json_document.hpp"
#include "io/path_json.hpp"
#include "io/path_table.hpp"
#include "splinecast/io.hpp"

namespace splinecast {
namespace {

PathDescription read_description(const std::filesystem::path& file, const ReadPathOptions& options,
                                 Diagnostics& diagnostics) {
    const std::string name = input_name(file);
    const std::string format = options.format.empty() ? extension_of(file) : options.format;
    if (std::ranges::find(path_formats, format) == path_formats.end()) {
        throw Error({name}, fmt::format("its name does not end in a path format's extension; give --path-format {}",
                                        alternatives(path_formats)));
    }
    const std::string text = decode_text(read_file(file, diagnostics), name);
    if (format == "json") {
        return read_json_path(JsonPlace(parse_json(text, name), name), options.up);
    }
    return read_table_path(text, name, options, diagnostics);
}

}  // namespace

Path read_path(const std::filesystem::path& file, const ReadPathOptions& options, Diagnostics& diagnostics) {
    return Path(read_description(file, options, diagnostics), options.path);
}

}  // namespace splinecast
