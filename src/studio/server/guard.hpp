// Tells the studio's own page from everyone else: other users of the machine, and other sites in the same browser.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace httplib {
struct Request;
}

namespace splinecast::studio {

class Guard {
public:
    static constexpr std::size_t most_body_bytes = std::size_t{64} << 20U;

    struct Refusal {
        int status;
        const char* reason;
    };

    /// Makes a new random token.
    explicit Guard(int port);

    [[nodiscard]] const std::string& token() const { return token_; }
    [[nodiscard]] std::string address() const;

    /// Looks only at the request's head, so that no body is read for a stranger. Nothing if it may go on.
    [[nodiscard]] std::optional<Refusal> refusal_of(const httplib::Request& request) const;

private:
    std::string host_;
    std::string token_;
};

/// The HTTP statuses that the studio gives.
namespace status {
constexpr int bad_request = 400;
constexpr int forbidden = 403;
constexpr int conflict = 409;
constexpr int length_required = 411;
constexpr int too_large = 413;
constexpr int failed = 500;
}  // namespace status

}  // namespace splinecast::studio
