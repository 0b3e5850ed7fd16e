// A reply to the page: JSON, with its arrays of numbers beside it as raw bytes.
//
// On the wire it is the JSON's length in 4 bytes, the JSON, and then the blobs that its `blobs` lists as [id, size].
// Numbers are little-endian. Elsewhere in the JSON a blob stands as its id, which is a digest of its bytes, so the page
// is never sent a blob that it already has.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry.hpp"
#include "formats/common/json_document.hpp"
#include "platform/output/sink.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast::studio {

/// Bytes, with whatever keeps them alive.
struct Bytes {
    std::shared_ptr<const void> owner;
    std::string_view view;

    template <typename Values>
    static Bytes holding(Values values) {
        auto kept = std::make_shared<const Values>(std::move(values));
        return {kept, bytes_of(*kept)};
    }
};

class Blobs {
public:
    /// Each gives the id of the new blob.
    std::string add(const Bytes& bytes);
    template <typename Value>
    std::string add(std::vector<Value> values) {
        return add(Bytes::holding(std::move(values)));
    }

    void add_all(const Blobs& more) { by_id_.insert(more.by_id_.begin(), more.by_id_.end()); }
    void drop(const std::string& id) { by_id_.erase(id); }

    [[nodiscard]] const std::map<std::string, Bytes>& by_id() const { return by_id_; }

private:
    std::map<std::string, Bytes> by_id_;
};

struct Packet {
    Json json = Json::object();
    Blobs blobs;

    /// The parts to send, in order. No blob is copied.
    [[nodiscard]] std::vector<Bytes> on_the_wire() &&;
};

[[nodiscard]] inline Json as_list(const Vec3& v) {
    return {v.x, v.y, v.z};
}

/// `Fault` in page/engine/protocol.ts.
[[nodiscard]] Json fault_entry(const Error& error);

}  // namespace splinecast::studio
