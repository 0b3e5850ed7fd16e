#include "platform/output/sink.hpp"

#include "platform/input_file.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {

void Sink::refuse_second_output(const std::filesystem::path& file) {
    throw Error({output_name(file)}, "two outputs would be written here; give one of them another name");
}

std::string output_name(const std::filesystem::path& file) {
    return file == standard_stream ? "standard output" : file.string();
}

}  // namespace splinecast
