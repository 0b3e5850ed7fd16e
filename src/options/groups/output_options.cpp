// The options for a layer's nodes, and for what a job writes and how it runs.
#include <algorithm>

#include "core/names.hpp"
#include "options/option_table.hpp"

namespace splinecast {
namespace {

std::vector<Option> output_file_options() {
    constexpr CommandSet writing = generators | CommandSet{Command::sample, Command::edit};
    constexpr CommandSet rebuilding = generators | CommandSet{Command::check, Command::sample};
    return {
        {.name = "output",
         .type = takes::file(),
         .commands = writing,
         .help = "A file to write, or - for standard output",
         .apply = [](Settings& s, const Value& v) { s.outputs.emplace_back(v.text); },
         .required = generators | CommandSet{Command::build},
         .repeats = true,
         .letter = 'o'},
        {.name = "format",
         .type = takes::choice(names::output_formats),
         .commands = generators | CommandSet{Command::sample},
         .help = "The format of an output whose extension does not say",
         .apply = [](Settings& s, const Value& v) { s.format = v.as<OutputFormat>(); }},
        {.name = "format",
         .type = takes::choice(names::path_outputs),
         .commands = {Command::edit},
         .help = "The format of a path whose extension does not say",
         .apply = [](Settings& s, const Value& v) { s.path_output = v.as<PathOutput>(); }},
        {.name = "json",
         .commands = {Command::info},
         .help = "Answer in JSON",
         .apply = [](Settings& s, const Value&) { s.as_json = true; }},
        {.name = "report",
         .type = takes::file(),
         .commands = every_job,
         .help = "Write the counts and the warnings as JSON",
         .apply = [](Settings& s, const Value& v) { s.report = v.text; }},
        {.name = "depfile",
         .type = takes::file(),
         .commands = rebuilding,
         .help = "Write a rule for Make and Ninja that lists every file read",
         .apply = [](Settings& s, const Value& v) { s.depfile = v.text; }},
        {.name = "watch",
         .commands = rebuilding,
         .help = "Run again whenever one of those files changes",
         .apply = [](Settings& s, const Value&) { s.watch = true; }},
    };
}

std::vector<Option> running_options() {
    constexpr double most_threads = 1024;
    return {
        {.name = "strict",
         .commands = every_job,
         .help = "Fail on a warning, with exit code 3",
         .apply = [](Settings& s, const Value&) { s.strict = true; }},
        {.name = "allow",
         .type = takes::choice(names::warning_kinds),
         .commands = every_job,
         .help = "A kind of warning that --strict lets pass",
         .apply = [](Settings& s, const Value& v) { s.allowed.insert(v.as<WarningKind>()); },
         .repeats = true},
        {.name = "quiet",
         .commands = every_job,
         .help = "Print only warnings and errors",
         .apply = [](Settings& s, const Value&) { s.quiet = true; },
         .letter = 'q'},
        {.name = "verbose",
         .commands = every_job,
         .help = "Print each stage as it ends, with its time",
         .apply = [](Settings& s, const Value&) { s.verbose = true; }},
        {.name = "threads",
         .type = takes::whole(1, most_threads),
         .commands = every_job,
         .help = "How many threads to use, if not one a core",
         .apply = [](Settings& s, const Value& v) { s.threads = v.as<int>(); }},
        {.name = "max-triangles",
         .type = takes::whole(1),
         .commands = generators,
         .help = "Refuse a larger model",
         .apply = [](Settings& s, const Value& v) { s.cuts.max_triangles = v.as<std::uint64_t>(); },
         .fallback = "200000000"},
    };
}

}  // namespace

OptionGroup node_options() {
    constexpr CommandSet standing = generators.without({Command::animate});
    return {"Nodes",
            {
                {.name = "name",
                 .type = takes::text("NAME"),
                 .commands = generators,
                 .help = "The name of the layer's node, if not the command's",
                 .apply = [](Settings& s, const Value& v) { s.layout.name = v.text; }},
                {.name = "instancing",
                 .type = takes::choice(names::instancings),
                 .commands = with_props | CommandSet{Command::fence},
                 .help = "Rigid pieces as nodes, as GPU instances, or as one mesh",
                 .apply = [](Settings& s, const Value& v) { s.instancing = v.as<Instancing>(); },
                 .fallback = "nodes"},
                {.name = "chunk-length",
                 .type = takes::number("M", positive),
                 .commands = standing,
                 .help = "Split the layer into nodes of about M metres, or for terrain into squares",
                 .apply = [](Settings& s, const Value& v) { s.layout.engine.chunk_length = v.number(); }},
                {.name = "collider",
                 .type = takes::choice(names::colliders),
                 .commands = standing,
                 .help = "Add a simple mesh named NAME-colonly, or NAME_collider",
                 .apply = [](Settings& s, const Value& v) { s.layout.engine.collider = v.as<Collider>(); },
                 .fallback = "none"},
                {.name = "collider-tolerance",
                 .type = takes::number("M", positive),
                 .commands = standing,
                 .help = "How far the collider may lie from the model",
                 .apply = [](Settings& s, const Value& v) { s.layout.engine.collider_tolerance = v.number(); },
                 .fallback = "0.05"},
            }};
}

OptionGroup delivery_options() {
    return {"Smaller models",
            {
                {.name = "simplify",
                 .type = takes::number("M", positive),
                 .commands = generators,
                 .help = "Use fewer triangles, staying within M metres of the model",
                 .apply = [](Settings& s, const Value& v) { s.layout.engine.simplify = v.number(); }},
                {.name = "lod",
                 .type = takes::numbers("M,M,...", 1, any_count, positive),
                 .commands = generators.without({Command::animate}),
                 .help = "Name the model _LOD0, and add a copy simplified by each M, as _LOD1 and so on",
                 .apply = [](Settings& s, const Value& v) { s.layout.engine.lod = v.numbers; }},
                {.name = "compress",
                 .type = takes::choice(names::compressions),
                 .commands = generators,
                 .help = "Make glTF smaller, moving no position by over a quarter of --tolerance",
                 .apply = [](Settings& s, const Value& v) { s.layout.engine.compression = v.as<Compression>(); },
                 .fallback = "none"},
            }};
}

OptionGroup output_options() {
    OptionGroup group{"Output", output_file_options()};
    std::ranges::move(running_options(), std::back_inserter(group.options));
    for (Option& option : group.options) {
        option.in_scene = false;
    }
    return group;
}

}  // namespace splinecast
