// Every option, in groups, and how a list of them becomes settings.
#pragma once

#include <functional>

#include "options/settings.hpp"

namespace splinecast {

struct OptionGroup {
    std::string_view title;
    std::vector<Option> options;
};

[[nodiscard]] OptionGroup input_options();
[[nodiscard]] OptionGroup path_reading_options();
[[nodiscard]] OptionGroup path_shaping_options();
[[nodiscard]] OptionGroup joining_options();
[[nodiscard]] OptionGroup junction_options();
[[nodiscard]] OptionGroup terrain_options();
[[nodiscard]] OptionGroup grade_options();
[[nodiscard]] OptionGroup carving_options();
[[nodiscard]] OptionGroup land_options();
[[nodiscard]] OptionGroup mesh_options();
[[nodiscard]] OptionGroup line_options();
[[nodiscard]] OptionGroup run_options();
[[nodiscard]] OptionGroup layout_options();
[[nodiscard]] OptionGroup picking_options();
[[nodiscard]] OptionGroup stance_options();
[[nodiscard]] OptionGroup support_options();
[[nodiscard]] OptionGroup wire_options();
[[nodiscard]] OptionGroup scatter_options();
[[nodiscard]] OptionGroup bending_options();
[[nodiscard]] OptionGroup extrusion_options();
[[nodiscard]] OptionGroup paint_options();
[[nodiscard]] OptionGroup motion_options();
[[nodiscard]] OptionGroup train_options();
[[nodiscard]] OptionGroup clearance_options();
[[nodiscard]] OptionGroup node_options();
[[nodiscard]] OptionGroup delivery_options();
[[nodiscard]] OptionGroup picture_options();
[[nodiscard]] OptionGroup output_options();
[[nodiscard]] OptionGroup studio_options();

/// Every group, in the order of help, which is also that of positional arguments.
[[nodiscard]] const std::vector<OptionGroup>& option_groups();

/// The option of that name, or null if there is none.
[[nodiscard]] const Option* find_option(std::string_view name);

/// Whether the option of that name is among the choices.
[[nodiscard]] bool is_chosen(const Choices& choices, std::string_view name);

/// A test for whether an option is in one of these groups.
[[nodiscard]] std::function<bool(const Option&)> is_in(std::vector<OptionGroup> groups);

/// The options that are keys in a layer of this kind, or for `build` at a scene's top level.
[[nodiscard]] std::vector<const Option*> scene_options(Command kind);

/// The options that one mesh of a scene may have for itself.
[[nodiscard]] std::vector<const Option*> own_mesh_options();

/// An option's name as a key, with _ for -.
[[nodiscard]] std::string key_of(const Option& option);

/// The options that decide the same thing as this one, as `--open` and `--closed` do.
[[nodiscard]] std::vector<const Option*> rivals_of(const Option& option);

/// Merges two lists of choices. Each of `over` replaces the same option in `under`, and its rivals.
[[nodiscard]] Choices overlaid(Choices under, const Choices& over);

/// Tightens the tolerance of a layer that lies on a bed. The road may sag by that much, and so may the bed.
void keep_clear_of_bed(const CarveOptions& carving, Settings& settings);

/// How messages name an option.
enum class Spelling { flags, keys };

/// Applies the choices to the default settings, passing over those that the command does not take. Throws an
/// OptionError if one that is required is missing, or two exclude each other.
[[nodiscard]] Settings settle(Command command, Choices choices, Spelling spelling = Spelling::flags);

}  // namespace splinecast
