// What an output's name stands for: a file, perhaps by way of links, or one of the process's own descriptors.
#pragma once

#include <filesystem>
#include <optional>

namespace splinecast {

/// The file that a write to this name would change. One of the process's descriptors is given as /dev/fd/N.
[[nodiscard]] std::filesystem::path resolved(std::filesystem::path file);

/// The descriptor that a name such as `-`, /dev/stdout or /dev/fd/3 stands for, or a link to one of those.
[[nodiscard]] std::optional<int> descriptor_named(const std::filesystem::path& file);

/// False for a descriptor or a device, whose folder is no place for an MTL file or a buffer.
[[nodiscard]] bool can_have_side_files(const std::filesystem::path& file);

}  // namespace splinecast
