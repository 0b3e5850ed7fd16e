// A job's context, on all its threads.
#include "core/job.hpp"

#include <atomic>
#include <numeric>
#include <thread>

#include "core/parallel.hpp"
#include "support/expect.hpp"

namespace splinecast {
namespace {

TEST(Job, GivesItsResultAndPassesOnErrors) {
    Context context{.threads = 1};
    EXPECT_EQ(run_job(context, thread_count), 1);
    EXPECT_EQ(error_of([&] { run_job(context, [] { throw Error("wrong"); }); }), "wrong");
    EXPECT_EQ(current_job(), nullptr);
}

TEST(Job, UsesNoMoreThreadsThanTheProcessAllows) {
    Context context{.threads = 1000};
    EXPECT_EQ(run_job(context, thread_count), thread_count());
}

TEST(Job, ThatIsAlreadyCancelledDoesNothing) {
    const std::stop_source source;
    source.request_stop();
    Context context{.stop = source.get_token()};
    EXPECT_THROW(run_job(context, [] { ADD_FAILURE(); }), Cancelled);
}

TEST(Job, StopsEachKindOfLoopWithinAnItemAThread) {
    using Item = std::function<void()>;
    const std::vector<std::function<void(const Item&)>> loops{
        [](const Item& item) { parallel_for(100'000, [&](std::size_t) { item(); }); },
        [](const Item& item) { parallel_in_order(100'000, [&](std::size_t, std::size_t) { item(); }); },
        [](const Item& item) { parallel_tasks(100'000, [&](std::size_t) { item(); }); },
        [](const Item& item) {
            run_pipeline({2, [](std::size_t) { return true; }, [](std::size_t) {}, [&](std::size_t) { item(); }});
        }};
    for (const auto& loop : loops) {
        std::stop_source source;
        Context context{.stop = source.get_token(), .threads = 2};
        std::atomic<int> begun{0};
        std::atomic<int> late{0};
        const Item item = [&] {
            late += source.stop_requested() ? 1 : 0;
            if (++begun == 500) {
                source.request_stop();
            }
        };
        EXPECT_THROW(run_job(context, [&] { loop(item); }), Cancelled);
        EXPECT_LE(late, 2);
    }
}

TEST(Job, NeverLetsAnInnerLoopReturnHalfDone) {
    std::atomic<int> half_done{0};
    for (int round = 0; round < 200; ++round) {
        const auto outer = [&](std::size_t item) {
            if (item == 5) {
                throw Error("wrong");
            }
            std::atomic<int> done{0};
            parallel_for(2000, [&](std::size_t) { ++done; });
            half_done += done == 2000 ? 0 : 1;
        };
        EXPECT_EQ(error_of([&] { parallel_for(16, outer); }), "wrong");
    }
    EXPECT_EQ(half_done, 0);
}

TEST(Job, ReportsProgressInOrderFromNoneToAll) {
    std::vector<double> fractions;
    Context context{.on_progress = [&](std::string_view, double fraction) { fractions.push_back(fraction); }};
    run_job(context, [] {
        ProgressMeter meter("counting", 7);
        parallel_for(7000, [&](std::size_t) { meter.advance(0.001); });
    });
    EXPECT_EQ(fractions.front(), 0);
    EXPECT_EQ(fractions.back(), 1);
    EXPECT_EQ(std::ranges::adjacent_find(fractions, std::greater_equal()), fractions.end());
}

}  // namespace
}  // namespace splinecast
