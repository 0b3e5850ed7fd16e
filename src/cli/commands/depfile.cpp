#include "cli/commands/depfile.hpp"

#include <set>

#include "platform/input_file.hpp"

namespace splinecast {
namespace {

/// Whether a character has no escape that suits both Make and Ninja. Left bare it would start a recipe, a variable or a
/// line of text, so it becomes a wildcard: Make then finds the file, and Ninja finds none and always builds again.
bool has_no_escape(char letter) {
    return static_cast<unsigned char>(letter) < ' ' || std::string_view(";=|\\").find(letter) != std::string_view::npos;
}

/// Make takes `*`, `?` and `[` as wildcards unless they are escaped, and Ninja keeps such a backslash in the name.
/// Ninja cannot read the first two either way. A bare `[` suits both programs, so long as it matches no other file.
std::string escaped_for_make(const std::filesystem::path& file) {
    const bool is_pattern = file.string().find_first_of("*?") != std::string::npos || matches_other_files(file);
    std::string text = file.string().starts_with('~') ? "./" : "";
    for (const char letter : file.string()) {
        if (letter == ' ' || letter == '#' || letter == ':' ||
            (is_pattern && (letter == '*' || letter == '?' || letter == '['))) {
            text += '\\';
        } else if (letter == '$') {
            text += '$';
        }
        text += has_no_escape(letter) ? '?' : letter;
    }
    return text;
}

}  // namespace

std::string depfile_text(const std::vector<std::filesystem::path>& targets,
                         const std::vector<std::filesystem::path>& inputs) {
    std::string rule;
    for (const std::filesystem::path& target : targets) {
        rule += (rule.empty() ? "" : " ") + escaped_for_make(target);
    }
    for (std::size_t at = rule.find('%'); at != std::string::npos; at = rule.find('%', at + 2)) {
        rule.insert(at, "\\");  // A bare % would make a pattern rule.
    }
    rule += ':';
    std::string empty_rules;
    std::set<std::string> listed;
    for (const std::filesystem::path& input : inputs) {
        if (const std::string name = escaped_for_make(input); listed.insert(name).second) {
            rule += " \\\n  " + name;
            empty_rules += '\n' + name + ":\n";
        }
    }
    return rule + '\n' + empty_rules;
}

}  // namespace splinecast
