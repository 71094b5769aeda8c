#include "service/http_service.h"

#include <fmt/format.h>
#include <httplib.h>

#include <future>
#include <nlohmann/json.hpp>

#include "fovea/image_file.h"
#include "fovea/limits.h"
#include "fovea/plain_text.h"
#include "hit_json.h"
#include "service/figure_api.h"
#include "service/web_files.h"
#include "terminal.h"

namespace fovea::app {
namespace {

using httplib::Request;
using httplib::Response;

// cpp-httplib gives a thread to each open connection, and a browser keeps six open.
constexpr size_t most_connections = 128;
// Room for a form's other fields and its boundaries, beside the largest image.
constexpr size_t largest_body = limits::upload_bytes + 100'000;
constexpr const char* too_large = "the upload is over the limit of 20 MB";

struct Route {
    Reply (FigureApi::*answer)(Parameters&);
    bool takes_post = false;
};

const std::map<std::string_view, Route> routes{
    {"/api/search", {&FigureApi::open_i_search}}, {"/api/v1/search", {&FigureApi::search, true}},
    {"/api/v1/figure", {&FigureApi::figure}},     {"/api/v1/thumbnail", {&FigureApi::thumbnail}},
    {"/api/v1/image", {&FigureApi::image, true}}, {"/api/v1/layer", {&FigureApi::layer, true}},
    {"/api/v1/page", {&FigureApi::page}},         {"/api/v1/health", {&FigureApi::health}}};

std::string error_json(std::string_view message) {
    return dump_json({{"error", message}});
}

template <class Answer>
Reply or_refusal(const Answer& answer) {
    try {
        return answer();
    } catch (const HttpError& error) {
        return {.body = error_json(error.what()), .status = error.status};
    } catch (const RequestError& error) {
        return {.body = error_json(error.what()), .status = 400};
    } catch (const std::exception& error) {
        // The cause names paths and hosts, so only the owner sees it.
        print_error(error.what());
        return {.body = error_json("the index cannot answer; the server's log says why"), .status = 503};
    }
}

void send(Reply reply, const Request& request, Response& response) {
    response.status = reply.status;
    if (reply.status >= 400 && request.method != "GET" && request.method != "HEAD") {
        // An unread body must not be taken for the next request. A provider that fails ends the connection.
        response.set_header("Connection", "close");
        return response.set_content_provider(reply.body.size(), "application/json",
                                             [json = reply.body](size_t, size_t, httplib::DataSink& sink) {
                                                 sink.write(json.data(), json.size());
                                                 return false;
                                             });
    }
    if (reply.body.empty()) return;
    response.set_header("Cache-Control", reply.may_be_cached ? "private, max-age=300" : "no-cache");
    response.set_header("Content-Type", std::string(reply.media_type));
    response.body = std::move(reply.body);
}

/// An image, a form or a multipart form.
void read_body(const Request& request, const httplib::ContentReader& read, Response& response,
               Parameters& parameters) {
    if (request.has_header("Content-Encoding"))
        throw HttpError(415, "send the body without a Content-Encoding");
    if (!request.has_header("Content-Length") && !request.has_header("Transfer-Encoding")) return;
    std::vector<std::pair<std::string, std::string>> parts;
    size_t size = 0;
    const auto receive = [&](const char* bytes, size_t count) {
        parts.back().second.append(bytes, count);
        size = parts.back().second.size() > limits::upload_bytes ? largest_body + 1 : size + count;
        return size <= largest_body;
    };
    const auto begin_part = [&](const httplib::MultipartFormData& part) {
        parts.emplace_back(part.name, "");
        return parts.size() <= 1000;
    };
    const bool is_multipart = request.is_multipart_form_data();
    if (!is_multipart) parts.emplace_back("image", "");
    const bool is_whole = is_multipart ? read(begin_part, receive) : read(receive);
    if (size > largest_body || response.status == 413) throw HttpError(413, too_large);
    if (!is_whole) throw RequestError("the body is cut short or malformed");
    // curl calls any body a form unless told otherwise, so the bytes decide.
    const bool is_form =
        request.get_header_value("Content-Type").starts_with("application/x-www-form-urlencoded");
    if (is_form && !image_media_type(parts[0].second)) return parameters.add_encoded(parts[0].second);
    for (auto& [name, value] : parts) parameters.add(name, std::move(value));
}

class Service {
  public:
    Service(const std::filesystem::path& index, const ServiceOptions& options)
        : api_(index, read_weights(options.weights)), options_(options) {}
    ~Service() { workers_.shutdown(); }

    /// `body` is null except for a POST.
    void handle(const Request& request, Response& response, const httplib::ContentReader* body) {
        add_headers(request, response);
        send(or_refusal([&] { return answer(request, response, body); }), request, response);
    }

  private:
    void add_headers(const Request& request, Response& response) const {
        response.set_header("X-Content-Type-Options", "nosniff");
        response.set_header("Content-Security-Policy",
                            "default-src 'self'; img-src 'self' blob: data:; base-uri 'none'");
        if (options_.origins.empty()) return;
        response.set_header("Vary", "Origin");
        const std::string origin = request.get_header_value("Origin");
        for (const std::string& allowed : options_.origins) {
            if (allowed != "*" && allowed != origin) continue;
            return response.set_header("Access-Control-Allow-Origin", allowed);
        }
    }

    // Any site can point a name of its own at 127.0.0.1, and would then read the service as its own origin.
    void check_host(const Request& request) const {
        const bool is_loopback =
            options_.host.starts_with("127.") || options_.host == "::1" || options_.host == "localhost";
        const std::string host = request.get_header_value("Host");
        const std::string name = lower_case(host.substr(0, host.find(':')));
        const bool is_address =
            name.starts_with('[') || name.find_first_not_of("0123456789.") == std::string::npos;
        if (!is_loopback || is_address || name == "localhost" ||
            std::ranges::find(options_.names, name) != options_.names.end())
            return;
        throw HttpError(
            403,
            fmt::format("this service does not answer to the name '{0:.80}'; start it with --name {0:.80}",
                        name));
    }

    Reply answer(const Request& request, Response& response, const httplib::ContentReader* body) {
        check_host(request);
        if (!options_.prefix.empty() && request.path == options_.prefix) {
            response.set_header("Location", options_.prefix + '/');
            return {.status = 308};
        }
        const std::string_view path = request.path.starts_with(options_.prefix)
                                          ? std::string_view(request.path).substr(options_.prefix.size())
                                          : "";
        const auto route = routes.find(path);
        std::optional<Reply> reply = route == routes.end() ? web_file(path) : std::nullopt;
        if (route == routes.end() && !reply)
            throw HttpError(404, "no such path; api/v1/openapi.json lists them");
        const bool takes_post = !reply && route->second.takes_post;
        if (request.method != "GET" && request.method != "HEAD" && (body == nullptr || !takes_post)) {
            response.set_header("Allow", takes_post ? "GET, HEAD, POST, OPTIONS" : "GET, HEAD, OPTIONS");
            if (request.method != "OPTIONS") throw HttpError(405, "this path does not take that method");
            response.set_header("Access-Control-Allow-Headers", "Content-Type");
            return {.status = 204};
        }
        if (reply) return std::move(*reply);

        Parameters parameters;
        if (const size_t query = request.target.find('?'); query != std::string::npos)
            parameters.add_encoded(std::string_view(request.target).substr(query + 1));
        if (body != nullptr) read_body(request, *body, response, parameters);
        const auto task = std::make_shared<std::packaged_task<Reply()>>(
            [&] { return or_refusal([&] { return (api_.*route->second.answer)(parameters); }); });
        std::future<Reply> answered = task->get_future();
        workers_.enqueue([task] { (*task)(); });
        return answered.get();
    }

    FigureApi api_;
    const ServiceOptions& options_;
    /// Searches and images keep buffers in the thread that handles them, so a few threads do them all.
    httplib::ThreadPool workers_{std::thread::hardware_concurrency() + 2};
};

void normalise(ServiceOptions& options) {
    const auto drop_last_slash = [](std::string& text) { text.erase(text.find_last_not_of('/') + 1); };
    if (options.port > 65535) throw Error(fmt::format("there is no port {}", options.port));
    if (!options.prefix.starts_with('/')) options.prefix.insert(0, 1, '/');
    drop_last_slash(options.prefix);
    for (std::string& name : options.names) name = lower_case(name.substr(0, name.find(':')));
    for (std::string& origin : options.origins) {
        drop_last_slash(origin = lower_case(origin));
        const size_t scheme = origin.find("://");
        if (origin != "*" &&
            (scheme == std::string::npos || origin.find('/', scheme + 3) != std::string::npos))
            throw Error(fmt::format("the origin '{}' is not like https://portal.example.org", origin));
    }
}

/// Returns the port.
int bind(httplib::Server& server, const ServiceOptions& options) {
    const auto listener = std::make_shared<socket_t>();
    // The library's default would let a second server share the port unnoticed.
    server.set_socket_options([listener](socket_t socket) {
        const int yes = 1;
        setsockopt(*listener = socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    int port = static_cast<int>(options.port);
    if (port == 0 ? (port = server.bind_to_any_port(options.host)) < 0
                  : !server.bind_to_port(options.host, port))
        throw Error(
            fmt::format("cannot listen on {} port {}: it is taken, or the address is not this machine's",
                        options.host, options.port));
    // Its backlog of 5 would make a burst of connections wait a second.
    listen(*listener, SOMAXCONN);
    return port;
}

}  // namespace

void serve(const std::filesystem::path& index, ServiceOptions options,
           const std::function<void(const std::string&)>& on_listening) {
    using Outcome = httplib::Server::HandlerResponse;
    normalise(options);
    Service service(index, options);
    httplib::Server server;
    server.new_task_queue = [] { return new httplib::ThreadPool(most_connections); };
    server.set_tcp_nodelay(true)
        .set_keep_alive_max_count(1000)
        .set_keep_alive_timeout(2)
        .set_payload_max_length(largest_body);
    server.set_pre_routing_handler([&](const Request& request, Response& response) {
        // Left alone, the library would run Brotli at its slowest on every reply, and cut replies to ranges.
        const_cast<Request&>(request).headers.erase("Accept-Encoding");
        const_cast<Request&>(request).ranges.clear();
        if (request.method == "POST" &&
            routes.contains(
                std::string_view(request.path).substr(std::min(options.prefix.size(), request.path.size()))))
            return Outcome::Unhandled;
        service.handle(request, response, nullptr);
        return Outcome::Handled;
    });
    server.Post("[^]*", [&](const Request& request, Response& response, const httplib::ContentReader& body) {
        service.handle(request, response, &body);
    });
    server.set_error_handler(httplib::Server::HandlerWithResponse([](const Request&, Response& response) {
        if (response.has_header("Content-Type")) return Outcome::Unhandled;
        response.set_content(
            error_json(response.status == 414 ? "the address is over 8 KB; send the parameters by POST"
                                              : "the request is malformed"),
            "application/json");
        return Outcome::Handled;
    }));
    const int port = bind(server, options);
    const bool is_ipv6 = options.host.find(':') != std::string::npos;
    on_listening(fmt::format("http://{}:{}{}/", is_ipv6 ? '[' + options.host + ']' : options.host, port,
                             options.prefix));
    if (!server.listen_after_bind()) throw Error("the service can accept no more connections");
}

}  // namespace fovea::app
