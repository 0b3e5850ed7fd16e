// The files that one job writes, which replace the old ones all together or not at all.
#pragma once

#include <filesystem>
#include <list>
#include <map>
#include <vector>

#include "core/interrupt.hpp"
#include "platform/output_file.hpp"

namespace splinecast {

/// A side file is one that a main file refers to. It is put in place first, so that no reader finds it missing.
enum class Role { side, main };

/// If it ends without `commit`, it leaves nothing: no temporary file, and no folder that it made.
class OutputSet {
public:
    /// An output that is one of the `inputs` is refused.
    explicit OutputSet(std::vector<std::filesystem::path> inputs) : inputs_(std::move(inputs)) {}
    OutputSet(const OutputSet&) = delete;
    OutputSet& operator=(const OutputSet&) = delete;
    ~OutputSet();

    /// Throws if `open` would refuse the name, so that a job can find that out before it writes anything.
    void check(const std::filesystem::path& file) const;

    /// The file lives as long as the set.
    OutputFile& open(const std::filesystem::path& file, Access access = Access::in_order, Role role = Role::main);

    /// Two main files may ask for the same side file, if they agree on its bytes. Those must outlive the set.
    void add_side_file(const std::filesystem::path& file, std::string_view bytes);

    void commit();

private:
    void make_folders(const std::filesystem::path& folder);

    TidyingNeeded tidying_;
    std::vector<std::filesystem::path> inputs_;
    std::vector<std::filesystem::path> made_folders_;
    std::map<std::filesystem::path, std::string_view> taken_;  // Each target, with its bytes if they were given whole.
    std::list<OutputFile> files_;                              // Side files first.
};

}  // namespace splinecast
