// A sink whose files go to disk, and replace the old ones atomically.
#pragma once

#include <filesystem>
#include <list>
#include <map>
#include <vector>

#include "core/digest.hpp"
#include "platform/output/output_file.hpp"

namespace splinecast {

/// A sink that is destroyed without `commit` leaves nothing: no temporary file, and no folder that it made.
class FileSink final : public Sink {
public:
    /// An output that is one of the `inputs` is refused.
    explicit FileSink(std::vector<std::filesystem::path> inputs) : inputs_(std::move(inputs)) {}
    ~FileSink() override;

    /// Throws if `open` would refuse the name, so that a job can find that out before it writes anything.
    void check(const std::filesystem::path& file) const;

    using Sink::open;
    OutputFile& open(const std::filesystem::path& file, Access access, Role role) override;
    void add_side_file(const std::filesystem::path& file, std::string_view bytes) override;
    void commit() override;
    void discard() noexcept override;

private:
    void make_folders(const std::filesystem::path& folder);

    std::vector<std::filesystem::path> inputs_;
    std::vector<std::filesystem::path> made_folders_;
    std::map<std::filesystem::path, std::optional<Digest>>
        taken_;                    // Each target, with a digest of a side file that came whole.
    std::list<OutputFile> files_;  // Side files first.
};

}  // namespace splinecast
