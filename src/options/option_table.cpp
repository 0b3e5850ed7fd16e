#include "options/option_table.hpp"

#include <fmt/core.h>

namespace splinecast {
namespace {

/// Two options that decide the same thing.
struct Rivals {
    std::string_view first;
    std::string_view second;
    // The commands that refuse the pair. Others take both, and the generator knows which comes first.
    CommandSet refused = every_command;
};

constexpr auto rivals = std::to_array<Rivals>({
    {"closed", "open"},
    {"path-scale", "path-length"},
    {"center", "mesh-origin"},
    {"speed", "duration"},
    {"gravity", "duration"},
    {"band", "inside"},
    {"at", "spacing", {Command::place}},
    {"at", "count", {Command::place}},
    {"spacing", "count", {Command::place}},
});

std::string spelled(const Option& option, Command command, Spelling spelling) {
    return spelling == Spelling::flags ? label_of(option, command) : quote(key_of(option));
}

void check_choices(Command command, const Choices& choices, Spelling spelling) {
    for (const OptionGroup& group : option_groups()) {
        for (const Option& option : group.options) {
            const bool can_be_given = spelling == Spelling::flags || option.in_scene;
            if (option.required.has(command) && can_be_given && !is_chosen(choices, option.name)) {
                throw OptionError(fmt::format(
                    "{} needs {}{}", name_of(command), spelled(option, command, spelling),
                    spelling == Spelling::keys
                        ? "; add it here or at the top level"
                        : fmt::format(", as in: {}", commands.at(static_cast<std::size_t>(command)).example)));
            }
        }
    }
    for (const std::string_view name : {"terrain-size", "terrain-origin", "carve", "heightmap", "against-terrain"}) {
        // In a scene these options may be meant for other layers.
        if (spelling == Spelling::flags && command != Command::build && is_chosen(choices, name) &&
            !is_chosen(choices, "terrain")) {
            throw OptionError(fmt::format("--{} has no terrain to act on; add --terrain FILE", name));
        }
    }
    if (spelling == Spelling::flags && command == Command::terrain && is_chosen(choices, "carve") &&
        !is_chosen(choices, "path")) {
        throw OptionError("--carve has no path to carve; give one before the options");
    }
    for (const auto& [first, second, refused] : rivals) {
        if (refused.has(command) && is_chosen(choices, first) && is_chosen(choices, second)) {
            throw OptionError(fmt::format("{} and {} cannot both be given; choose one",
                                          spelled(*find_option(first), command, spelling),
                                          spelled(*find_option(second), command, spelling)));
        }
    }
}

/// `build` takes whatever any layer does, but for a name, which is not inherited.
std::vector<OptionGroup> with_build(std::vector<OptionGroup> groups) {
    for (OptionGroup& group : groups) {
        for (Option& option : group.options) {
            if (option.commands.meets(generators) && option.name != "name") {
                option.commands = option.commands | CommandSet{Command::build};
            }
        }
    }
    return groups;
}

}  // namespace

const std::vector<OptionGroup>& option_groups() {
    static const std::vector<OptionGroup> groups = with_build(
        {input_options(),    path_reading_options(), path_shaping_options(), joining_options(),   junction_options(),
         terrain_options(),  grade_options(),        carving_options(),      land_options(),      mesh_options(),
         line_options(),     run_options(),          layout_options(),       picking_options(),   stance_options(),
         support_options(),  wire_options(),         scatter_options(),      bending_options(),   extrusion_options(),
         paint_options(),    motion_options(),       train_options(),        clearance_options(), node_options(),
         delivery_options(), picture_options(),      output_options(),       studio_options()});
    return groups;
}

const Option* find_option(std::string_view name) {
    for (const OptionGroup& group : option_groups()) {
        if (const auto found = std::ranges::find(group.options, name, &Option::name); found != group.options.end()) {
            return &*found;
        }
    }
    return nullptr;
}

bool is_chosen(const Choices& choices, std::string_view name) {
    return std::ranges::any_of(choices, [&](const Choice& choice) { return choice.option->name == name; });
}

std::function<bool(const Option&)> is_in(std::vector<OptionGroup> groups) {
    return [groups = std::move(groups)](const Option& option) {
        return std::ranges::any_of(groups, [&](const OptionGroup& group) {
            return std::ranges::count(group.options, option.name, &Option::name) > 0;
        });
    };
}

std::vector<const Option*> scene_options(Command kind) {
    std::vector<const Option*> options;
    for (const OptionGroup& group : option_groups()) {
        for (const Option& option : group.options) {
            if (option.in_scene && option.commands.has(kind)) {
                options.push_back(&option);
            }
        }
    }
    return options;
}

std::vector<const Option*> own_mesh_options() {
    std::vector<const Option*> options;
    for (const Option& option : mesh_options().options) {
        options.push_back(find_option(option.name));
    }
    return options;
}

std::string key_of(const Option& option) {
    std::string key(option.name);
    std::ranges::replace(key, '-', '_');
    return key;
}

std::vector<const Option*> rivals_of(const Option& option) {
    std::vector<const Option*> found;
    for (const Rivals& pair : rivals) {
        if (pair.first == option.name || pair.second == option.name) {
            found.push_back(find_option(pair.first == option.name ? pair.second : pair.first));
        }
    }
    return found;
}

Choices overlaid(Choices under, const Choices& over) {
    for (const Choice& choice : over) {
        const std::vector<const Option*> others = rivals_of(*choice.option);
        std::erase_if(under, [&](const Choice& old) {
            return old.option == choice.option ||
                   (!choice.values.empty() && std::ranges::count(others, old.option) > 0);
        });
    }
    std::ranges::copy_if(over, std::back_inserter(under), [](const Choice& choice) { return !choice.values.empty(); });
    return under;
}

void keep_clear_of_bed(const CarveOptions& carving, Settings& settings) {
    constexpr double least_tolerance = 0.001;
    if (carving.depth > 0) {
        settings.set_tolerance(std::min(settings.cuts.tolerance, std::max(least_tolerance, carving.depth / 4)));
    }
}

Settings settle(Command command, Choices choices, Spelling spelling) {
    std::erase_if(choices, [&](const Choice& choice) { return !choice.option->commands.has(command); });
    check_choices(command, choices, spelling);
    Settings settings;
    for (const auto& [option, values, overridden] : choices) {
        try {
            for (const Value& value : values) {
                option->apply(settings, value);
            }
        } catch (const Error& error) {
            throw OptionError(fmt::format("{}: {}", spelled(*option, command, spelling), error.what()));
        }
    }
    settings.choices = std::move(choices);
    if (settings.carves) {
        keep_clear_of_bed(settings.carving, settings);
    }
    return settings;
}

}  // namespace splinecast
