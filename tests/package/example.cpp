// Sweeps a tile along a path, from arrays to arrays, and saves the model too: example OUTPUT
#include <iostream>
#include <stop_token>

#include <splinecast/arrays.hpp>
#include <splinecast/context.hpp>
#include <splinecast/io.hpp>

static_assert(SPLINECAST_VERSION >= 100);

namespace {

splinecast::Layer plan_road(splinecast::Diagnostics& diagnostics) {
    const splinecast::Path path = splinecast::make_path({{0, 0, 0}, {0, 1, 40}, {30, 3, 70}});
    const splinecast::PartArrays slab{.positions = {{-4, 0, 0}, {4, 0, 0}, {4, 0, 8}, {-4, 0, 8}},
                                      .indices = {0, 2, 1, 0, 3, 2}};
    const splinecast::Mesh tile = splinecast::make_mesh({.parts = {slab}});
    return splinecast::sweep({path}, {.tiles = {tile}}, {}, diagnostics);
}

}  // namespace

int main(int count, char** words) {
    if (count != 2) {
        std::cerr << "usage: example OUTPUT\n";
        return 2;
    }
    const std::stop_source cancel;  // Any thread may ask this to stop the job.
    splinecast::Context context{.stop = cancel.get_token()};
    context.on_progress = [](std::string_view step, double fraction) { std::cerr << step << ' ' << fraction << '\n'; };
    try {
        const splinecast::ModelArrays model = splinecast::run_job(context, [&] {
            const splinecast::Layer road = plan_road(context.diagnostics);
            splinecast::write_model({road}, words[1], context.diagnostics);
            std::cout << road.pieces() << " tiles\n";
            return splinecast::to_arrays({road});
        });
        for (const splinecast::NodeArrays& node : model.nodes) {
            std::cout << node.name << ": " << node.parts.front().indices.size() / 3 << " triangles\n";
        }
    } catch (const splinecast::Cancelled&) {
        std::cerr << "cancelled\n";
        return 1;
    } catch (const splinecast::Error& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}
