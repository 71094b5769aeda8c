#include <fmt/format.h>
#include <httplib.h>

#include <future>
#include <nlohmann/json.hpp>

#include "fovea/bytes.h"
#include "support/drawn_pdf.h"
#include "support/process.h"

using namespace fovea;
using namespace fovea::test;
namespace fs = std::filesystem;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

namespace {

/// The example collection and its index, made once.
const ScratchFolder& collection() {
    static const ScratchFolder folder;
    if (!fs::exists(folder / "index")) {
        run({"fovea", "example", folder.path});
        const fs::path more = folder.write(
            "more.jsonl",
            R"({"id":"a/b=c?","caption":"<b>Giraffe</b>","article":"PMC9","license":"CC BY","date":"2020-03"})");
        BOOST_TEST_REQUIRE(run({"fovea", "index", folder / "index", folder / "figures.jsonl", more}).status ==
                           0);
    }
    return folder;
}

std::string example_image() {
    return read_file(collection() / "examples/liver.jpg", 1'000'000);
}

Words serve_command(const fs::path& index, Words options) {
    options.insert(options.begin(), {"fovea", "serve", index, "--port", "0"});
    return options;
}

int port_of(const Process& server) {
    for (int waited = 0; server.out().find('\n') == std::string::npos; ++waited) {
        if (waited == 3000 || !server.err().empty()) BOOST_FAIL("the server did not start: " << server.err());
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return std::stoi(server.out().substr(server.out().rfind(':') + 1));
}

struct Served {
    explicit Served(const fs::path& index = collection() / "index", Words options = {})
        : server(serve_command(index, std::move(options))), port(port_of(server)), client("127.0.0.1", port) {
        client.set_url_encode(false);
        client.set_read_timeout(60);
    }

    httplib::Response get(const std::string& path, const httplib::Headers& headers = {}) {
        return reply(client.Get(path, headers));
    }
    static httplib::Response reply(httplib::Result result) {
        BOOST_TEST_REQUIRE(static_cast<bool>(result), httplib::to_string(result.error()));
        return *result;
    }
    static Json json(const httplib::Response& response) {
        BOOST_TEST_REQUIRE(response.status == 200, response.body);
        return Json::parse(response.body);
    }
    Json search(const std::string& query) { return json(get("/api/v1/search?" + query)); }

    Process server;
    int port;
    httplib::Client client;
};

/// The ids, scores and regions of a result.
Json ranking(const Json& result) {
    Json hits;
    for (const Json& hit : result.at("hits"))
        hits.push_back({hit["id"], hit["score"], hit.value("region", Json())});
    BOOST_TEST(!hits.empty());
    return hits;
}

Json command_line_ranking(Words words) {
    words.insert(words.begin(), {"fovea", "search", collection() / "index", "--json"});
    return ranking(Json::parse(run(words).out));
}

void check_refusal(const httplib::Response& response, int status, const std::string& cause) {
    BOOST_TEST(response.status == status, cause << ": " << response.status);
    BOOST_TEST(Json::parse(response.body).value("error", "").find(cause) != std::string::npos,
               cause << ": " << response.body.substr(0, 200));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(service)

BOOST_FIXTURE_TEST_CASE(it_ranks_as_the_command_line_does, Served) {
    BOOST_TEST(
        ranking(search("q=liver+lesion&offset=1&limit=3&pointer=yes")) ==
        command_line_ranking({"liver lesion", "--offset", "1", "--limit", "3", "--filter", "pointer=yes"}));
    BOOST_TEST(ranking(search("figure=liver-1&unlike=liver-2&group=true")) ==
               command_line_ranking({"--like", "liver-1", "--unlike", "liver-2", "--group"}));
    BOOST_TEST(ranking(search("q=lesion&sort=oldest")) ==
               command_line_ranking({"lesion", "--sort", "oldest"}));
    for (const char* box : {"100,180,180,260", "300,300,400,380", "100,180,180,260"}) {
        BOOST_TEST(
            ranking(search(fmt::format("q=lesion&figure=liver-1&box={}", box))) ==
            command_line_ranking({"lesion", "--image", collection() / "images/liver-1.jpg", "--box", box}));
    }
    const Json uploaded = command_line_ranking(
        {"lesion", "--image", collection() / "examples/liver.jpg", "--box", "86,206,140,260"});
    for (const char* type : {"image/jpeg", "application/x-www-form-urlencoded"})
        BOOST_TEST(ranking(json(reply(client.Post("/api/v1/search?q=lesion&box=86,206,140,260",
                                                  example_image(), type)))) == uploaded);
    const httplib::MultipartFormDataItems form{
        {"q", "lesion"}, {"box", "86,206,140,260"}, {"image", example_image(), "a.jpg"}};
    BOOST_TEST(ranking(json(reply(client.Post("/api/v1/search", form)))) == uploaded);
    BOOST_TEST(ranking(json(reply(client.Post("/api/v1/search", httplib::Params{{"q", "cyst"}})))) ==
               command_line_ranking({"cyst"}));
}

BOOST_AUTO_TEST_CASE(it_takes_weights_from_a_file) {
    const std::string file = collection().write("weights.json", R"({"text": {"caption": 0.1}})");
    const Json weighted =
        ranking(Served(collection() / "index", {"--weights", file}).search("q=liver+lesion"));
    BOOST_TEST(weighted == command_line_ranking({"liver lesion", "--weights", file}));
    BOOST_TEST(weighted != command_line_ranking({"liver lesion"}));
}

BOOST_FIXTURE_TEST_CASE(figures_have_details_pictures_and_layers, Served) {
    const Json figure = json(get("/api/v1/figure?id=liver-1")),
               hit = search("figure=liver-1&pointer_index=0")["hits"][0];
    BOOST_TEST(hit["region"] == figure["pointers"][0]["roi"]);
    for (const Json& holder : {figure, hit}) {
        BOOST_TEST(holder.dump().find(collection().path) == std::string::npos);
        for (const char* picture : {"thumbnail", "image"})
            BOOST_TEST(get("/" + holder[picture].get<std::string>()).body.starts_with("\xff\xd8"));
    }
    BOOST_TEST(get("/api/v1/layer?id=liver-1").body.find("<image") != std::string::npos);
    const std::string layer =
        reply(client.Post("/api/v1/layer?embed=false", example_image(), "image/jpeg")).body;
    BOOST_TEST(
        (layer.find("class=\"segment\"") != std::string::npos && layer.find("<image") == std::string::npos));
    BOOST_TEST(json(get("/api/v1/figure?id=a/b=c%3F"))["caption"] == "<b>Giraffe</b>");
}

BOOST_FIXTURE_TEST_CASE(faults_are_named, Served) {
    const std::map<std::string, std::string> bad{
        {"colour=red", "'colour'"},
        {"modality=sonar", "'sonar'"},
        {"license=None", "'None'"},
        {"limit=-1", "'limit'"},
        {"limit=1&limit=2", "more than once"},
        {"ranking=best", "'best'"},
        {"group=maybe", "'group'"},
        {"box=1,2,3,4", "exactly one"},
        {"figure=liver-1&box=1,2,3", "'box'"},
        {"figure=liver-1&box=1,2,nan,4", "'box'"},
        {"figure=liver-1&box=1,2,9000,9000", "outside the image"},
        {"figure=liver-1&segments=9999999", "no segment"},
        {"figure=liver-1&pointer_index=50", "'pointer_index'"},
        {"figure=none&pointer_index=0", "'none'"},
        {"image=" + (collection() / "examples/liver.jpg").string(), "must be the bytes"}};
    for (const auto& [query, cause] : bad) check_refusal(get("/api/v1/search?" + query), 400, cause);
    check_refusal(get("/api/v1/image?id=" + (collection() / "examples/liver.jpg").string()), 404,
                  "no figure");
    check_refusal(get("/api/v1/thumbnail?id=a/b=c%3F"), 404, "no figure with an image");
    check_refusal(get("/../figures.jsonl"), 404, "no such path");
    check_refusal(get("/api/v1/search?q=" + std::string(9000, 'a')), 414, "POST");
    check_refusal(reply(client.Delete("/api/v1/figure?id=liver-1")), 405, "method");
    check_refusal(reply(client.Post("/api/v1/search", httplib::Params{{"q", std::string(10'001, 'a')}})), 400,
                  "limit");
    check_refusal(reply(client.Post("/api/v1/search", example_image().substr(0, 300), "image/jpeg")), 400,
                  "");
    for (const size_t size : {20'000'001, 21'000'000})
        check_refusal(reply(client.Post("/api/v1/search", std::string(size, 'x'), "image/jpeg")), 413,
                      "20 MB");
    BOOST_TEST(json(get("/api/v1/health"))["figures"] == search("limit=0")["total"]);
}

BOOST_FIXTURE_TEST_CASE(the_description_names_only_what_is_served, Served) {
    const Json description = json(get("/api/v1/openapi.json"));
    BOOST_TEST(description["paths"].size() == 8);
    for (const auto& [path, methods] : description["paths"].items()) {
        for (Json parameter : methods["get"]["parameters"]) {
            if (parameter.contains("$ref"))
                parameter =
                    description.at(Json::json_pointer(parameter["$ref"].get<std::string>().substr(1)));
            const std::string address = fmt::format("{}?{}={}", path, parameter["name"].get<std::string>(),
                                                    path.ends_with("search") ? "" : "&id=liver-1");
            const httplib::Response response = get(address);
            BOOST_TEST((path.ends_with("page") ? response.body.find("not in a PDF") != std::string::npos
                                               : response.status == 200),
                       address);
        }
    }
}

BOOST_FIXTURE_TEST_CASE(open_i_clients_can_search, Served) {
    const Json page = json(get("/api/search?query=lesion&m=2&n=3&coll=pmc&favor=r&it=[xg]")),
               ours = search("q=lesion");
    BOOST_TEST_REQUIRE(page["count"] == 2);
    BOOST_TEST(page["list"][0]["image"]["id"] == ours["hits"][1]["id"]);
    BOOST_TEST(get(page["list"][0]["imgLarge"]).status == 200);
    const Json item = json(get("/api/search?query=giraffe&fields=t,c&lic=by,bync"))["list"].at(0);
    BOOST_TEST(item["image"]["caption"] == "&lt;b&gt;Giraffe&lt;/b&gt;");
    BOOST_TEST(item["pmcid"] == "9");
    BOOST_TEST(item["journal_date"]["month"] == "03");
    for (const char* query : {"lic=bync", "fields=t", "it=ph"})
        BOOST_TEST(json(get(fmt::format("/api/search?query=giraffe&{}", query)))["total"] == 0);
    check_refusal(get("/api/search?query=a&sp=r"), 400, "sp=r");
}

BOOST_AUTO_TEST_CASE(other_sites_are_kept_out_until_named) {
    const httplib::Headers portal{{"Origin", "https://portal.test"}}, proxy{{"Host", "figures.test"}};
    Served closed;
    BOOST_TEST(!closed.get("/api/v1/health", portal).has_header("Access-Control-Allow-Origin"));
    check_refusal(closed.get("/api/v1/health", proxy), 403, "--name figures.test");
    BOOST_TEST(run({"fovea", "serve", collection() / "index", "--port", std::to_string(closed.port)})
                   .err.find("cannot listen") != std::string::npos);

    Served open(collection() / "index",
                {"--origin", "https://portal.test/", "--name", "figures.test", "--prefix", "figures/"});
    BOOST_TEST(open.get("/figures/fovea.js", portal).get_header_value("Access-Control-Allow-Origin") ==
               "https://portal.test");
    BOOST_TEST(!open.get("/figures/fovea.js", {{"Origin", "https://other.test"}})
                    .has_header("Access-Control-Allow-Origin"));
    BOOST_TEST(open.get("/figures/api/v1/health", proxy).status == 200);
    BOOST_TEST(open.get("/figures").get_header_value("Location") == "/figures/");
    BOOST_TEST(open.get("/api/v1/health").status == 404);
}

BOOST_AUTO_TEST_CASE(it_follows_the_index_and_outlives_the_sources) {
    const ScratchFolder folder;
    folder.write("a.jpg", example_image());
    run({"fovea", "index", folder / "index", folder.write("1.jsonl", R"({"id":"a","image":"a.jpg"})")});
    Served served(folder / "index");
    BOOST_TEST(served.search("q=giraffe")["total"] == 0);
    run({"fovea", "index", folder / "index", folder.write("2.jsonl", R"({"id":"b","caption":"giraffe"})")});
    BOOST_TEST(served.search("q=giraffe")["total"] == 1);

    folder.write("a.jpg", "no longer an image");
    BOOST_TEST((served.get("/api/v1/image?id=a").body == served.get("/api/v1/thumbnail?id=a").body));
    const Json figure = Served::json(served.get("/api/v1/figure?id=a"));
    BOOST_TEST(served.search(fmt::format("figure=a&box=200,200,{},{}", figure["width"].get<int>(),
                                         figure["height"].get<int>()))["hits"][0]["id"] == "a");
    check_refusal(served.get("/api/v1/layer?id=a"), 404, "no longer where");

    fs::remove_all(folder / "index");
    const httplib::Response failure = served.get("/api/v1/health");
    check_refusal(failure, 503, "log");
    BOOST_TEST(failure.body.find(folder.path) == std::string::npos);
}

BOOST_AUTO_TEST_CASE(clients_at_once_beside_a_writer_get_what_one_would_alone) {
    const ScratchFolder folder;
    fs::copy(collection() / "index", folder / "index");
    Served served(folder / "index");
    // cpp-httplib fills a static table on its first request, behind a guard that ThreadSanitizer cannot see.
    served.get("/api/v1/health");
    // None of these depends on the text that the writer adds.
    const Words paths{"/api/v1/search?like=liver-1&facets=true",
                      "/api/v1/search?figure=liver-2&box=10,10,200,200", "/api/v1/search?q=a+AND",
                      "/api/v1/image?id=lung-1", "/api/v1/figure?id=nobody"};
    const auto replies = [&] {
        httplib::Client client("127.0.0.1", served.port);
        client.set_url_encode(false);
        client.set_read_timeout(60);
        Words bodies;
        for (const std::string& path : paths) {
            const httplib::Result result = client.Get(path);
            std::string& body =
                bodies.emplace_back(result ? std::to_string(result->status) + result->body : "");
            // Which concepts are rare enough to describe the hits depends on the size of the index.
            if (const size_t start = body.find("\"described_as\""); start != std::string::npos)
                body.erase(start, body.find("],", start) + 2 - start);
        }
        return bodies;
    };
    std::vector<Words> seen;
    for (const char* id : {"x", "y", "z"}) {
        Process writer({"fovea", "index", folder / "index",
                        folder.write("a.jsonl", fmt::format(R"({{"id":"{}"}})", id))});
        std::array<std::future<Words>, 4> clients;
        for (auto& client : clients) client = std::async(std::launch::async, replies);
        for (auto& client : clients) seen.push_back(client.get());
        BOOST_TEST(writer.wait().status == 0);
    }
    const Words alone = replies();
    BOOST_TEST(alone[0].starts_with("200"));
    BOOST_TEST(alone[2].starts_with("400"));
    BOOST_TEST(std::ranges::count(seen, alone) == 12);
}

BOOST_AUTO_TEST_CASE(a_hit_in_a_pdf_links_to_its_page) {
    const ScratchFolder folder;
    const std::string pdf = one_figure_article().bytes();
    folder.write("open.pdf", pdf);
    folder.write("closed.pdf", pdf);
    const fs::path closed = folder.write(
        "a.jsonl",
        R"({"id":"closed","caption":"Giraffe","image":"closed.pdf","page":2,"page_box":[60,80,280,240]})");
    BOOST_TEST_REQUIRE(run({"fovea", "index", folder / "index", folder / "open.pdf", closed}).status == 0);
    Served served(folder / "index");
    const auto page_of = [&](const Json& hit) {
        const std::string address = hit["page_url"];
        BOOST_TEST(address.ends_with("#page=2"));
        return served.get('/' + address.substr(0, address.find('#')));
    };
    const Json hit = served.search("q=tumour")["hits"][0];
    BOOST_TEST((hit["page"] == 2 && hit["page_box"].size() == 4));
    BOOST_TEST((page_of(hit).body == pdf));
    BOOST_TEST(served.get('/' + hit["image"].get<std::string>()).body.size() >
               served.get('/' + hit["thumbnail"].get<std::string>()).body.size());
    // Without a licence, the rest of the article stays private.
    const Json other = Served::json(served.get("/api/v1/figure?id=closed"));
    BOOST_TEST(page_of(other).get_header_value("Content-Type") == "image/jpeg");
    fs::remove(folder / "closed.pdf");
    BOOST_TEST(page_of(other).status == 404);
}

BOOST_AUTO_TEST_SUITE_END()
