// Every option, in groups, and how a list of them becomes settings.
#pragma once

#include "scene/option.hpp"
#include "scene/settings.hpp"

namespace splinecast {

struct OptionGroup {
    std::string_view title;
    std::vector<Option> options;
};

[[nodiscard]] OptionGroup path_options();
[[nodiscard]] OptionGroup mesh_options();
[[nodiscard]] OptionGroup layout_options();
[[nodiscard]] OptionGroup output_options();

/// In the order of help, which is also that of positional arguments.
[[nodiscard]] const std::vector<OptionGroup>& option_groups();

/// Null if there is none of that name.
[[nodiscard]] const Option* find_option(std::string_view name);

/// Throws an OptionError if one that is required is missing, or two exclude each other.
[[nodiscard]] Settings settle(Command command, const Choices& choices);

}  // namespace splinecast
