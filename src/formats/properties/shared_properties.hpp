// Copies a feature's properties to each of its paths, in bounded memory.
//
// A small file could give a million parts a megabyte of properties each. So a feature's first path has them all, and
// the other copies draw on one budget for the file. Once that is spent, they hold only the keys that options read.
#pragma once

#include "formats/common/path_reading.hpp"

namespace splinecast {

class SharedProperties {
public:
    /// `reading` must outlive this.
    explicit SharedProperties(const PathReading& reading);

    void begin_feature(Properties properties);

    /// The properties of the feature's next path. The first copy that is cut short gives a note.
    [[nodiscard]] Properties next_copy();

private:
    const PathReading& reading_;
    std::vector<std::string> needed_keys_;
    Properties whole_;
    std::size_t whole_bytes_ = 0;
    bool is_first_copy_ = true;
    std::size_t spent_bytes_ = 0;
    bool has_noted_ = false;
};

}  // namespace splinecast
