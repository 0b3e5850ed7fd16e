// Text that is made on many threads, and written in order.
#pragma once

#include <functional>
#include <string>

#include "platform/output/sink.hpp"

namespace splinecast {

/// A count of rows, and a function that appends the row with a given index to a string, from any thread.
struct Rows {
    std::size_t count = 0;
    std::function<void(std::size_t, std::string&)> append;
};

/// Appends the rows of each of `groups` in turn. `make` is called for each group in order, a little ahead of the
/// writing, so only a few groups are ever held.
void write_row_groups(OutputStream& file, std::size_t groups, const std::function<Rows(std::size_t)>& make);

void write_rows(OutputStream& file, const Rows& rows);

}  // namespace splinecast
