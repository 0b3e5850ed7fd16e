#include "studio/project/documents.hpp"

#include <fmt/core.h>

#include "core/digest.hpp"
#include "formats/common/json_document.hpp"
#include "formats/geo/path_geojson.hpp"
#include "platform/encoding.hpp"
#include "platform/output/file_sink.hpp"
#include "studio/project/files_used.hpp"

namespace splinecast::studio {
namespace {

std::optional<std::string> bytes_on_disk(const Project& project, const std::string& name) {
    if (extension_of(project.source_of(name)) != "json") {
        throw Forbidden({name}, "the studio edits only JSON; save the path as a path file");
    }
    const Drafts files(project);
    return files.has_file(name) ? std::optional(files.read(name)) : std::nullopt;
}

std::string version_of_bytes(const std::optional<std::string>& bytes) {
    return bytes ? fmt::format("{:x}", Digest().add(*bytes).value()) : "";
}

/// Whether the text is some other program's JSON. Text that is not JSON at all is a damaged file of our own.
bool is_foreign(const std::string& text, const std::string& name) {
    const Json json = Json::parse(text, nullptr, false, true);
    const bool has_our_keys = json.contains("layers") || json.contains("points") || json.contains("pieces");
    return json.is_object() && !json.empty() && (is_geojson(JsonPlace(json, name)) || !has_our_keys);
}

/// The text with the line ends and the byte-order mark of the file that it replaces, so that a diff shows only edits.
std::string in_style_of(const std::string& old, const std::string& text) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    const bool has_returns = old.find("\r\n") != std::string::npos;
    std::string bytes(old.starts_with(byte_order_mark) ? byte_order_mark : "");
    for (const char letter : text) {
        bytes.append(letter == '\n' && has_returns ? 1 : 0, '\r').push_back(letter);
    }
    return bytes;
}

void add_samples(const Drafts& drafts, std::set<fs::path> written, Assets& assets, Sink& sink) {
    const Project& project = drafts.project();
    const std::string scene = drafts.read(drafts.scene_name());
    if (!Json::accept(scene, true)) {
        return;  // A scene that is broken on disk must not stop its path from being saved.
    }
    for (const fs::path& file : files_used(drafts.scene_name(), scene, drafts, assets)) {
        if (const auto sample = project.sample_behind(file); sample && written.insert(project.target_of(file)).second) {
            sink.add_side_file(project.target_of(file), read_file(*sample));
        }
    }
}

}  // namespace

Document read_document(const Project& project, const std::string& name) {
    const std::optional<std::string> bytes = bytes_on_disk(project, name);
    return {decode_text(bytes.value_or(""), name), version_of_bytes(bytes)};
}

std::string version_of(const Project& project, const std::string& name) {
    return version_of_bytes(bytes_on_disk(project, name));
}

std::vector<std::string> save_documents(const Drafts& drafts, const std::vector<Replacement>& replacements,
                                        Assets& assets) {
    const Project& project = drafts.project();
    FileSink sink({});
    std::set<fs::path> written;
    std::vector<std::string> versions;
    for (const auto& [name, version] : replacements) {
        const fs::path target = project.target_of(name);
        const std::optional<std::string> old = bytes_on_disk(project, name);
        if (version_of_bytes(old) != version) {
            throw Conflict({name}, "it has changed on disk since it was read; choose which to keep, and save again");
        }
        if (old && is_foreign(decode_text(*old, name), name)) {
            throw Forbidden({name}, "this is neither a scene nor a path file, so it is not replaced; move it away");
        }
        const std::string bytes = in_style_of(old.value_or(""), drafts.read(name));
        sink.open(target).append(bytes);
        versions.push_back(version_of_bytes(bytes));
        written.insert(target);
    }
    add_samples(drafts, std::move(written), assets, sink);
    sink.commit();
    return versions;
}

}  // namespace splinecast::studio
