#include <httplib.h>

#include <nlohmann/json.hpp>

#include "fovea/pmc_fetcher.h"
#include "reading.h"

using namespace fovea;
using namespace fovea::test;
namespace fs = std::filesystem;
using boost::test_tools::per_element;

namespace {

/// PMC's bucket on loopback, holding versions 2 and 10 of PMC7. The checksums are md5sum's.
struct MockPmc : ScratchFolder {
    MockPmc() {
        setenv("no_proxy", "127.0.0.1", 1);
        server.Get(".*", [this](const httplib::Request& request, httplib::Response& response) {
            const std::lock_guard lock(mutex);
            requests.push_back(request.path + request.get_header_value("Range"));
            if (busy_for-- > 0)
                response.status = 503;
            else if (request.path == "/")
                response.set_content(listing(request.get_param_value("prefix")), "text/xml");
            else if (request.path == "/metadata/PMC7.10.json")
                response.set_content(metadata.dump(), "text/plain");
            else if (request.path == "/metadata/PMC7.2.json")
                response.set_content(older.dump(), "text/plain");
            else if (files.contains(request.path))
                response.set_content(files[request.path], "text/plain");
            else
                response.status = 404;
        });
        options.service = fmt::format("http://127.0.0.1:{}", server.bind_to_any_port("127.0.0.1"));
        thread = std::thread([this] { server.listen_after_bind(); });
        while (!server.is_running()) std::this_thread::yield();
    }
    ~MockPmc() {
        server.stop();
        thread.join();
    }

    static std::string listing(const std::string& prefix) {
        return prefix != "PMC7."
                   ? "<ListBucketResult/>"
                   : "<ListBucketResult><CommonPrefixes><Prefix>PMC7.10/</Prefix></CommonPrefixes>"
                     "<CommonPrefixes><Prefix>PMC7.2/</Prefix></CommonPrefixes></ListBucketResult>";
    }
    FetchedArticle fetch(const std::string& id = "PMC7") { return PmcFetcher(options).fetch(id, path); }
    std::string refusal(const std::string& id = "PMC7") {
        return error_of([&] { fetch(id); });
    }

    std::map<std::string, std::string> files{
        {"/PMC7.10/PMC7.10.xml", R"(<article><body><fig><graphic href="f 1"/></fig></body></article>)"},
        {"/PMC7.10/f 1.webp", "abc"}};
    nlohmann::json metadata{
        {"license_code", "CC BY-NC"},
        {"is_retracted", false},
        {"xml_url", "s3://pmc-oa-opendata/PMC7.10/PMC7.10.xml?md5=998441ad3322a01e92ac854694c80e26"},
        {"media_urls",
         {"s3://pmc-oa-opendata/PMC7.10/f 1.webp?md5=900150983cd24fb0d6963f7d28e17f72",
          "s3://pmc-oa-opendata/PMC7.10/supplement.tif?md5=0"}}};
    nlohmann::json older{{"license_code", "CC0"}, {"xml_url", metadata["xml_url"]}};
    FetchOptions options{.pause = std::chrono::milliseconds(1)};
    int busy_for = 0;
    Texts requests;
    std::mutex mutex;
    httplib::Server server;
    std::thread thread;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(fetching, MockPmc)

BOOST_AUTO_TEST_CASE(the_latest_version_arrives_ready_to_read) {
    busy_for = 2;
    BOOST_TEST(fetch("pmc7").downloaded == 2);
    BOOST_TEST(Findings({path}).image(0) == "abc");
    requests.clear();
    BOOST_TEST(fetch().downloaded == 0);
    BOOST_TEST(requests == (Texts{"/", "/metadata/PMC7.10.json"}), per_element());
}

BOOST_AUTO_TEST_CASE(a_download_carries_on_or_starts_afresh) {
    for (const std::string kept : {"ab", "xy", "too long"}) {
        fs::remove_all(path / "PMC7");
        write(".PMC7/f 1.webp", kept);
        requests.clear();
        fetch();
        BOOST_TEST(requests.at(3) == fmt::format("/PMC7.10/f 1.webpbytes={}-", kept.size()));
        BOOST_TEST((requests.size() == 4) == (kept == "ab"));
        BOOST_TEST(Findings({path}).image(0) == "abc");
    }
}

BOOST_AUTO_TEST_CASE(a_damaged_file_leaves_no_article) {
    files["/PMC7.10/f 1.webp"] = "abd";
    BOOST_TEST(mentions(refusal(), "does not match its checksum"));
    BOOST_TEST(!fs::exists(path / "PMC7"));
}

BOOST_AUTO_TEST_CASE(retractions_and_licences_are_honoured) {
    options.licenses = {"cc by", "CC0"};
    BOOST_TEST(mentions(refusal(), "CC BY-NC, is not among"));
    options.licenses = {};
    metadata["license_code"] = "TDM";
    BOOST_TEST(mentions(refusal(), "TDM, is not among"));
    metadata["license_code"] = nullptr;
    BOOST_TEST(mentions(refusal(), "no licence"));
    metadata["is_retracted"] = true;
    BOOST_TEST(mentions(refusal(), "retracted"));
    BOOST_TEST(fs::is_empty(path));
}

BOOST_AUTO_TEST_CASE(the_published_version_is_taken_unless_another_is_asked_for) {
    BOOST_TEST(fetch("PMC7.2").license == "CC0");
    BOOST_TEST(mentions(refusal("PMC7.3"), "no version 3"));
    metadata["is_manuscript"] = true;
    BOOST_TEST(fetch().license == "CC0");
    BOOST_TEST(fetch("PMC7.10").license == "CC BY-NC");
    older["is_manuscript"] = "yes";
    BOOST_TEST(fetch().license == "CC BY-NC");
}

BOOST_AUTO_TEST_CASE(a_later_retraction_reaches_the_readers) {
    fetch();
    BOOST_TEST(Findings({path}).notices.empty());
    metadata["is_retracted"] = true;
    BOOST_TEST(mentions(refusal(), "retracted since"));
    BOOST_TEST(Findings({path}).notices == Texts{"PMC7// retracted"}, per_element());
}

BOOST_AUTO_TEST_CASE(other_failures_are_named) {
    BOOST_TEST(mentions(refusal("PMC8"), "not in PMC's open-access collection"));
    BOOST_TEST(mentions(refusal("7"), "not a PMC id"));
    metadata["xml_url"] = options.service + "/PMC7.10/PMC7.10.xml";
    BOOST_TEST(mentions(refusal(), "not an s3:// address"));
    busy_for = 4;
    BOOST_TEST(mentions(refusal(), "HTTP status 503"));
}

BOOST_AUTO_TEST_SUITE_END()
