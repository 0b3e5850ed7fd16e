// Makes the man page from the option table.
#include <fmt/format.h>

#include "cli/commands/edit_operation.hpp"
#include "cli/derived/derived.hpp"
#include "cli/help.hpp"
#include "core/version.hpp"
#include "options/option_table.hpp"

namespace splinecast {
namespace {

/// Escapes text for roff, which would typeset a plain hyphen as one that cannot be pasted into a shell.
std::string roff(std::string_view text) {
    std::string escaped = "\\&";
    for (const char letter : text) {
        escaped += letter == '-' ? "\\-" : std::string(1, letter);
    }
    return escaped;
}

std::string option_entry(const Option& option) {
    const CommandSet flagged = option.commands.without(option.positional);
    const std::vector<std::string_view> names = names_in(flagged);
    if (names.empty()) {
        return {};
    }
    const std::string where =
        names == names_in(every_job) ? "every command but studio" : fmt::format("{}", fmt::join(names, ", "));
    return fmt::format(".TP\n\\fB{}\\fR\n{}.\nFor {}.\n", roff(trim(flag_usage(option))), roff(flag_help(option)),
                       where);
}

}  // namespace

std::string manual_page() {
    std::string text = fmt::format(
        ".TH SPLINECAST 1 \"\" \"{}\" \"User Commands\"\n.nh\n.ad l\n.SH NAME\nsplinecast \\- bend meshes along "
        "splines, and write glTF or OBJ\n.SH SYNOPSIS\n",
        name_and_version());
    for (const CommandHelp& command : commands) {
        text += roff(usage_of(command.command)) + "\n.br\n";
    }
    text +=
        ".SH DESCRIPTION\nsplinecast makes roads, rails, walls, fences and camera paths along a spline.\n"
        "Everything is in metres, degrees and seconds, with +Y up.\n.SH COMMANDS\n";
    for (const CommandHelp& command : commands) {
        text += fmt::format(".TP\n.B {}\n{}:\n.br\n{}\n", command.name, roff(command.summary), roff(command.example));
    }
    text += ".PP\nThe operations of edit, with I a point's index from 0:\n.PP\n.nf\n" + roff(list_operations()) +
            ".fi\n.SH OPTIONS\n";
    for (const OptionGroup& group : option_groups()) {
        text += fmt::format(".SS {}\n", group.title);
        for (const Option& option : group.options) {
            text += option_entry(option);
        }
    }
    return text + fmt::format(
                      ".SH \"EXIT STATUS\"\n{}.\n.SH FILES\nUnder the prefix that it is installed in, share/splinecast "
                      "holds samples and JSON "
                      "Schemas, and share/doc/splinecast holds the manual.\n",
                      roff(exit_codes));
}

}  // namespace splinecast
