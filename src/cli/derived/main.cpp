// Writes the schemas, the man page and the bash completion. The build runs it. Usage: write_derived FOLDER
#include <iostream>

#include "cli/derived/derived.hpp"
#include "platform/output/file_sink.hpp"

int main(int count, char** words) {
    try {
        const std::filesystem::path folder = count > 1 ? words[1] : ".";
        splinecast::FileSink files({});
        files.open(folder / "schemas/path.schema.json").append(splinecast::path_schema_text());
        files.open(folder / "schemas/scene.schema.json").append(splinecast::scene_schema_text());
        files.open(folder / "man/splinecast.1").append(splinecast::manual_page());
        files.open(folder / "completions/splinecast").append(splinecast::bash_completion());
        files.commit();
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
