#include "formats/common/ordered_text.hpp"

#include <memory>
#include <vector>

#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include "core/progress.hpp"

namespace splinecast {
namespace {

/// A few hundred kilobytes of text, which stays in a core's cache until it is written.
constexpr std::size_t rows_per_batch = 4096;

struct Batch {
    std::shared_ptr<const Rows> rows;
    std::size_t first = 0;
    std::size_t end = 0;
    std::string text;
};

}  // namespace

void write_row_groups(OutputFile& file, std::size_t groups, const std::function<Rows(std::size_t)>& make) {
    // No more are ever in the pipeline, and they leave it in order, so each is free by the time its turn comes again.
    std::vector<Batch> batches(2 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
    std::size_t started = 0;
    std::size_t next_group = 0;
    std::size_t next_row = 0;
    auto rows = std::make_shared<const Rows>();
    Progress progress("writing", groups);
    const auto start = [&](tbb::flow_control& flow) -> Batch* {
        for (; next_row == rows->count; next_row = 0) {
            if (next_group == groups) {
                flow.stop();
                return nullptr;
            }
            rows = std::make_shared<const Rows>(make(next_group++));
        }
        Batch& batch = batches[started++ % batches.size()];
        batch.rows = rows;
        batch.first = next_row;
        batch.end = next_row = std::min(rows->count, next_row + rows_per_batch);
        progress.advance(static_cast<double>(batch.end - batch.first) / static_cast<double>(rows->count));
        return &batch;
    };
    const auto fill = [](Batch* batch) {
        batch->text.clear();
        for (std::size_t row = batch->first; row < batch->end; ++row) {
            batch->rows->append(row, batch->text);
        }
        batch->rows.reset();
        return batch;
    };
    const auto write = [&](const Batch* batch) { file.append(batch->text); };
    tbb::parallel_pipeline(batches.size(),
                           tbb::make_filter<void, Batch*>(tbb::filter_mode::serial_in_order, start) &
                               tbb::make_filter<Batch*, Batch*>(tbb::filter_mode::parallel, fill) &
                               tbb::make_filter<Batch*, void>(tbb::filter_mode::serial_in_order, write));
}

void write_rows(OutputFile& file, const Rows& rows) {
    write_row_groups(file, 1, [&](std::size_t) { return rows; });
}

}  // namespace splinecast
