// Scenes that are built in memory, again and again, and side by side.
#include "scene/building/build.hpp"

#include <thread>

#include <fmt/format.h>

#include "formats/common/json_document.hpp"
#include "formats/write_model.hpp"
#include "platform/output/file_sink.hpp"
#include "platform/output/memory_sink.hpp"
#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

using testing::UnorderedElementsAre;
using FileBytes = std::map<std::filesystem::path, std::string>;

constexpr const char* level_text = R"({"path": "path.json", "terrain": "ground.obj", "layers": [
    {"kind": "sweep", "name": "road", "mesh": "road.obj", "collider": "plain", "chunk_length": 20},
    {"kind": "fence", "name": "fence", "post": "post.obj", "spacing": 4, "offset": [6, 0]},
    {"kind": "place", "name": "posts", "mesh": "post.obj", "spacing": 9, "instancing": "gpu"},
    {"kind": "extrude", "name": "wall", "profile": "rect:1,1", "path": [[0, 0], [5, 30]], "texture": "road.png"},
    {"kind": "animate", "name": "camera", "speed": 20}]})";

/// All that a build gives.
struct Built {
    FileBytes files;
    std::vector<std::string> said;
    std::vector<std::string> stages;
};

void write_every_format(const Model& model, Sink& sink, Context& context) {
    for (const char* file : {"a.glb", "b.gltf", "c.obj", "d.png", "e.json", "f.csv"}) {
        write(model, {file, *output_format_of(file), {.size = {24, 16}}}, sink, context);
    }
    sink.commit();
}

Built build_in_memory(const Scene& scene, Assets& assets, Context context = {}) {
    Built built;
    context.on_stage_end = [&](std::string_view stage, double) { built.stages.emplace_back(stage); };
    MemorySink sink;
    write_every_format(build(scene, assets, context), sink, context);
    built.files = sink.files();
    built.said = context.diagnostics.guesses;
    for (const Warning& warning : context.diagnostics.warnings) {
        built.said.push_back(warning.layer + ": " + warning.message);
    }
    std::ranges::copy(context.diagnostics.files_read, std::back_inserter(built.said));
    std::erase_if(built.stages, [](const std::string& stage) { return stage.starts_with("writing"); });
    return built;
}

Built build_afresh(const Scene& scene) {
    Assets assets;
    return build_in_memory(scene, assets);
}

class Builds : public Workspace {
protected:
    Builds() {
        for (const char* file : {"road.obj", "post.obj", "materials.mtl", "road.png"}) {
            std::filesystem::copy(project() / "samples" / file, file);
        }
        write("path.json", bend(10));
        write("ground.obj", ground(200, 2, [](double x, double) { return x / 10; }));
    }

    static PathDescription bend(double x) { return through({{0, 0, 0}, {0, 0, 25}, {x, 0, 50}}); }

    Scene scene{level_text, "level.json"};
    Assets assets;
};

TEST_F(Builds, GiveTheBytesThatTheCommandLineDoes) {
    const std::set<std::string> inputs = listing();
    const Built built = build_afresh(scene);
    EXPECT_EQ(listing(), inputs);
    write("level.json", level_text);
    run("build level.json -o a.glb -o b.gltf -o c.obj -o d.png -o e.json -o f.csv --size 24x16");
    EXPECT_EQ(listing().size(), inputs.size() + 1 + built.files.size());
    for (const auto& [file, bytes] : built.files) {
        EXPECT_TRUE(bytes == read(file)) << file;
    }
}

TEST_F(Builds, TakeDataInPlaceOfFiles) {
    const std::string text = R"({"path": "p.json", "terrain": "g.obj", "layers": [{"kind": "sweep", "mesh": "m.obj"},
        {"kind": "place", "mesh": {"file": "m.obj", "mesh_scale": 2}, "count": 3}]})";
    Scene of_data(text, "level.json");
    of_data.give("p.json", bend(10));
    of_data.give("m.obj", MeshArrays{{{{{0, 0, 0}, {0, 0, 2}, {1, 0, 0}}, {0, 1, 2}}}});
    of_data.give("g.obj", MeshArrays{{{{{-90, 0, -9}, {0, 8, 200}, {90, 0, -9}}, {0, 1, 2}}}});
    const FileBytes from_data = build_afresh(of_data).files;

    write("p.json", bend(10));
    write("m.obj", "v 0 0 0\nv 0 0 2\nv 1 0 0\nf 1 2 3");
    write("g.obj", "v -90 0 -9\nv 0 8 200\nv 90 0 -9\nf 1 2 3");
    EXPECT_TRUE(from_data == build_afresh(Scene(text, "level.json")).files);

    of_data.give("m.obj", bend(1));
    EXPECT_TRUE(mentions(error_of([&] { build_afresh(of_data); }), {"layers[0]", "m.obj", "a mesh is needed"}));
}

TEST_F(Builds, TakeHeightsAsData) {
    Scene hill(
        R"({"path": [[0, 0, -4], [0, 0, 4]], "terrain": "hill", "terrain_size": [8, 6, 8], "layers": [{"kind": "place", "count": 2}]})",
        "level.json");
    hill.give("hill", Raster{1, 2, {0, 65535}});
    Context context;
    EXPECT_NEAR(build(hill, assets, context).layers.front().length(), 10, 1e-3);
}

TEST_F(Builds, RedoOnlyWhatDependsOnAnEdit) {
    const auto redone = [&] { return build_in_memory(scene, assets).stages; };
    EXPECT_EQ(redone().size(), 10);
    EXPECT_THAT(redone(), IsEmpty());

    write("road.obj", read("road.obj"));
    EXPECT_THAT(redone(), IsEmpty());

    write("post.obj", read("post.obj") + "\nv 0 0 0\n");
    EXPECT_THAT(redone(), UnorderedElementsAre("reading post.obj", "planning fence", "planning posts"));

    write("road.png", read(project() / "samples/hills.png"));
    EXPECT_THAT(redone(), UnorderedElementsAre("reading road.obj", "planning road", "planning wall"));

    Json edited = Json::parse(level_text);
    edited["layers"][1]["spacing"] = 5;
    scene = Scene(edited.dump(), "level.json");
    EXPECT_THAT(redone(), ElementsAre("planning fence"));

    scene.give("path.json", bend(12));
    EXPECT_THAT(redone(), UnorderedElementsAre("reading path.json", "planning road", "planning fence", "planning posts",
                                               "planning camera"));
    scene.give("path.json", bend(12));
    EXPECT_THAT(redone(), IsEmpty());
}

TEST_F(Builds, AreTheSameWhateverCameBefore) {
    const std::string library = read("materials.mtl");
    Json text = Json::parse(level_text);
    const std::vector<std::function<void()>> changes{
        [&] { write("path.json", bend(any_whole(0, 3) * 40)); },
        [&] {
            write("post.obj", box({0, 0, 0}, {1, any_whole(1, 2), 1}));
        },
        [&] { any_flag() ? write("materials.mtl", library) : void(std::filesystem::remove("materials.mtl")); },
        [&] { write("ground.obj", ground(any_whole(1, 2) * 90, 2, [](double, double z) { return z / 9; })); },
        [&] {
            text["layers"][static_cast<std::size_t>(any_whole(0, 4))]["offset"] = {any_whole(0, 2), 0};
        },
        [&] { text["layers"][3]["path"][1][0] = any_whole(0, 2); },
        [&] { text["layers"][3]["color"] = any_flag() ? "#102030" : "#ffffff"; },
        [&] {
            text["layers"][2]["mesh"] = {{"file", "post.obj"}, {"mesh_scale", any_whole(1, 2)}};
        },
        [&] { text[any_flag() ? "roll" : "mesh_scale"] = any_whole(1, 2); }};
    check_property(20, [&] {
        changes.at(static_cast<std::size_t>(any_whole(0, static_cast<int>(changes.size()) - 1)))();
        const Scene changed(text.dump(), "level.json");
        const Built again = build_in_memory(changed, assets);
        const Built fresh = build_afresh(changed);
        EXPECT_TRUE(again.files == fresh.files);
        EXPECT_EQ(again.said, fresh.said);
    });
}

TEST_F(Builds, DropWhatTheyNoLongerUse) {
    Scene posts(R"({"path": "p", "layers": [{"kind": "place", "count": 2}]})", "level.json");
    for (int edit = 0; edit < 40; ++edit) {
        posts.give("p", bend(edit));
        Context context;
        static_cast<void>(build(posts, assets, context));
    }
    EXPECT_EQ(assets.size(), 2 * (Assets::builds_kept + 1));
}

TEST_F(Builds, DropAtOnceWhatCameOfAFilesOldContents) {
    const Scene road(R"({"path": "path.json", "layers": [{"kind": "sweep", "mesh": "road.obj"}]})", "level.json");
    for (int edit = 0; edit < 3; ++edit) {
        write("path.json", bend(edit));
        Context context;
        static_cast<void>(build(road, assets, context));
        EXPECT_EQ(assets.size(), 3);
    }
}

TEST_F(Builds, CannotCommitAWriteThatWasCutShort) {
    Context whole;
    const Model model = build(scene, assets, whole);
    const std::set<std::string> before = listing();
    MemorySink memory;
    FileSink files({});
    for (Sink* sink : std::array<Sink*, 2>{&memory, &files}) {
        std::stop_source source;
        Context context{.stop = source.get_token(),
                        .on_progress = [&](std::string_view, double) { source.request_stop(); }};
        EXPECT_THROW(splinecast::write(model, {"new/a.obj", OutputFormat::obj}, *sink, context), Cancelled);
        sink->commit();
    }
    EXPECT_THAT(memory.files(), IsEmpty());
    EXPECT_EQ(listing(), before);
}

TEST_F(Builds, RunSideBySideWhileAnotherIsCancelled) {
    Scene other = scene;
    other.give("path.json", bend(150));  // It leaves the ground.
    const std::array<Built, 2> alone{build_afresh(scene), build_afresh(other)};
    ASSERT_NE(alone[0].said, alone[1].said);
    const auto expect_same = [&](const Scene& own, const Built& wanted) {
        const Built built = build_in_memory(own, assets);
        EXPECT_TRUE(built.files == wanted.files);
        EXPECT_EQ(built.said, wanted.said);
    };
    const std::jthread first([&] { expect_same(scene, alone[0]); });
    const std::jthread second([&] { expect_same(other, alone[1]); });
    std::stop_source source;
    const Context doomed{.stop = source.get_token(),
                         .on_progress = [&](std::string_view, double) { source.request_stop(); }};
    EXPECT_THROW(build_in_memory(scene, assets, doomed), Cancelled);
}

TEST_F(Builds, ThatAreCancelledAtAnyMomentLeaveNothing) {
    const Built wanted = build_afresh(scene);
    write("a.glb", "old");
    const std::set<std::string> before = listing();
    int cancelled = 0;
    for (int moment = 0;; moment += 1 + moment / 4, ++cancelled) {
        std::stop_source source;
        int reports = 0;
        const auto count_down = [&](std::string_view, double) { return reports++ == moment && source.request_stop(); };
        Context context{.stop = source.get_token(), .on_progress = count_down, .on_stage_end = count_down};
        Assets own;
        try {
            const Model model = build(scene, own, context);
            FileSink sink({});
            run_job(context, [&] { write_every_format(model, sink, context); });
            EXPECT_FALSE(source.stop_requested());
            break;
        } catch (const Cancelled&) {
            EXPECT_EQ(listing(), before);
            EXPECT_EQ(read("a.glb"), "old");
            EXPECT_TRUE(moment > 9 || build_in_memory(scene, own).files == wanted.files);
        }
    }
    EXPECT_GT(cancelled, 10);
}

TEST_F(Builds, NameAFaultInThePathBeforeOneInAMeshThatIsReadBesideIt) {
    write("bad.json", "[" + std::string(1'000'000, ' '));
    write("bad.obj", "f 1 2 3\n");
    EXPECT_EQ(shell("mkfifo silent.obj; splinecast sweep bad.json silent.obj -o a.glb --threads 2").status, 1);
    EXPECT_THAT(run("sweep bad.json bad.obj -o a.glb --threads 2", 1).err,
                AllOf(HasSubstr("bad.json"), Not(HasSubstr("bad.obj"))));
    EXPECT_THAT(run("sweep path.json bad.obj -o a.glb --threads 2", 1).err, HasSubstr("bad.obj"));
}

TEST_F(Builds, ShowTheirStagesWhenVerbose) {
    const std::string job = "sweep path.json road.obj -o a.glb";
    const std::string said = run(job + " --verbose").err;
    EXPECT_TRUE(mentions(said, {" ms  reading path.json\n", " ms  reading road.obj\n", " ms  planning sweep\n",
                                " ms  writing a.glb\n"}));
    EXPECT_THAT(run(job).err, Not(HasSubstr(" ms ")));
}

}  // namespace
}  // namespace splinecast
