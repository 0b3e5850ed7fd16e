#include "studio/server/api.hpp"

#include <future>

#include <fmt/core.h>

#include "core/digest.hpp"
#include "core/names.hpp"
#include "formats/json/path_writer.hpp"
#include "options/option_table.hpp"
#include "platform/program/signals.hpp"
#include "studio/editing/operations.hpp"
#include "studio/project/documents.hpp"
#include "studio/project/exporting.hpp"
#include "studio/replies/catalogue.hpp"
#include "studio/replies/outline.hpp"
#include "studio/replies/rule_stretches.hpp"

namespace splinecast::studio {
namespace {

/// The items of a member that is a list, or none if it is left out.
std::vector<JsonPlace> items_of(const JsonPlace& request, const char* key) {
    const std::optional<JsonPlace> list = request.find(key);
    std::vector<JsonPlace> items;
    for (std::size_t i = 0; list && i < list->size(); ++i) {
        items.push_back(list->item(i));
    }
    return items;
}

std::optional<std::size_t> layer_of(const JsonPlace& request) {
    const std::optional<JsonPlace> layer = request.find("layer");
    return layer ? std::optional(index_at(*layer)) : std::nullopt;
}

EditTarget target_of(const JsonPlace& request) {
    const std::optional<JsonPlace> item = request.find("item");
    return {item ? index_at(*item) : 0, request.find("sketch")};
}

/// What the page needs to keep an edit: the path's new JSON, and a free name in case it must become a file.
Json edit_entry(const Draft& draft, const LayerPath& path, const Drafts& drafts, const Diagnostics& diagnostics) {
    const bool is_foreign = path.own_text.empty();
    const std::string stem = path.file.empty() ? fs::path(drafts.scene_name()).stem().string() + "-path"
                                               : fs::path(path.file).stem().string();
    std::vector<std::string> notes = diagnostics.guesses;
    notes.insert(notes.end(), draft.notes.begin(), draft.notes.end());
    return {{"text", path_as_json(draft, path.own_text, is_foreign ? UpAxis::y : path.up)},
            {"free_name", drafts.project().free_name(stem, drafts.names())},
            {"geo_origin", path.geo_origin ? Json{path.geo_origin->x, path.geo_origin->y} : Json()},
            {"geographic_layers", path.geographic_layers},
            {"notes", notes}};
}

PictureOptions picture_of(const JsonPlace& request) {
    Choices choices;
    for (const Option& option : picture_options().options) {
        if (const std::optional<JsonPlace> value = request.find(key_of(option))) {
            choices.push_back({find_option(option.name), {parse_value(option.type, value->text())}});
        }
    }
    return settle(Command::build, std::move(choices), Spelling::keys).picture;
}

}  // namespace

Api::Api(const fs::path& file, const fs::path& samples)
    : project_(".", samples), opening_(open_project(file, project_, assets_)) {}

Packet Api::answer(const std::string& call, const JsonPlace& request) {
    static const std::map<std::string, Packet (Api::*)(const JsonPlace&)> calls{
        {"start", &Api::start},      {"files", &Api::files},   {"read", &Api::read},   {"versions", &Api::versions},
        {"path", &Api::path},        {"ground", &Api::ground}, {"model", &Api::model}, {"save", &Api::save},
        {"export", &Api::export_to}, {"runs", &Api::runs}};
    if (!calls.contains(call)) {
        throw Error(quote(call) + " is not a call of this studio; reload the page");
    }
    return (this->*calls.at(call))(request);
}

// NOLINTBEGIN(readability-make-member-function-const): every call has the one type, for the table above.

Packet Api::start(const JsonPlace& /*request*/) {
    return {{{"file", (project_.folder() / opening_.file_name).string()},
             {"scene", opening_.scene_name},
             {"first_text", opening_.first_text},
             {"is_lone_path", opening_.is_lone_path},
             {"catalogue", catalogue()}}};
}

Packet Api::files(const JsonPlace& /*request*/) {
    return {{{"names", project_.listing()}}};
}

Packet Api::read(const JsonPlace& request) {
    const std::string name = request.member("name").text();
    const auto [text, version] = read_document(project_, name);
    return {{{"name", project_.usual_name(name)}, {"text", text}, {"version", version}}};
}

Packet Api::versions(const JsonPlace& request) {
    Json versions = Json::object();
    for (const JsonPlace& name : items_of(request, "documents")) {
        versions[name.text()] = version_of(project_, name.text());
    }
    Digest stamps;
    for (const JsonPlace& name : items_of(request, "inputs")) {
        if (const std::optional<fs::path> place = project_.place_of(name.text())) {
            stamps.add(stamp_of(*place));
        }
    }
    return {{{"versions", versions}, {"inputs", fmt::format("{:x}", stamps.value())}}};
}

// NOLINTEND(readability-make-member-function-const)

Packet Api::path(const JsonPlace& request) {
    const Drafts drafts(project_, request);
    Diagnostics diagnostics;
    LayerPath path = read_layer_path(drafts, layer_of(request), assets_, diagnostics, target_of(request));
    std::optional<Draft> draft;
    if (const std::optional<JsonPlace> operation = request.find("operation")) {
        draft = apply_operation(path, *operation);
        path.paths = {draft->path};
    }
    // For a long path each half takes milliseconds, and a drag waits for both.
    std::future<Json> edit = std::async([&] { return draft ? edit_entry(*draft, path, drafts, diagnostics) : Json(); });
    Packet packet;
    packet.json["outline"] = outline_of(path, packet.blobs);
    packet.json["edit"] = edit.get();
    return packet;
}

Packet Api::ground(const JsonPlace& request) {
    Diagnostics unused;
    const LayerPath path = read_layer_path(Drafts(project_, request), layer_of(request), assets_, unused);
    const std::vector<double> corners = request.member("region").numbers(4, 4, "[x, z, x, z]");
    if (!path.ground) {
        throw Error("this layer has no terrain; choose one");
    }
    Packet packet;
    packet.json = ground_grid(*path.ground, {{corners[0], 0, corners[1]}, {corners[2], 0, corners[3]}}, packet.blobs);
    return packet;
}

Packet Api::runs(const JsonPlace& request) {
    const Drafts drafts(project_, request);
    return rule_stretches(drafts.scene(), index_at(request.member("layer")), assets_);
}

std::stop_token Api::begin_build(const std::string& tab, double serial) {
    const std::scoped_lock lock(builds_mutex_);
    RunningBuild& running = builds_[tab];
    RunningBuild other{serial};
    const std::stop_token token = other.stop.get_token();
    if (serial > running.serial) {
        std::swap(running, other);
    }
    other.stop.request_stop();
    return token;
}

Packet Api::model(const JsonPlace& request) {
    Context context{.stop = begin_build(request.member("tab").text(), request.member("serial").number())};
    const Drafts drafts(project_, request);
    Packet packet;
    try {
        Scene scene = drafts.scene();
        std::set<std::size_t, std::greater<>> left_out;
        for (const JsonPlace& layer : items_of(request, "leave_out")) {
            left_out.insert(index_at(layer));
        }
        for (const std::size_t layer : left_out) {
            layer < scene.layers().size() ? scene.leave_out(layer) : void();
        }
        packet = run_job(context, [&] { return models_.reply_for(scene, assets_, context); });
    } catch (const Error& error) {
        // A failed build is a reply like any other, since the page must watch its inputs for the cure.
        packet.json = {{"fault", fault_entry(error)}};
    }
    for (const JsonPlace& id : items_of(request, "have")) {
        packet.blobs.drop(id.text());
    }
    std::set<std::string> inputs;
    for (const auto* files : {&context.diagnostics.files_read, &context.diagnostics.files_missed}) {
        inputs.insert(files->begin(), files->end());
    }
    packet.json["inputs"] = inputs;
    return packet;
}

Packet Api::save(const JsonPlace& request) {
    const Drafts drafts(project_, request);
    std::vector<Replacement> replacements;
    for (const JsonPlace& file : items_of(request, "files")) {
        replacements.push_back({file.member("name").text(), file.member("version").text()});
    }
    const std::scoped_lock lock(saving_mutex_);
    const SignalsDeferred deferred;
    return {{{"versions", save_documents(drafts, replacements, assets_)}}};
}

Packet Api::export_to(const JsonPlace& request) {
    const fs::path file = request.member("file").text();
    const std::optional<OutputFormat> format = output_format_of(file);
    if (!format) {
        throw Error({file.string()}, "its extension names no format; use " + alternatives(names::output_formats));
    }
    const SignalsDeferred deferred;
    Context context{.stop = signal_stop_token()};
    const std::vector<std::string> written =
        export_model(Drafts(project_, request), {file, *format, picture_of(request)},
                     request.member("replace").boolean(), assets_, context);
    return {{{"written", written}, {"notes", context.diagnostics.guesses}}};
}

}  // namespace splinecast::studio
