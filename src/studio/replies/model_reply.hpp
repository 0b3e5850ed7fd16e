// Builds the page's scene, and describes the model and what the build had to say.
#pragma once

#include <map>
#include <mutex>

#include "model/model.hpp"
#include "scene/assets.hpp"
#include "scene/scene.hpp"
#include "splinecast/context.hpp"
#include "studio/replies/packet.hpp"

namespace splinecast::studio {

/// It keeps the shapes of the last model, so a layer that an edit has not touched is not filled again. Several requests
/// may use it at once.
class ModelReplies {
public:
    /// `ModelReply` in page/engine/protocol.ts. Call it within the context's job.
    [[nodiscard]] Packet reply_for(const Scene& scene, Assets& assets, Context& context);

private:
    struct Shown {
        Layer layer;  // Holding it keeps its address from being used again.
        std::shared_ptr<const Packet> shapes;
    };

    std::shared_ptr<const Packet> shapes_for(const Layer& layer);
    void keep_only(const Model& model);

    std::mutex mutex_;
    std::map<const LayerPlan*, Shown> shown_;
};

}  // namespace splinecast::studio
