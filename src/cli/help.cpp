#include "cli/help.hpp"

#include <fmt/core.h>

#include "cli/commands/edit_operation.hpp"
#include "options/option_table.hpp"

namespace splinecast {
namespace {

constexpr std::size_t text_column = 32;

/// A term that is too long for its column has its text on the next line.
std::string entry(const std::string& term, std::string_view text) {
    const std::string lead = "  " + term + "  ";

    return lead.size() <= text_column ? fmt::format("{:{}}{}\n", lead, text_column, text)
                                      : fmt::format("  {}\n{:{}}{}\n", term, "", text_column, text);
}

std::string entry(const Option& option, Command command) {
    return option.positional.has(command) ? entry(form_of(option.type), option.help)
                                          : entry(flag_usage(option), flag_help(option));
}

/// The command's options that pass a test, under a title. Empty if there are none.
template <typename Test>
std::string section(std::string_view title, Command command, const Test& belongs) {
    std::string entries;
    for (const OptionGroup& group : option_groups()) {
        for (const Option& option : group.options) {
            entries += option.commands.has(command) && belongs(group, option) ? entry(option, command) : "";
        }
    }
    return entries.empty() ? "" : fmt::format("\n{}:\n{}", title, entries);
}

}  // namespace

std::string flag_usage(const Option& option) {
    return fmt::format("{}--{} {}", option.letter != 0 ? fmt::format("-{}, ", option.letter) : "", option.name,
                       form_of(option.type));
}

std::string flag_help(const Option& option) {
    return fmt::format("{}{}{}", option.help,
                       option.fallback.empty() ? "" : fmt::format(" (default: {})", option.fallback),
                       option.repeats ? " (repeatable)" : "");
}

std::string usage_of(Command command) {
    std::string usage = fmt::format("splinecast {}", name_of(command));
    for (const OptionGroup& group : option_groups()) {
        for (const Option& option : group.options) {
            if (option.positional.has(command)) {
                const std::string word = label_of(option, command) + (option.repeats ? "..." : "");
                usage += option.required.has(command) ? " " + word : " [" + word + "]";
            } else if (option.required.has(command)) {
                usage += fmt::format(" {} {}", label_of(option, command), form_of(option.type));
            }
        }
    }
    return usage + " [OPTIONS]";
}

std::string program_help() {
    std::string text =
        "Bend meshes along splines, and write glTF or OBJ.\n\nUsage: splinecast COMMAND ...\n\nCommands:\n";
    for (const CommandHelp& command : commands) {
        text += fmt::format("  {:<10}{}\n", command.name, command.summary);
    }
    text += "\nExamples:\n";
    for (const CommandHelp& command : commands) {
        text += fmt::format("  {}\n", command.example);
    }
    return text +
           "\nsplinecast COMMAND --help lists a command's options, and --version gives the release.\n"
           "Exit codes: " +
           std::string(exit_codes) + ".\n";
}

std::string command_help(Command command) {
    const CommandHelp& help = commands.at(static_cast<std::size_t>(command));
    std::string text =
        fmt::format("{}.\n\nUsage: {}\n\nExample:\n  {}\n", help.summary, usage_of(command), help.example);
    if (command == Command::edit) {
        text += "\nOperations, with I a point's index from 0:\n" + list_operations();
    }
    const std::vector<std::string_view> common = split(help.common, ' ');
    const auto is_common = [&](const Option& option) {
        return option.positional.has(command) || option.required.has(command) ||
               std::ranges::count(common, option.name) > 0;
    };
    text +=
        section("Common options", command, [&](const OptionGroup&, const Option& option) { return is_common(option); });
    for (const OptionGroup& group : option_groups()) {
        text += section(group.title, command, [&](const OptionGroup& own, const Option& option) {
            return &own == &group && !is_common(option);
        });
    }
    return text;
}

}  // namespace splinecast
