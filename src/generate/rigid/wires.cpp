#include "generate/rigid/wires.hpp"

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/limits.hpp"

namespace splinecast {
namespace {

constexpr double most_chords = 10'000;

/// The sides of a polygon that is within the tolerance of a circle.
Index sides_for(double radius, double tolerance) {
    constexpr double fewest = 4;
    constexpr double most = 64;
    return static_cast<Index>(
        std::clamp(std::ceil(pi / std::acos(std::max(0.0, 1 - tolerance / radius))), fewest, most));
}

class WireBlocks final : public BlockSource {
public:
    WireBlocks(std::vector<Wires::Hung> wires, const WireOptions& options, double tolerance, const Vec3& origin)
        : wires_(std::move(wires)),
          surfaces_{{options.paint ? options.paint->material() : nullptr}},
          radius_(options.radius),
          sides_(sides_for(radius_, tolerance)),
          origin_(origin) {
        BlockPacker packer(1);
        for (const Wires::Hung& wire : wires_) {
            const Counts counts{sides_ * (wire.chords + 3), 2 * (sides_ * wire.chords + sides_ - 2)};
            packer.add(wire.chords, {&counts, 1}, 0, wire.chunk);
        }
        blocks_ = std::move(packer).finish();
    }

    [[nodiscard]] const std::vector<Surface>& surfaces() const override { return surfaces_; }
    [[nodiscard]] const std::vector<BlockPlan>& blocks() const override { return blocks_.plans; }

    void fill(std::size_t block, Fill /*what*/, std::vector<Geometry>& parts) const override {
        parts.resize(1);
        parts.front().clear();
        for (std::size_t wire = blocks_.first_items[block]; wire < blocks_.first_items[block + 1]; ++wire) {
            add_tube(wires_[wire], parts.front());
        }
    }

private:
    /// Adds a ring of vertices, and gives the index of the first. A `cap` of 1 or -1 faces them forward or back.
    Index add_ring(const Catenary& curve, double share, double cap, Geometry& part) const {
        const auto first = static_cast<Index>(part.positions.size());
        const Vec3 centre = curve.position(share) - origin_;
        const Vec3 forward = curve.tangent(share);
        const Vec3 left = level_left(curve.tangent(0.5));
        const Vec3 up = glm::cross(forward, left);
        for (Index side = 0; side < sides_; ++side) {
            const double angle = full_turn * side / sides_;
            const Vec3 outward = left * std::cos(angle) + up * std::sin(angle);
            part.positions.emplace_back(centre + outward * radius_);
            part.normals.emplace_back(glm::normalize(cap == 0 ? outward : forward * cap));
        }
        return first;
    }

    void add_tube(const Wires::Hung& wire, Geometry& part) const {
        Index near = add_ring(wire.curve, 0, 0, part);
        for (std::size_t chord = 1; chord <= wire.chords; ++chord) {
            const Index far =
                add_ring(wire.curve, static_cast<double>(chord) / static_cast<double>(wire.chords), 0, part);
            for (Index side = 0; side < sides_; ++side) {
                const Index next = (side + 1) % sides_;
                part.indices.insert(part.indices.end(),
                                    {near + side, near + next, far + next, near + side, far + next, far + side});
            }
            near = far;
        }
        const Index start = add_ring(wire.curve, 0, -1, part);
        const Index end = add_ring(wire.curve, 1, 1, part);
        for (Index side = 1; side + 1 < sides_; ++side) {
            part.indices.insert(part.indices.end(),
                                {start, start + side + 1, start + side, end, end + side, end + side + 1});
        }
    }

    std::vector<Wires::Hung> wires_;
    std::vector<Surface> surfaces_;
    double radius_;
    Index sides_;
    Vec3 origin_;
    BlockPacker::Blocks blocks_;
};

}  // namespace

void check_wires(const WireOptions& options) {
    check_finite("a wire's sag or radius", {options.sag, options.radius});
    for (const Vec2& place : options.places) {
        check_finite("a wire's place", {place.x, place.y});
    }
    if (options.sag < 0 || options.radius <= 0) {
        throw Error("a wire's sag must be 0 or more, and its radius above 0");
    }
}

// A wire that is fixed at or under the ground is meant to be there.
bool Wires::dips_into_ground(const Hung& wire) const {
    constexpr double fewest_looks = 8;
    constexpr double most_looks = 256;
    const Ground& ground = *ground_->terrain->ground();
    const auto clearance = [&](double share) {
        const Vec3 point = wire.curve.position(share);
        return point.y - ground.height(in_plan(point));
    };
    if (clearance(0) <= ground_->tolerance || clearance(1) <= ground_->tolerance) {
        return false;
    }
    const double looks =
        std::clamp(std::ceil(glm::distance(wire.curve.position(0), wire.curve.position(1))), fewest_looks, most_looks);
    for (int look = 1; look < looks; ++look) {
        if (clearance(look / looks) < -ground_->tolerance) {
            return true;
        }
    }
    return false;
}

void Wires::hang(const std::vector<WireSpan>& spans, const Subject& subject, Diagnostics& diagnostics) {
    check_tolerance(ground_->tolerance);
    std::optional<double> last_warned;
    for (const auto& [start, end, on_path, chunk] : spans) {
        stop_if_cancelled();
        const Catenary curve(start, end, options_->sag);
        const double chords = curve.chords_for(ground_->tolerance / 2);
        if (chords > most_chords) {
            throw Error(
                fmt::format("a wire would take {:.0f} straight parts, past the limit of {}; use a smaller --sag or a "
                            "larger --tolerance",
                            chords, most_chords));
        }
        wires_.push_back({curve, static_cast<std::size_t>(chords), chunk});
        if (ground_->terrain && last_warned != on_path.from && dips_into_ground(wires_.back())) {
            last_warned = on_path.from;
            subject.warn(WarningKind::terrain, on_path,
                         "a wire dips into the ground; use a smaller spacing or --sag, or fix it higher", diagnostics);
        }
    }
}

void Wires::add_to(LayerPlan& layer) && {
    if (!wires_.empty()) {
        layer.blocks.push_back(
            std::make_shared<const WireBlocks>(std::move(wires_), *options_, ground_->tolerance / 2, layer.origin));
    }
}

}  // namespace splinecast
