// What the page can ask for. page/engine/protocol.ts gives the form of each request and reply.
//
// The page holds the documents, and sends them with each request, so nothing here is lost with the server.
#pragma once

#include <map>
#include <mutex>
#include <stop_token>

#include "studio/project/opening.hpp"
#include "studio/replies/model_reply.hpp"

namespace splinecast::studio {

/// Several requests may use it at once.
class Api {
public:
    /// `file` is in the working folder, which is the project's. Throws if it cannot be opened.
    Api(const fs::path& file, const fs::path& samples);

    /// Throws Forbidden, Conflict or another Error, or Cancelled if a newer build has replaced this one.
    [[nodiscard]] Packet answer(const std::string& call, const JsonPlace& request);

private:
    struct RunningBuild {
        double serial = 0;
        std::stop_source stop;
    };

    Packet start(const JsonPlace& request);
    Packet files(const JsonPlace& request);
    Packet read(const JsonPlace& request);
    Packet versions(const JsonPlace& request);
    Packet path(const JsonPlace& request);
    Packet ground(const JsonPlace& request);
    Packet runs(const JsonPlace& request);
    Packet model(const JsonPlace& request);
    Packet save(const JsonPlace& request);
    Packet export_to(const JsonPlace& request);

    /// Cancels the tab's older build. If a newer one has come first, the token is stopped already.
    std::stop_token begin_build(const std::string& tab, double serial);

    Project project_;
    Assets assets_;
    Opening opening_;
    ModelReplies models_;
    std::mutex builds_mutex_;
    std::map<std::string, RunningBuild> builds_;  // By tab.
    std::mutex saving_mutex_;
};

}  // namespace splinecast::studio
