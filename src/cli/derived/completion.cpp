// Completion for bash. Where it offers nothing, bash offers files.
#include <fmt/format.h>

#include "cli/derived/derived.hpp"
#include "options/option_table.hpp"

namespace splinecast {

std::string bash_completion() {
    std::string values;
    std::string flags;
    for (const CommandHelp& command : commands) {
        flags += fmt::format("            {}) words='--help", command.name);
        for (const OptionGroup& group : option_groups()) {
            for (const Option& option : group.options) {
                flags += option.commands.without(option.positional).has(command.command)
                             ? fmt::format(" --{}", option.name)
                             : "";
            }
        }
        flags += "' ;;\n";
    }
    for (const OptionGroup& group : option_groups()) {
        for (const Option& option : group.options) {
            if (!option.type.words.empty()) {
                values += fmt::format("        --{}) words='{}' ;;\n", option.name, fmt::join(option.type.words, " "));
            }
        }
    }
    return fmt::format(R"(# shellcheck shell=bash
_splinecast() {{
    local word=${{COMP_WORDS[COMP_CWORD]}} words=
    case ${{COMP_WORDS[COMP_CWORD - 1]}} in
{}    esac
    if ((COMP_CWORD == 1)); then
        words='{} --help --version'
    elif [[ -z $words && $word == -* ]]; then
        case ${{COMP_WORDS[1]}} in
{}        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _splinecast splinecast
)",
                       values, fmt::join(names_in(every_command), " "), flags);
}

}  // namespace splinecast
