// Times BoxTree beside Boost.Geometry's rtree and Bullet's btDbvt, on the same edits and queries.
#include <algorithm>
#include <array>
#include <chrono>
#include <numeric>
#include <random>

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <boost/geometry.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <fmt/core.h>
#include <splinecast/box_tree.hpp>

namespace {

using splinecast::BoxTree;
using Bounds = BoxTree::Bounds;

constexpr std::size_t box_count = 200'000;
constexpr std::size_t edits_per_frame = 1000;
constexpr int rounds = 5;
constexpr std::array<const char*, 4> operations{"insert", "move", "query", "erase"};

/// Props on a plain 4 km across. Every number is a whole eighth, so that Bullet's floats give the same answers.
struct Workload {
    std::vector<Bounds> first;
    std::vector<Bounds> moved;
    std::vector<Bounds> queries;
    std::vector<std::size_t> order = std::vector<std::size_t>(box_count);

    Workload() {
        std::mt19937 random(1);
        const auto any = [&](unsigned x, unsigned y) {
            return glm::dvec3{random() % (8 * x), random() % (8 * y), random() % (8 * x)} / 8.0;
        };
        for (std::size_t i = 0; i < box_count; ++i) {
            const glm::dvec3 corner = any(4000, 50);
            const glm::dvec3 step = any(10, 2) - glm::dvec3(5, 1, 5);
            const glm::dvec3 centre = any(4000, 50);
            first.push_back({corner, corner + any(5, 5)});
            moved.push_back({first.back().min + step, first.back().max + step});
            queries.push_back({centre - 15.0, centre + 15.0});
        }
        std::iota(order.begin(), order.end(), 0);
        std::shuffle(order.begin(), order.end(), random);
    }
};

/// It pays for a rebalance every frame. Bullet is not made to, and the rtree balances as it goes.
struct Ours {
    BoxTree tree;
    std::size_t edits = 0;

    void count_edit() {
        if (++edits % edits_per_frame == 0) {
            tree.rebalance(edits_per_frame / 4);
        }
    }
    void insert(std::size_t id, const Bounds& box) {
        tree.insert({id, box});
        count_edit();
    }
    void move(std::size_t id, const Bounds&, const Bounds& to) {
        tree.move(id, to);
        count_edit();
    }
    void erase(std::size_t id, const Bounds&) {
        tree.erase(id);
        count_edit();
    }
    void query(const Bounds& box, std::size_t& hits) const {
        tree.query(box, [&](const BoxTree::Item&) { ++hits; });
    }
};

struct Rtree {
    using Point = boost::geometry::model::point<float, 3, boost::geometry::cs::cartesian>;
    using Box = boost::geometry::model::box<Point>;
    using Value = std::pair<Box, std::size_t>;
    boost::geometry::index::rtree<Value, boost::geometry::index::quadratic<16>> tree;

    static Point point(const glm::vec3& v) { return {v.x, v.y, v.z}; }
    static Box box_of(const Bounds& box) { return {point(box.min), point(box.max)}; }

    void insert(std::size_t id, const Bounds& box) { tree.insert({box_of(box), id}); }
    void erase(std::size_t id, const Bounds& box) { tree.remove(Value{box_of(box), id}); }
    void move(std::size_t id, const Bounds& from, const Bounds& to) {
        erase(id, from);
        insert(id, to);
    }
    void query(const Bounds& box, std::size_t& hits) {
        found.clear();
        hits += tree.query(boost::geometry::index::intersects(box_of(box)), std::back_inserter(found));
    }

    std::vector<Value> found;
};

struct Dbvt : btDbvt::ICollide {
    btDbvt tree;
    std::vector<btDbvtNode*> leaves = std::vector<btDbvtNode*>(box_count);
    btNodeStack stack;
    std::size_t* counter = nullptr;

    static btVector3 point(const glm::vec3& v) { return {v.x, v.y, v.z}; }
    static btDbvtVolume box_of(const Bounds& box) { return btDbvtVolume::FromMM(point(box.min), point(box.max)); }

    using btDbvt::ICollide::Process;
    void Process(const btDbvtNode*) override { ++*counter; }
    void insert(std::size_t id, const Bounds& box) { leaves[id] = tree.insert(box_of(box), nullptr); }
    void erase(std::size_t id, const Bounds&) { tree.remove(leaves[id]); }
    void move(std::size_t id, const Bounds&, const Bounds& to) {
        btDbvtVolume volume = box_of(to);
        tree.update(leaves[id], volume);
    }
    void query(const Bounds& box, std::size_t& hits) {
        counter = &hits;
        tree.collideTVNoStackAlloc(tree.m_root, box_of(box), stack, *this);
    }
};

/// The least seconds that each operation has taken, and how many boxes the queries found.
struct Timing {
    std::array<double, operations.size()> seconds{1e9, 1e9, 1e9, 1e9};
    std::size_t hits = 0;

    [[nodiscard]] double total() const { return std::accumulate(seconds.begin(), seconds.end(), 0.0); }

    template <typename Tree>
    void add_round(const Workload& work) {
        Tree tree;
        hits = 0;
        time(0, work, [&](std::size_t id) { tree.insert(id, work.first[id]); });
        time(1, work, [&](std::size_t id) { tree.move(id, work.first[id], work.moved[id]); });
        time(2, work, [&](std::size_t id) { tree.query(work.queries[id], hits); });
        time(3, work, [&](std::size_t id) { tree.erase(id, work.moved[id]); });
    }

    template <typename Action>
    void time(std::size_t operation, const Workload& work, const Action& action) {
        const auto start = std::chrono::steady_clock::now();
        for (std::size_t i = 0; i < box_count; ++i) {
            action(operation == 0 ? i : work.order[i]);
        }
        seconds.at(operation) = std::min(
            seconds.at(operation), std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
};

void print_row(const char* name, double ours, double rtree, double dbvt) {
    fmt::print("{:<8} BoxTree {:6.1f} ms   rtree {:6.1f} ms   btDbvt {:6.1f} ms   ratio {:.2f}\n", name, ours * 1000,
               rtree * 1000, dbvt * 1000, std::min(rtree, dbvt) / ours);
}

int compare() {
    const Workload work;
    Timing ours;
    Timing rtree;
    Timing dbvt;
    for (int round = 0; round < rounds; ++round) {
        ours.add_round<Ours>(work);
        rtree.add_round<Rtree>(work);
        dbvt.add_round<Dbvt>(work);
    }
    if (ours.hits != rtree.hits || ours.hits != dbvt.hits) {
        fmt::print(stderr, "The trees disagree: they found {}, {} and {} boxes.\n", ours.hits, rtree.hits, dbvt.hits);
        return 1;
    }
    fmt::print("{} of each operation, best of {}. A ratio is the faster peer's time over BoxTree's.\n", box_count,
               rounds);
    for (std::size_t i = 0; i < operations.size(); ++i) {
        print_row(operations.at(i), ours.seconds.at(i), rtree.seconds.at(i), dbvt.seconds.at(i));
    }
    print_row("overall", ours.total(), rtree.total(), dbvt.total());
    return 0;
}

}  // namespace

int main() {
    try {
        return compare();
    } catch (const std::exception& error) {
        static_cast<void>(std::fputs(error.what(), stderr));
        return 1;
    }
}
