// One sun with hard shadows, and light from the sky. Both sides of every face are drawn.
#include "render/picture.hpp"

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "core/srgb.hpp"
#include "path/spline/distances.hpp"
#include "render/annotations.hpp"
#include "render/stage.hpp"
#include "spatial/ray_bundle.hpp"

namespace splinecast {
namespace {

// The sun is over the left shoulder of the `iso` view, so that shadows fall where they are seen.
const Vec3 to_sun = glm::normalize(Vec3(-0.42, 0.72, 0.55));
const Vec3 sunlight(0.72, 0.69, 0.62);
const Vec3 skylight(0.30, 0.32, 0.36);
const Vec3 groundlight(0.17, 0.16, 0.15);
constexpr double headlight = 0.12;  // A light at the eye, which shows the shape of what is in shadow.

// A mid blue-grey, against which white, grey and black all show.
const Vec3 backdrop(0.24, 0.31, 0.41);
const Vec3 zenith(0.16, 0.30, 0.62);
const Vec3 horizon(0.62, 0.72, 0.84);

/// Where a pixel is sampled, on a grid of 12 by 12. No two samples share a row or a column, and nor do any two of the
/// first four on a grid of 4 by 4.
constexpr std::array<std::array<int, 2>, 12> sample_places{
    {{4, 1}, {10, 4}, {7, 10}, {1, 7}, {0, 2}, {9, 0}, {11, 9}, {2, 11}, {6, 3}, {8, 6}, {5, 8}, {3, 5}}};

/// If the first four samples differ by more than this, the pixel holds an edge and gets the rest.
constexpr double edge_contrast = 0.06;

/// Each sample's rank as a threshold of opacity. A sample sees a translucent surface as solid or as absent, and the
/// fraction of samples that see it as solid approximates its opacity.
constexpr auto opacity_ranks = std::to_array({1, 7, 4, 10, 0, 6, 3, 9, 2, 8, 5, 11});

class Painter {
public:
    Painter(const Stage& stage, const Camera& camera) : stage_(stage), camera_(camera) {}

    [[nodiscard]] Vec3 pixel(const Vec2& corner) const {
        Vec3 sum(0);
        Box spread;
        for (std::size_t first = 0; first < sample_places.size(); first += bundle_size) {
            if (first == bundle_size && glm::length(spread.size()) < edge_contrast) {
                return sum / static_cast<double>(bundle_size);
            }
            for (const Vec3& light : sample(corner, first)) {
                spread.add(glm::sqrt(glm::max(light, 0.0)));
                sum += light;
            }
        }
        return sum / static_cast<double>(sample_places.size());
    }

private:
    [[nodiscard]] Vec3 background(const Vec3& direction) const {
        if (!camera_.has_perspective()) {
            return backdrop;
        }
        return glm::mix(horizon, direction.y > 0 ? zenith : backdrop, std::sqrt(std::abs(direction.y)));
    }

    /// What a sample sees in shadow and in the sun, and the ray that decides which. That is not cast if they are alike.
    struct Shading {
        Vec3 shaded{};
        Vec3 sunlit{};
        Ray to_the_sun{{}, to_sun, -1};
    };

    [[nodiscard]] Shading shade(const Ray& ray, const World::Hit& hit) const {
        const Vec3 face = unit_or(face_normal(stage_.world().corners(hit)), -ray.direction);
        const double slant = -glm::dot(face, ray.direction);
        const double side = slant < 0 ? -1 : 1;
        const double span = camera_.pixel_size(hit.distance) / 2;
        const Vec3 colour = stage_.colour(hit, span / std::sqrt(std::abs(slant)));
        const Look& look = stage_.look(hit);
        if (look.unlit) {
            return {colour, colour};
        }
        const Vec3 normal = stage_.normal(hit) * side;
        const Vec3 light =
            glm::mix(groundlight, skylight, (normal.y + 1) / 2) + headlight * std::abs(glm::dot(normal, ray.direction));
        const double facing = std::max(0.0, glm::dot(normal, to_sun));
        const Vec3 just_above = ray.origin + ray.direction * hit.distance + face * (side * span / 2);
        return {glm::min(colour * light + look.glow, 1.0),
                glm::min(colour * (light + sunlight * facing) + look.glow, 1.0),
                {just_above, to_sun, facing > 0 ? infinity : -1}};
    }

    /// The light of four of a pixel's samples, from the one at index `first` on.
    [[nodiscard]] std::array<Vec3, bundle_size> sample(const Vec2& corner, std::size_t first) const {
        constexpr double count = sample_places.size();
        const BundleFilter is_solid = [this, first](const World::Hit& hit, std::size_t lane) {
            const Look& look = stage_.look(hit);
            return look.alpha_mode == AlphaMode::opaque ||
                   stage_.colour(hit, 0).a >= (look.alpha_mode == AlphaMode::mask
                                                   ? look.cutoff
                                                   : (opacity_ranks.at(first + lane) + 0.5) / count);
        };
        RayBundle rays;
        for (std::size_t lane = 0; lane < bundle_size; ++lane) {
            const auto [x, y] = sample_places.at(first + lane);
            rays[lane] = camera_.ray(corner + (Vec2(x, y) + 0.5) / count);
        }
        const BundleHits hits = cast_bundle(stage_.world(), rays, Wanted::nearest_hit, is_solid);
        std::array<Vec3, bundle_size> lights;
        std::array<Vec3, bundle_size> shaded;
        for (std::size_t lane = 0; lane < bundle_size; ++lane) {
            const Shading shading =
                hits[lane] ? shade(rays[lane], *hits[lane]) : Shading{.sunlit = background(rays[lane].direction)};
            std::tie(shaded[lane], lights[lane], rays[lane]) =
                std::tie(shading.shaded, shading.sunlit, shading.to_the_sun);
        }
        if (std::ranges::any_of(rays, [](const Ray& ray) { return ray.reach >= 0; })) {
            const BundleHits shadows = cast_bundle(stage_.world(), rays, Wanted::any_hit, is_solid);
            for (std::size_t lane = 0; lane < bundle_size; ++lane) {
                lights[lane] = shadows[lane] ? shaded[lane] : lights[lane];
            }
        }
        return lights;
    }

    const Stage& stage_;
    const Camera& camera_;
};

}  // namespace

void check_picture(const Model& model, const PictureOptions& options) {
    if (const std::size_t pixels = std::size_t{options.size.x} * options.size.y;
        pixels == 0 || pixels > limits::picture_pixels) {
        throw Error(fmt::format("a picture of {}x{} has {} pixels; give a --size with from 1 to the limit of {}",
                                options.size.x, options.size.y, pixels, limits::picture_pixels));
    }
    if (options.view == View::from && !(glm::distance(options.eye, options.target) > 0)) {
        throw Error("--view has its eye at its target; move one of them");
    }
    if (options.view == View::at || options.view == View::near) {
        if (!model.layers.front().plan().course) {
            throw Error(
                "the first layer has no path to find a distance on; put another first, or use --view "
                "iso");
        }
        static_cast<void>(
            checked_distance(model.layers.front().plan().course->path(), eye_distance(options), "--view"));
    }
    check_stage_size(model);
}

std::vector<unsigned char> draw_picture(const Model& model, const Looks& looks, const PictureOptions& options,
                                        const std::vector<Warning>& warnings) {
    const Stage stage(model, looks);
    const Camera camera(options, stage.world(), model.layers.front().plan().course);
    const Painter painter(stage, camera);
    ProgressMeter progress("drawing", options.size.y);
    const std::size_t width = options.size.x;
    std::vector<unsigned char> levels(3 * width * options.size.y);
    parallel_for(options.size.y, [&](std::size_t row) {
        progress.advance();
        Vec3 last_light(-1);  // Much of a row is often one colour, and sRGB is slow to work out.
        std::array<unsigned char, 3> last_levels{};
        for (std::size_t column = 0; column < width; ++column) {
            if (const Vec3 light = painter.pixel(Vec2(column, row)); light != std::exchange(last_light, light)) {
                last_levels = {srgb::level_of(light.r), srgb::level_of(light.g), srgb::level_of(light.b)};
            }
            std::ranges::copy(last_levels, &levels[3 * (row * width + column)]);
        }
    });
    if (options.annotate) {
        Canvas canvas(levels, options.size);
        annotate(model, warnings, camera, canvas);
    }
    return levels;
}

}  // namespace splinecast
