#include <sstream>

#include "support/example_index.h"
#include "support/shard_server.h"

using namespace fovea::test;
using Json = nlohmann::json;
using Words = std::vector<std::string>;

namespace {

struct PictureSearch {
    static Json result_in(const std::string& index, const Words& arguments) {
        Words words{"fovea", "search", index, "--json"};
        words.insert(words.end(), arguments.begin(), arguments.end());
        return Json::parse(output_of(words));
    }
    Json hits(const Words& arguments) const { return result_in(example.index, arguments)["hits"]; }

    static std::string sources_among(const Json& hits) {
        std::string ids;
        for (const Json& hit : hits) ids += hit.contains("source") ? hit["id"].get<std::string>() + ' ' : "";
        return ids;
    }
    static size_t place_of(const Json& hits, const Json& id) {
        return std::ranges::find_if(hits, [&](const Json& hit) { return hit["id"] == id; }) - hits.begin();
    }
    std::string image(const std::string& id) const { return example.collection / "images" / (id + ".jpg"); }

    // The first two articles share a picture, which the first also shows twice.
    std::string write_reuse() const {
        std::string lines;
        for (const auto& [id, picture, article] : {std::array{"a1", "liver-1", "A"},
                                                   {"a2", "liver-1", "A"},
                                                   {"b1", "liver-1", "B"},
                                                   {"b2", "lung-1", "B"},
                                                   {"c1", "brain-2", "C"}})
            lines += Json{{"id", id}, {"image", image(picture)}, {"article", article}, {"caption", "A scan"}}
                         .dump() +
                     '\n';
        return folder.write("reuse.jsonl", lines);
    }

    const ExampleIndex& example = ExampleIndex::get();
    ScratchFolder folder;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(picture_search, PictureSearch)

BOOST_AUTO_TEST_CASE(a_source_comes_first_with_its_areas_and_only_in_the_default_ranking) {
    const Json found = hits({"--image", image("lung-1")});
    BOOST_TEST(sources_among(found) == "lung-1 ");
    const Json& source = found.at(0).at("source");
    BOOST_TEST((source["mirrored"] == false && source["example"] == 0));
    for (const char* box : {"box", "example_box"})
        BOOST_TEST((source[box][0] < 2 && source[box][2] > found[0]["width"].get<int>() - 2));
    BOOST_TEST(has(output_of({"fovea", "search", example.index, "--image", image("lung-1")}), "SOURCE"));
    BOOST_TEST(sources_among(hits({"--image", image("lung-1"), "--ranking", "paper"})) == "");
    BOOST_TEST(sources_among(hits({"--image", example.collection / "examples/liver.jpg"})) == "");
}

BOOST_AUTO_TEST_CASE(a_source_past_the_depth_comes_first_once_and_obeys_the_text) {
    const Json by_text = result_in(example.index, {"lesion", "--limit", "100"});
    const std::string last = by_text["hits"].back()["id"];
    const Json mixed =
        result_in(example.index, {"lesion", "--image", image(last), "--depth", "2", "--limit", "100"});
    BOOST_TEST(mixed["hits"][0]["id"] == last);
    BOOST_TEST((mixed["total"] == by_text["total"] && mixed["hits"].size() == by_text["hits"].size()));
    BOOST_TEST(sources_among(hits({"NOT lesion", "--image", image(last)})) == "");
}

BOOST_AUTO_TEST_CASE(sources_follow_shards_filters_and_removals) {
    const std::string records = write_reuse();
    for (const std::string shard : {"1", "2"})
        output_of({"fovea", "index", folder / shard, records, "--shard", shard + "/2"});
    const ShardServer server(folder / "2", 0);
    const std::string both = folder.write("both", "auto 1\nremote " + server.address);
    const auto sources = [&](const Words& more) {
        Words arguments{"--image", image("liver-1")};
        arguments.insert(arguments.end(), more.begin(), more.end());
        return sources_among(result_in(both, arguments)["hits"]);
    };
    BOOST_TEST(figure_count(folder / "1") % 5 != 0);
    BOOST_TEST(sources({}) == "a1 a2 b1 ");
    BOOST_TEST(sources({"--filter", "article=B"}) == "b1 ");
    BOOST_TEST(sources({"--unlike", "a2"}) == "a1 b1 ");
    for (const char* shard : {"1", "2"}) run({"fovea", "remove", folder / shard, "a1"});
    BOOST_TEST(sources({}) == "a2 b1 ");
}

BOOST_AUTO_TEST_CASE(duplicates_are_listed_once_across_articles_and_drawn) {
    const std::string index = folder / "index";
    output_of({"fovea", "index", index, write_reuse()});
    const auto pairs = [&](const Words& more) {
        Words words{"fovea", "duplicates", index, "--json"};
        words.insert(words.end(), more.begin(), more.end());
        std::istringstream lines(output_of(words));
        std::string all;
        for (std::string line; std::getline(lines, line);) {
            const Json figures = Json::parse(line)["figures"];
            all += figures[0]["id"].get<std::string>() + figures[1]["id"].get<std::string>() + ' ';
        }
        return all;
    };
    BOOST_TEST(pairs({"--draw", folder / "pairs"}) == "a1b1 a2b1 ");
    BOOST_TEST(std::filesystem::file_size(folder / "pairs/pair-0002.png") > 10'000);
    BOOST_TEST(pairs({"--filter", "article=B", "--jobs", "1"}) == "b1a1 b1a2 ");
    BOOST_TEST(pairs({"--filter", "article=C"}) == "");
}

BOOST_AUTO_TEST_CASE(a_whole_picture_is_not_searched_by_its_arrow) {
    for (const Words& whole : {Words{"--like", "liver-1"}, {"--image", image("liver-1")}}) {
        const Json found = hits(whole);
        BOOST_TEST((found[0]["id"] == "liver-1" && found[0]["has_pointer"] == true));
        for (const Json& hit : found)
            BOOST_TEST((!hit["parts"].contains("region") && !hit.contains("region")));
    }
}

BOOST_AUTO_TEST_CASE(a_region_is_called_pointed_or_guessed_and_is_absent_if_unrelated) {
    std::map<std::string, int> kinds;
    for (const Json& hit : hits({"--image", example.collection / "examples/liver.jpg", "--box",
                                 "86,206,140,260", "--limit", "100"})) {
        const std::string kind = hit.value("region_kind", "none");
        ++kinds[kind];
        BOOST_TEST(hit.contains("region") == (kind != "none"));
        if (kind != "none") BOOST_TEST((kind == "pointed") == hit["has_pointer"].get<bool>());
        if (hit["parts"]["region"] < 0.6) BOOST_TEST(kind == "none");
    }
    BOOST_TEST(kinds.size() == 3);
}

BOOST_AUTO_TEST_CASE(the_captions_of_similar_figures_describe_the_example_and_lift_their_likes) {
    // Three captions agree about the example's own picture. Of the figures with another, one says the same.
    std::string lines;
    const auto add = [&](const std::string& id, const std::string& picture, const std::string& caption) {
        lines += Json{{"id", id}, {"image", image(picture)}, {"caption", caption}}.dump() + '\n';
    };
    for (const std::string n : {"1", "2", "3"})
        add("near" + n, "liver-1", "Scan of an abscess, with no ascites");
    for (int n = 0; n < 24; ++n) add("far" + std::to_string(n), "lung-1", "Scan of a plain wall");
    add("kin", "lung-1", "Scan of an abscess");
    const std::string index = folder / "index";
    output_of({"fovea", "index", index, folder.write("figures.jsonl", lines)});

    const Json alone = result_in(index, {"--like", "near1", "--limit", "20"});
    BOOST_TEST(alone["described_as"] == Json({"abscess"}));
    BOOST_TEST(place_of(alone["hits"], "kin") == 3);
    BOOST_TEST(has(output_of({"fovea", "search", index, "--like", "near1"}),
                   "Similar figures are described as: abscess"));
    BOOST_TEST(!result_in(index, {"abscess", "--like", "near1"}).contains("described_as"));
    BOOST_TEST(!result_in(index, {"scan"}).contains("described_as"));
}

BOOST_AUTO_TEST_CASE(a_window_matches_a_region_that_no_one_points_at) {
    float least_liver = 1, most_other = 0;
    for (const Json& hit : hits({"--image", example.collection / "examples/liver.jpg", "--box",
                                 "86,206,140,260", "--limit", "100"})) {
        if (hit["has_pointer"] == true) continue;
        const float window = hit["parts"].at("window");
        if (hit["id"].get<std::string>().starts_with("liver-")) least_liver = std::min(least_liver, window);
        if (hit["modality"] != "ct") most_other = std::max(most_other, window);
    }
    BOOST_TEST((most_other > 0 && least_liver < 1 && least_liver > most_other));
}

BOOST_AUTO_TEST_CASE(a_rejected_figure_leaves_and_its_likes_sink) {
    for (Words query : {Words{"lesion"}, {"--like", "brain-2"}, {"lesion", "--like", "brain-2"}}) {
        query.insert(query.end(), {"--limit", "100", "--facets"});
        const Json before = result_in(example.index, query);
        query.insert(query.end(), {"--unlike", "liver-1"});
        const Json after = result_in(example.index, query);
        BOOST_TEST(after["total"] == before["total"].get<int>() - 1);
        BOOST_TEST(place_of(after["hits"], "liver-1") == after["hits"].size());
        for (const char* like : {"liver-2", "liver-3"})
            BOOST_TEST(place_of(after["hits"], like) >= after["hits"].size() / 2, like << " in " << query[0]);
    }
}

BOOST_AUTO_TEST_SUITE_END()
