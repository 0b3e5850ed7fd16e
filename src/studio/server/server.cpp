#include "studio/server/server.hpp"

#include <fmt/core.h>
#include <httplib.h>

#include "platform/program/signals.hpp"
#include "studio/project/documents.hpp"
#include "studio/server/guard.hpp"

namespace splinecast {

// The page's files, which the build embeds.
std::string_view studio_page_html();
std::string_view studio_page_js();
std::string_view studio_page_css();

}  // namespace splinecast

namespace splinecast::studio {
namespace {

constexpr const char* loopback = "127.0.0.1";

/// A kept-alive connection holds a thread, and a browser opens up to six.
constexpr std::size_t server_threads = 24;

/// Sends through a content provider, which httplib does not compress. Its Brotli would take a second for the script.
void send(std::vector<Bytes> parts, const char* type, httplib::Response& response) {
    std::size_t size = 0;
    for (const Bytes& part : parts) {
        size += part.view.size();
    }
    const auto provide = [parts = std::move(parts)](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        for (const Bytes& part : parts) {
            if (offset < part.view.size()) {
                const std::string_view rest = part.view.substr(offset, length);
                return sink.write(rest.data(), rest.size());
            }
            offset -= part.view.size();
        }
        return false;
    };
    response.set_content_provider(size, type, provide);
}

int status_of(const Error& error) {
    if (dynamic_cast<const Forbidden*>(&error) != nullptr) {
        return status::forbidden;
    }
    return dynamic_cast<const Conflict*>(&error) != nullptr ? status::conflict : status::bad_request;
}

/// A fault that the page is to show has its status in the packet, under a plain 200, since a browser logs any other as
/// an error of the page's own.
Packet answer_call(Api& api, const httplib::Request& request) {
    const std::string name = "the request";
    const auto failure = [](const Error& error, int status) {
        return Packet{{{"fault", fault_entry(error)}, {"status", status}}};
    };
    try {
        const Json body = parse_json(request.body, name);
        return api.answer(request.matches[1], JsonPlace(body, name));
    } catch (const Error& error) {
        return failure(error, status_of(error));
    } catch (const Cancelled&) {
        return {{{"cancelled", true}}};
    } catch (const std::bad_alloc&) {
        return failure(Error("there is not enough memory for this; use a simpler mesh or path"), status::failed);
    } catch (const std::exception& error) {
        return failure(Error(error.what()), status::failed);
    }
}

std::string with_token(std::string_view html, const std::string& token) {
    constexpr std::string_view mark = "TOKEN";
    std::string page(html);
    for (std::size_t place = page.find(mark); place != std::string::npos; place = page.find(mark, place)) {
        page.replace(place, mark.size(), token);
    }
    return page;
}

void add_routes(httplib::Server& server, Api& api, const Guard& guard) {
    const auto add_file = [&](const char* pattern, const Bytes& bytes, const char* type) {
        server.Get(pattern,
                   [=](const httplib::Request&, httplib::Response& response) { send({bytes}, type, response); });
    };
    add_file("/", Bytes::holding(with_token(studio_page_html(), guard.token())), "text/html; charset=utf-8");
    add_file("/main\\.js", {nullptr, studio_page_js()}, "text/javascript; charset=utf-8");
    add_file("/main\\.css", {nullptr, studio_page_css()}, "text/css; charset=utf-8");
    server.Post("/api/([a-z]+)", [&](const httplib::Request& request, httplib::Response& response) {
        send(answer_call(api, request).on_the_wire(), "application/octet-stream", response);
        end_unless_deferred();  // A signal waits for a save or an export.
    });
    server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
        const std::optional<Guard::Refusal> refusal = guard.refusal_of(request);
        if (!refusal) {
            return httplib::Server::HandlerResponse::Unhandled;
        }
        response.status = refusal->status;
        response.set_header("Connection", "close");  // The body is left unread.
        response.set_content(refusal->reason, "text/plain");
        return httplib::Server::HandlerResponse::Handled;
    });
}

void configure(httplib::Server& server) {
    constexpr std::size_t requests_a_connection = 1'000'000;
    server.new_task_queue = [] { return new httplib::ThreadPool(server_threads); };
    server.set_tcp_nodelay(true);
    server.set_keep_alive_max_count(requests_a_connection);
    server.set_payload_max_length(Guard::most_body_bytes);
    // httplib's default, SO_REUSEPORT, would let a second server share the port in silence.
    server.set_socket_options([](socket_t socket) {
        const int yes = 1;
        ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    server.set_default_headers(
        {{"Content-Security-Policy",
          "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
          "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
         {"X-Content-Type-Options", "nosniff"},
         {"Referrer-Policy", "same-origin"},
         {"Cross-Origin-Resource-Policy", "same-origin"},
         {"Cache-Control", "no-store"}});
}

int bind_loopback(httplib::Server& server, int port) {
    if (port == 0) {
        return server.bind_to_any_port(loopback);
    }
    return server.bind_to_port(loopback, port) ? port : -1;
}

}  // namespace

void serve(Api& api, int port, const std::function<void(const std::string& address)>& on_ready) {
    httplib::Server server;
    configure(server);
    const int bound = bind_loopback(server, port);
    if (bound < 0) {
        throw Error(fmt::format("port {} is taken or not allowed; give another with --port, or leave that out", port));
    }
    const Guard guard(bound);
    add_routes(server, api, guard);
    on_ready(guard.address());
    server.listen_after_bind();
    throw Error("the studio can accept no more connections; start it again");
}

}  // namespace splinecast::studio
