#include "scene/option_table.hpp"

#include <fmt/core.h>

namespace splinecast {
namespace {

bool is_chosen(const Choices& choices, std::string_view name) {
    return std::ranges::any_of(choices, [&](const Choice& choice) { return choice.option->name == name; });
}

void check_required(Command command, const Choices& choices) {
    for (const OptionGroup& group : option_groups()) {
        for (const Option& option : group.options) {
            if (option.required.has(command) && !is_chosen(choices, option.name)) {
                throw OptionError(fmt::format("{} needs {}, as in: {}", name_of(command), label_of(option, command),
                                              commands.at(static_cast<std::size_t>(command)).example));
            }
        }
    }
}

}  // namespace

const std::vector<OptionGroup>& option_groups() {
    static const std::vector<OptionGroup> groups{path_options(), mesh_options(), layout_options(), output_options()};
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

Settings settle(Command command, const Choices& choices) {
    check_required(command, choices);
    Settings settings;
    for (const auto& [option, values] : choices) {
        if (is_chosen(choices, option->excludes)) {
            throw OptionError(
                fmt::format("--{} and --{} cannot both be given; choose one", option->name, option->excludes));
        }
        try {
            for (const Value& value : values) {
                option->apply(settings, value);
            }
        } catch (const Error& error) {
            throw OptionError(fmt::format("{}: {}", label_of(*option, command), error.what()));
        }
    }
    return settings;
}

}  // namespace splinecast
