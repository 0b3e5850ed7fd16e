// The commands, and what help says of each.
#pragma once

#include <array>
#include <initializer_list>
#include <string_view>
#include <vector>

namespace splinecast {

enum class Command {
    sweep,
    fence,
    place,
    scatter,
    extrude,
    terrain,
    animate,
    build,
    check,
    info,
    sample,
    edit,
    studio
};

struct CommandHelp {
    Command command;
    std::string_view name;
    std::string_view summary;
    std::string_view example;
    std::string_view common;  // The options that help shows first, with spaces between them.
};

/// Each command's help, in the order of `Command`.
constexpr auto commands = std::to_array<CommandHelp>({
    {Command::sweep, "sweep", "Bend and repeat a mesh along a path",
     "splinecast sweep circuit.json road.obj -o road.glb",
     "terrain axis fit-width side offset from to tolerance weld collider"},
    {Command::fence, "fence", "Lay rigid panels between upright posts",
     "splinecast fence circuit.json panel.obj --post post.obj -o fence.glb",
     "post spacing terrain axis side offset from to gap slope"},
    {Command::place, "place", "Put rigid props at even distances",
     "splinecast place circuit.json lamp.obj --spacing 30 --side left -o lamps.glb",
     "spacing count at terrain side offset where upright reach"},
    {Command::scatter, "scatter", "Strew props at random beside a path, or inside one",
     "splinecast scatter circuit.json pine.obj --spacing 7 --band 4,25 --jitter-yaw 180 -o trees.glb",
     "band inside terrain width seed jitter-yaw jitter-scale instancing"},
    {Command::extrude, "extrude", "Make a solid wall, a tube or a ribbon",
     "splinecast extrude garden.svg --select wall --profile rect:0.4,1.8 -o wall.glb",
     "color texture fit-width terrain side offset from to"},
    {Command::terrain, "terrain", "Make the ground itself, carved to a road if asked",
     "splinecast terrain pass.json --terrain mountain.png --terrain-size 320,120,320 --carve 1 -o land.glb",
     "terrain-size width max-grade carve margin color texture heightmap"},
    {Command::animate, "animate", "Move a camera or a mesh along a path",
     "splinecast animate circuit.json --speed 30 --offset 0,1.2 -o lap.glb",
     "speed duration gravity offset fps look-at"},
    {Command::build, "build", "Make several layers in one file", "splinecast build race-track.json -o track.glb",
     "chunk-length collider lod compress view annotate report strict watch"},
    {Command::check, "check", "Find where a vehicle would hit the track or other meshes",
     "splinecast check coaster.json --envelope 1.4,1.6", "against terrain against-terrain offset report"},
    {Command::info, "info", "Say what a path or a mesh file holds", "splinecast info circuit.json --json",
     "select json"},
    {Command::sample, "sample", "List the frames along a path, as CSV or JSON",
     "splinecast sample circuit.json --step 5 -o frames.csv", "step measures terrain output"},
    {Command::edit, "edit", "Change a path, or convert it", "splinecast edit circuit.json move 2 55,2,40 -o wider.json",
     "select output"},
    {Command::studio, "studio", "Draw a path and arrange a scene, in the browser", "splinecast studio race-track.json",
     "port no-open"},
});

constexpr std::string_view name_of(Command command) {
    return commands.at(static_cast<std::size_t>(command)).name;
}

class CommandSet {
public:
    constexpr CommandSet() = default;
    constexpr CommandSet(std::initializer_list<Command> members) {
        for (const Command member : members) {
            bits_ |= bit(member);
        }
    }

    [[nodiscard]] constexpr bool has(Command command) const { return (bits_ & bit(command)) != 0; }

    [[nodiscard]] constexpr bool meets(CommandSet other) const { return (bits_ & other.bits_) != 0; }

    [[nodiscard]] constexpr CommandSet without(CommandSet other) const {
        other.bits_ = bits_ & ~other.bits_;
        return other;
    }

    friend constexpr CommandSet operator|(CommandSet a, CommandSet b) {
        a.bits_ |= b.bits_;
        return a;
    }

private:
    static constexpr unsigned bit(Command command) { return 1U << static_cast<unsigned>(command); }

    unsigned bits_ = 0;
};

/// The commands that fill runs of a line with pieces.
constexpr CommandSet laying_out{Command::sweep, Command::fence, Command::place, Command::extrude};

/// The commands that make one layer of a model.
constexpr CommandSet generators = laying_out | CommandSet{Command::scatter, Command::terrain, Command::animate};
/// The commands that follow a line beside the path, over a range of it.
constexpr CommandSet on_a_line = laying_out | CommandSet{Command::animate, Command::check};

/// The commands that keep to chosen stretches of a path, on chosen sides of it.
constexpr CommandSet in_runs = laying_out | CommandSet{Command::scatter, Command::check};
/// The commands that stand rigid meshes about, each by itself.
constexpr CommandSet with_props{Command::place, Command::scatter};

/// The commands that run one job, and end.
constexpr CommandSet every_job =
    generators | CommandSet{Command::build, Command::check, Command::info, Command::sample, Command::edit};
constexpr CommandSet every_command = every_job | CommandSet{Command::studio};

/// The names of the commands that are in both sets.
inline std::vector<std::string_view> names_in(CommandSet set, CommandSet within = every_command) {
    std::vector<std::string_view> names;
    for (const CommandHelp& command : commands) {
        if (set.has(command.command) && within.has(command.command)) {
            names.push_back(command.name);
        }
    }
    return names;
}

}  // namespace splinecast
