#include "studio/replies/packet.hpp"

#include <array>

#include <fmt/core.h>

#include "core/digest.hpp"

namespace splinecast::studio {

std::string Blobs::add(const Bytes& bytes) {
    std::string id = fmt::format("#{:x}", Digest().add(bytes.view).value());
    by_id_.try_emplace(id, bytes);
    return id;
}

Json fault_entry(const Error& error) {
    return {{"message", error.what()}, {"file", error.location().file}, {"key", error.location().key}};
}

std::vector<Bytes> Packet::on_the_wire() && {
    std::vector<Bytes> parts(2);
    Json& listed = json["blobs"] = Json::array();
    for (const auto& [id, bytes] : blobs.by_id()) {
        listed.push_back({id, bytes.view.size()});
        parts.push_back(bytes);
    }
    // Names from files may be in any encoding.
    parts[1] = Bytes::holding(json.dump(-1, ' ', false, Json::error_handler_t::replace));
    parts[0] = Bytes::holding(std::array{static_cast<std::uint32_t>(parts[1].view.size())});
    return parts;
}

}  // namespace splinecast::studio
