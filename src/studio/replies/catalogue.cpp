#include "studio/replies/catalogue.hpp"

#include "core/names.hpp"
#include "formats/input_formats.hpp"
#include "options/option_table.hpp"
#include "path/points/piece_shapes.hpp"

namespace splinecast::studio {
namespace {

Json option_entry(const Option& option, std::string_view group) {
    constexpr auto kinds =
        std::to_array<std::string_view>({"flag", "numbers", "whole", "choice", "text", "file", "mesh", "path"});
    const ValueType& type = option.type;
    Json rivals = Json::array();
    for (const Option* rival : rivals_of(option)) {
        rivals.push_back(key_of(*rival));
    }
    return {{"key", key_of(option)},
            {"group", group},
            {"type", names::of(kinds, type.is_output ? ValueType::Kind::text : type.kind)},
            {"form", type.form},
            {"help", option.help},
            {"fallback", option.fallback},
            {"words", std::vector(type.words.begin(), type.words.end())},
            {"repeats", option.repeats},
            {"has_distances", type.distances > 0},
            {"layers", names_in(option.commands, generators)},
            {"at_top", option.commands.has(Command::build)},
            {"rivals", rivals}};
}

Json option_entries() {
    Json entries = Json::array();
    for (const OptionGroup& group : option_groups()) {
        for (const Option& option : group.options) {
            if (option.in_scene && option.commands.meets(generators)) {
                entries.push_back(option_entry(option, group.title));
            }
        }
    }
    return entries;
}

Json piece_entries() {
    Json entries = Json::array();
    for (std::size_t type = 0; type < names::piece_types.size(); ++type) {
        Json keys = Json::array();
        for (const PieceKey& key : keys_of(static_cast<PieceType>(type))) {
            keys.push_back({{"name", key.name},
                            {"required", key.required},
                            {"is_length", key.is_length},
                            {"fallback", TrackPiece{}.*key.member}});
        }
        entries.push_back({{"type", names::piece_types.at(type)}, {"keys", keys}});
    }
    return entries;
}

}  // namespace

Json catalogue() {
    Json kinds = Json::array();
    for (const CommandHelp& command : commands) {
        if (generators.has(command.command)) {
            kinds.push_back({{"name", command.name}, {"summary", command.summary}});
        }
    }
    Json reading_keys = Json::array();
    for (const Option& option : path_reading_options().options) {
        reading_keys.push_back(key_of(option));
    }
    return {{"options", option_entries()},
            {"kinds", kinds},
            {"pieces", piece_entries()},
            {"reading_keys", reading_keys},
            {"path_formats", path_formats},
            {"mesh_formats", mesh_formats},
            {"heightmap_formats", heightmap_formats},
            {"map_formats", map_formats},
            {"output_formats", names::output_formats}};
}

}  // namespace splinecast::studio
