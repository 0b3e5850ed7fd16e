// A reader's access to the file system, which records what the reader saw so that its result can be used again.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "platform/file_view.hpp"
#include "platform/input_file.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {

/// All that a reader learned from the file system: the contents of files, and which names were there.
class Evidence {
public:
    /// Whether a reader would learn the same now. A file is read again only if its stamp leaves that in doubt, and a
    /// file that was saved with the same bytes has not changed. What came from a pipe never holds.
    [[nodiscard]] bool still_holds(const FileView& view = FileView::disk());

private:
    friend class Inputs;

    std::vector<std::function<bool(const FileView&)>> checks_;
};

class Inputs {
public:
    /// Both arguments must outlive this object.
    explicit Inputs(Diagnostics& diagnostics, const FileView& view = FileView::disk())
        : diagnostics_(&diagnostics), view_(&view) {}

    /// The file's bytes. The file is added to the diagnostics' `files_read`.
    [[nodiscard]] std::string read(const std::filesystem::path& file);
    /// Like `read`, but gives the text as `decode_text` does.
    [[nodiscard]] std::string read_text(const std::filesystem::path& file);

    [[nodiscard]] bool has_file(const std::filesystem::path& file);
    /// The file of that name in the folder, or else one whose name differs only in case.
    [[nodiscard]] std::optional<std::filesystem::path> find_in_any_case(const std::filesystem::path& folder,
                                                                        const std::string& name);

    [[nodiscard]] Diagnostics& diagnostics() const { return *diagnostics_; }
    [[nodiscard]] const Evidence& evidence() const { return evidence_; }

private:
    Diagnostics* diagnostics_;
    const FileView* view_;
    Evidence evidence_;
};

}  // namespace splinecast
