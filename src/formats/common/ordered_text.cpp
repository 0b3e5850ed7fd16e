#include "formats/common/ordered_text.hpp"

#include <memory>
#include <vector>

#include "core/job.hpp"
#include "core/parallel.hpp"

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

void write_row_groups(OutputStream& file, std::size_t groups, const std::function<Rows(std::size_t)>& make) {
    std::vector<Batch> batches(2 * thread_count());
    std::size_t next_group = 0;
    std::size_t next_row = 0;
    auto rows = std::make_shared<const Rows>();
    ProgressMeter progress("writing", groups);
    const auto start = [&](std::size_t slot) {
        for (; next_row == rows->count; next_row = 0) {
            if (next_group == groups) {
                return false;
            }
            rows = std::make_shared<const Rows>(make(next_group++));
        }
        Batch& batch = batches[slot];
        batch.rows = rows;
        batch.first = next_row;
        batch.end = next_row = std::min(rows->count, next_row + rows_per_batch);
        progress.advance(static_cast<double>(batch.end - batch.first) / static_cast<double>(rows->count));
        return true;
    };
    const auto fill = [&](std::size_t slot) {
        Batch& batch = batches[slot];
        batch.text.clear();
        for (std::size_t row = batch.first; row < batch.end; ++row) {
            batch.rows->append(row, batch.text);
        }
        batch.rows.reset();
    };
    run_pipeline({batches.size(), start, fill, [&](std::size_t slot) { file.append(batches[slot].text); }});
}

void write_rows(OutputStream& file, const Rows& rows) {
    write_row_groups(file, 1, [&](std::size_t) { return rows; });
}

}  // namespace splinecast
