#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "cli/help.hpp"
#include "core/version.hpp"
#include "options/option_table.hpp"

namespace splinecast {
namespace {

Command find_command(const std::string& word) {
    const auto* known = std::ranges::find(commands, word, &CommandHelp::name);
    if (known == commands.end()) {
        throw OptionError(fmt::format("{} is not a command; {}", quote(word), suggest(word, names_in(every_command))));
    }
    return known->command;
}

[[noreturn]] void refuse_word(Command command, const std::string& word, const std::vector<std::string_view>& known) {
    if (!word.starts_with('-') || word.size() == 1) {
        throw OptionError(fmt::format("{} is one word too many; use: {}", quote(word), usage_of(command)));
    }
    const std::string name = word.substr(0, word.find('=')).erase(0, word.find_first_not_of('-'));
    if (const Option* option = find_option(name); option != nullptr && !option->commands.has(command)) {
        throw OptionError(fmt::format("--{} is not an option of {}; use it with {}", name, name_of(command),
                                      alternatives(names_in(option->commands))));
    }
    const std::optional<std::string_view> near = nearest_word(name, known);
    throw OptionError(fmt::format(
        "{} is not an option; {}", quote(word),
        near ? fmt::format("did you mean --{}?", *near) : fmt::format("see splinecast {} --help", name_of(command))));
}

/// CLI11 splits the words among one command's options. Their values are checked by the option table.
class CommandParser {
public:
    explicit CommandParser(Command command) : command_(command) {
        app_.allow_extras();
        app_.set_version_flag("--version", "");
        for (const OptionGroup& group : option_groups()) {
            for (const Option& option : group.options) {
                if (option.commands.has(command)) {
                    declare(option);
                }
            }
        }
    }

    /// Throws CLI11's own exceptions for `--help` and `--version`.
    Request parse(std::vector<std::string> words) {
        for (std::string& word : words) {
            if (command_ == Command::edit && word.starts_with("-.")) {
                word.insert(1, "0");  // CLI11 knows a negative number from an option only by a digit.
            }
        }
        std::ranges::reverse(words);
        app_.parse(words);
        for (const std::string& word : app_.remaining()) {
            if (word != "--") {
                refuse_word(command_, word, flag_names_);
            }
        }
        Request request{command_};
        for (const auto& [option, parsed] : declared_) {
            if (parsed->count() > 0) {
                request.choices.push_back(
                    {option, values_of(*option, parsed->results()), option->repeats ? 0 : parsed->count() - 1});
            }
        }
        return request;
    }

private:
    void declare(const Option& option) {
        const bool positional = option.positional.has(command_);
        std::string names(option.name);
        if (!positional) {
            names = option.letter != 0 ? fmt::format("--{},-{}", option.name, option.letter) : "--" + names;
            flag_names_.push_back(option.name);
        }
        CLI::Option* parsed = option.type.kind == ValueType::Kind::flag ? app_.add_flag(names)->disable_flag_override()
                                                                        : app_.add_option(names);
        if ((positional && option.repeats) || option.gathers) {
            parsed->expected(1, -1)->allow_extra_args();
        }
        declared_.emplace_back(&option, parsed->multi_option_policy(CLI::MultiOptionPolicy::TakeAll));
    }

    /// An option that does not repeat takes its last value, so that a later word can override a variable of a makefile.
    [[nodiscard]] std::vector<Value> values_of(const Option& option, const std::vector<std::string>& texts) const {
        std::vector<Value> values;
        for (const std::string& text : texts) {
            values.resize(option.repeats ? values.size() : 0);
            try {
                values.push_back(option.type.kind == ValueType::Kind::flag ? Value{} : parse_value(option.type, text));
            } catch (const OptionError& error) {
                throw OptionError(fmt::format("{}: {}", label_of(option, command_), error.what()));
            }
        }
        return values;
    }

    Command command_;
    CLI::App app_;
    std::vector<std::pair<const Option*, const CLI::Option*>> declared_;
    std::vector<std::string_view> flag_names_;
};

}  // namespace

std::variant<Request, std::string> read_arguments(std::vector<std::string> words) {
    if (words.empty()) {
        throw OptionError("give a command\n\n" + std::string(trim(program_help())));
    }
    const std::string first = words.front();
    words.erase(words.begin());
    std::string version = fmt::format("{}\n", name_and_version());
    if (first == "--help" || first == "-h" || first == "help") {
        return words.empty() ? program_help() : command_help(find_command(words.front()));
    }
    if (first == "--version") {
        return version;
    }
    const Command command = find_command(first);
    try {
        return CommandParser(command).parse(std::move(words));
    } catch (const CLI::CallForHelp&) {
        return command_help(command);
    } catch (const CLI::CallForVersion&) {
        return version;
    } catch (const CLI::ParseError& error) {
        throw OptionError(fmt::format("{}; see splinecast {} --help", error.what(), first));
    }
}

}  // namespace splinecast
