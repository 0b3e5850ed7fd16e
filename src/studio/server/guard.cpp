#include "studio/server/guard.hpp"

#include <random>

#include <fmt/core.h>
#include <httplib.h>

#include "core/words.hpp"

namespace splinecast::studio {
namespace {

/// 128 bits from the system's own source of randomness.
std::string random_token() {
    std::random_device source("/dev/urandom");
    return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

/// It takes as long wherever the texts differ, so timing tells nothing of the token.
bool is_same_secret(const std::string& given, const std::string& secret) {
    unsigned difference = given.size() == secret.size() ? 0 : 1;
    for (std::size_t i = 0; i < std::min(given.size(), secret.size()); ++i) {
        difference |= static_cast<unsigned char>(given[i] ^ secret[i]);
    }
    return difference == 0;
}

}  // namespace

/// A browser leaves HTTP's usual port out of Host and Origin.
Guard::Guard(int port) : token_(random_token()) {
    constexpr int usual_port = 80;
    host_ = port == usual_port ? "127.0.0.1" : fmt::format("127.0.0.1:{}", port);
}

std::string Guard::address() const {
    return fmt::format("http://{}/?token={}", host_, token_);
}

std::optional<Guard::Refusal> Guard::refusal_of(const httplib::Request& request) const {
    // Another site can point its own name at 127.0.0.1 (DNS rebinding), but the browser still sends that name.
    if (request.get_header_value("Host") != host_) {
        return Refusal{status::forbidden, "This is not the studio's address. Open the one that it printed."};
    }
    if ((request.method != "GET" || request.has_header("Origin")) &&
        request.get_header_value("Origin") != "http://" + host_) {
        return Refusal{status::forbidden, "Only the studio's own page may ask for this."};
    }
    if (!is_same_secret(request.get_param_value("token"), token_)) {
        return Refusal{status::forbidden, "The token is missing or old. Open the address that the studio printed."};
    }
    // A chunked or compressed body could grow past the limit as it is read.
    if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
        (request.method != "GET" && !request.has_header("Content-Length"))) {
        return Refusal{status::length_required, "A body must be plain, and state its length."};
    }
    if (parse_number(request.get_header_value("Content-Length")).value_or(0) > most_body_bytes) {
        return Refusal{status::too_large, "The scene and its path are past the studio's limit of 64 MiB."};
    }
    return std::nullopt;
}

}  // namespace splinecast::studio
