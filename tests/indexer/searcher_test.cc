#include "fovea/searcher.h"

#include <boost/test/unit_test.hpp>
#include <set>
#include <thread>

#include "fovea/index_upkeep.h"
#include "fovea/index_writer.h"
#include "page/page.h"
#include "support/process.h"
#include "support/random_figures.h"
#include "support/shard_server.h"

using namespace fovea;
using Ids = std::vector<std::string>;

namespace {

Ids ids_of(const SearchResult& result) {
    Ids ids;
    for (const Hit& hit : result.hits) ids.push_back(hit.id);
    return ids;
}

auto says(const std::string& words) {
    return [words](const std::exception& error) {
        return std::string(error.what()).find(words) != std::string::npos;
    };
}

struct Indexed {
    Indexed() {
        for (unsigned i = 0; i < 120; ++i)
            figures.push_back({random.figure(i), random.analysis(random.below(2))});
        write("whole", 0, 1);
    }

    void write(const std::string& name, size_t first, size_t step) const {
        IndexWriter writer(folder / name);
        for (size_t i = first; i < figures.size(); i += step)
            writer.put(writer.prepare(figures[i].figure, figures[i].analysis));
        writer.commit();
    }

    std::vector<SearchRequest> requests() {
        const Example example{random.descriptor(), {random.descriptor()}};
        std::vector<SearchRequest> all;
        for (const Ranking ranking : {Ranking::fused, Ranking::paper, Ranking::text}) {
            all.push_back({.text = "large liver cyst", .image = {ranking, {example}}, .limit = 200});
        }
        all.push_back({.image = {Ranking::fused, {example}}, .limit = 200});
        all.push_back({.image = {Ranking::paper, {example}}, .limit = 200});
        all.push_back({.text = "large liver", .limit = 200, .order = Order::newest});
        all.push_back({.text = "year:2011..2013", .like = {"f7"}, .limit = 200});
        all.push_back({.text = "kidney", .like = {"f7"}, .limit = 200, .group_by_article = true});
        return all;
    }

    test::ScratchFolder folder;
    test::RandomFigures random{11};
    std::vector<StoredFigure> figures;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(searching, Indexed)

BOOST_AUTO_TEST_CASE(paging_past_the_depth_repeats_and_drops_nothing) {
    const Searcher searcher(folder / "whole");
    for (SearchRequest request : requests()) {
        request.depth = 25;
        const SearchResult whole = searcher.search(request);
        const Ids expected = ids_of(whole);
        BOOST_TEST(expected.size() == whole.total);
        BOOST_TEST(expected.size() > request.depth);
        BOOST_TEST(std::set(expected.begin(), expected.end()).size() == expected.size());
        BOOST_TEST(std::ranges::is_sorted(whole.hits, std::greater(), &Hit::score));
        BOOST_TEST((whole.hits.front().score <= 1 && whole.hits.back().score >= 0));
        Ids paged;
        for (request.limit = 7; request.offset < whole.total + 7; request.offset += 7) {
            for (const std::string& id : ids_of(searcher.search(request))) paged.push_back(id);
        }
        BOOST_TEST(paged == expected, boost::test_tools::per_element());
    }
}

BOOST_AUTO_TEST_CASE(without_an_example_every_ranking_is_the_text_order) {
    const Searcher searcher(folder / "whole");
    const Ids text = ids_of(searcher.search({.text = "liver", .image = {Ranking::text}, .like = {"f3"}}));
    BOOST_TEST(text.size() == 10);
    BOOST_TEST(ids_of(searcher.search({.text = "liver", .image = {Ranking::paper}})) == text);
    BOOST_TEST(ids_of(searcher.search({.text = "liver"})) == text);
}

BOOST_AUTO_TEST_CASE(a_cache_too_small_to_help_changes_nothing) {
    const Searcher roomy(folder / "whole");
    const Searcher cramped(folder / "whole", 3000);
    for (const SearchRequest& request : requests())
        BOOST_TEST(ids_of(cramped.search(request)) == ids_of(roomy.search(request)));
}

BOOST_AUTO_TEST_CASE(facets_and_groups_count_every_match) {
    std::map<std::string, unsigned> years;
    std::set<std::string> articles;
    for (const auto& [figure, analysis] : figures) {
        if (figure.caption.find("round") == std::string::npos) continue;
        ++years[figure.date];
        articles.insert(figure.article);
    }
    const SearchResult result =
        Searcher(folder / "whole")
            .search({.text = "\"round\"", .limit = 2, .group_by_article = true, .facets = true});
    BOOST_TEST(result.total == articles.size());
    BOOST_TEST(result.facets.at("year").size() == years.size());
    for (const auto& [year, count] : result.facets.at("year")) BOOST_TEST(count == years[year]);
}

BOOST_AUTO_TEST_CASE(snippets_mark_concepts_and_escape_markup) {
    std::string filler;
    for (int i = 0; i < 100; ++i) filler += "word ";
    figures = {{{.id = "a", .caption = "<b>Splenic</b> & \"Sjögren\""}},
               {{.id = "b", .caption = "None", .abstract = filler + "the spleen " + filler}}};
    write("marked", 0, 1);
    const Searcher searcher(folder / "marked");
    const SearchResult result = searcher.search({"spleen sjogren"});
    BOOST_TEST(result.hits.at(0).snippet.html() ==
               "&lt;b&gt;<mark>Splenic</mark>&lt;/b&gt; &amp; &quot;<mark>Sjögren</mark>&quot;");
    const Snippet& cut = result.hits.at(1).snippet;
    BOOST_TEST(cut.field == "abstract");
    BOOST_TEST(cut.text.size() < 300);
    BOOST_TEST(cut.html().find("the <mark>spleen</mark> word") != std::string::npos);
    BOOST_TEST(searcher.search({"the (splean) AND wordd"}).suggestion == "the (spleen) AND word");
}

BOOST_AUTO_TEST_CASE(bad_requests_are_named) {
    const Searcher searcher(folder / "whole");
    BOOST_CHECK_EXCEPTION(searcher.search({.like = {"nobody"}}), RequestError, says("nobody"));
    BOOST_CHECK_EXCEPTION(searcher.search({.like = Ids(17, "f1")}), RequestError, says("limit of 16"));
    BOOST_CHECK_EXCEPTION(searcher.search({.image = {.examples = {{}}}, .example_model = "older"}), Error,
                          says("fovea refresh"));
    BOOST_CHECK_EXCEPTION(Searcher(folder.path), Error, says("not a Fovea index"));
    BOOST_TEST(searcher.search({.text = "liver", .offset = UINT_MAX, .limit = UINT_MAX}).hits.empty());
}

BOOST_AUTO_TEST_CASE(searches_follow_a_writer_and_never_see_half_a_commit) {
    const Searcher searcher(folder / "whole");
    std::atomic<bool> is_done = false;
    std::atomic<int> faults = 0;
    const auto search = [&] {
        while (!is_done) {
            try {
                faults += static_cast<int>(
                    searcher.search({.text = "zebra", .like = {"f1"}, .limit = 100}).hits.size() % 2);
            } catch (const Error&) {
                ++faults;
            }
        }
    };
    {
        const std::array readers{std::jthread(search), std::jthread(search)};
        IndexWriter writer(folder / "whole");
        for (int i = 0; i < 40; ++i) {
            writer.put(
                writer.prepare({.id = "z" + std::to_string(i), .caption = "zebra"}, random.analysis(1)));
            if (i % 2 == 1) writer.commit();
        }
        // A replaced figure keeps its docid, so a stale cache would still hold the old picture.
        writer.put(writer.prepare({.id = "z0", .caption = "zebra"}, figures[1].analysis));
        writer.commit();
        is_done = true;
    }
    BOOST_TEST(faults == 0);
    const SearchResult result = searcher.search({.text = "zebra", .like = {"f1"}});
    BOOST_TEST(result.total == 40);
    BOOST_TEST(result.hits.at(0).id == "z0");
}

BOOST_AUTO_TEST_CASE(four_shards_rank_as_one_index_whether_local_remote_or_merged) {
    for (int i = 0; i < 4; ++i) write("s" + std::to_string(i), 3 - i, 4);
    const test::ShardServer second(folder / "s2", 0);
    const test::ShardServer third(folder / "s3", 1);
    folder.write("local", "# four\r\nauto s0\r\nauto s1\r\n\r\nauto s2\r\nauto s3\r\n");
    folder.write("remote", "auto s0\nauto s1\nremote " + second.address + "\nremote " + third.address + '\n');
    merge_indexes(folder / "merged", {folder / "local"});
    BOOST_TEST(check_index(folder / "merged").empty());
    const Searcher whole(folder / "whole");
    for (const char* name : {"local", "remote", "merged"}) {
        const Searcher parts(folder / name);
        for (const SearchRequest& request : requests()) {
            BOOST_TEST(ids_of(parts.search(request)) == ids_of(whole.search(request)),
                       name << ": " << request.text);
        }
        BOOST_TEST(parts.thumbnail("f0") == "thumbnail");
        for (const char* text : {"liver", "modality:ct", ""}) {
            const SearchRequest counting{.text = text, .limit = 3, .group_by_article = true, .facets = true};
            const SearchResult counted = parts.search(counting);
            const SearchResult expected = whole.search(counting);
            BOOST_TEST(counted.total == expected.total);
            for (size_t i = 0; i < 5; ++i)
                BOOST_TEST(counted.facets.at("year").at(i).count == expected.facets.at("year").at(i).count,
                           name << ' ' << text);
        }
    }
    BOOST_CHECK_EXCEPTION(merge_indexes(folder / "twice", {folder / "whole", folder / "s0"}), Error,
                          says("more than one"));
}

BOOST_AUTO_TEST_CASE(approximate_search_finds_near_pictures_and_regions_across_shards_and_filters) {
    for (unsigned i = 120; i < 900; ++i) figures.push_back({random.figure(i), random.analysis(1)});
    figures[299].figure.retracted = true;
    write("even", 0, 2);
    write("odd", 1, 2);
    const Searcher searcher(folder.write("stub", "auto even\nauto odd"));
    const auto near = [&](Descriptor descriptor) {
        for (auto& coordinate : descriptor.signature.values)
            coordinate = static_cast<std::int8_t>(coordinate + random.below(31) - 15);
        return descriptor;
    };
    const auto search = [&](const ImageQuery& image, const std::string& text = "") {
        return searcher.search({.text = text, .image = image, .depth = 5, .most_scanned = 100});
    };
    for (unsigned i = 299; i < 320; ++i) {
        const auto& [figure, analysis] = figures[i];
        const ImageQuery picture{Ranking::fused, {{near(analysis.whole)}}};
        const ImageQuery region{Ranking::paper, {{{}, {near(analysis.pointers[0].roi.descriptor)}}}};
        for (const SearchResult& result : {search(picture), search(region)}) {
            BOOST_TEST(!result.total_is_exact);
            BOOST_TEST(result.total < figures.size() / 2);
            BOOST_TEST((result.hits.at(0).id == figure.id) == !figure.retracted);
        }
        const SearchResult filtered = search(picture, "year:2012");
        BOOST_TEST(!filtered.total_is_exact);
        const bool passes = figure.date == "2012" && !figure.retracted;
        BOOST_TEST(std::ranges::count(filtered.hits, figure.id, &Hit::id) == (passes ? 1 : 0));
    }
}

BOOST_AUTO_TEST_CASE(a_second_retriever_adds_candidates_that_the_text_lacks) {
    const Snapshot index(folder / "whole");
    const auto lacks_the_word = std::ranges::find_if(figures, [](const StoredFigure& stored) {
        return stored.figure.caption.find("round") == std::string::npos;
    });
    const SearchRequest request{.text = "round",
                                .image = {.weights = {.picture = 20}},
                                .like = {lacks_the_word->figure.id},
                                .limit = 200,
                                .depth = 10};
    Search search(index, request);
    std::vector<std::unique_ptr<Retriever>> retrievers = retrievers_for(search);
    const SearchRequest by_picture{.like = request.like};
    Search scanning(index, by_picture);
    retrievers.push_back(scan_retriever(scanning));
    Cascade cascade(search, std::move(retrievers));
    const SearchResult result = make_page(search, cascade);
    const Ids ids = ids_of(result);
    BOOST_TEST(result.total == 120);
    BOOST_TEST(std::set(ids.begin(), ids.end()).size() == 120);
    BOOST_TEST(ids.at(0) == request.like[0]);
    BOOST_TEST(result.hits[0].parts.text.value_or(1) == 0);
}

BOOST_AUTO_TEST_CASE(totals_past_the_estimate_are_exact_for_groups_and_on_request) {
    figures.clear();
    for (unsigned i = 0; i < 7500; ++i) {
        figures.push_back({{.id = std::to_string(i),
                            .caption = i % 5 == 0 ? "other"
                                       : i < 10   ? "alpha alpha bravo"
                                                  : "alpha bravo",
                            .article = "PMC" + std::to_string(i / 5)}});
    }
    write("many", 0, 1);
    const Searcher searcher(folder / "many");
    BOOST_REQUIRE(!searcher.search({"alpha bravo"}).total_is_exact);
    const SearchResult grouped = searcher.search({.text = "alpha bravo", .group_by_article = true});
    BOOST_TEST((grouped.total == 1500 && grouped.total_is_exact));
    BOOST_TEST(searcher.search({.text = "alpha bravo", .exact_total = true}).total == 6000);
}

BOOST_AUTO_TEST_CASE(a_link_that_is_pointed_at_a_diverged_copy_gives_that_copy) {
    namespace fs = std::filesystem;
    for (const char* name : {"a", "b"}) {
        fs::copy(folder / "whole", folder / name);
        IndexWriter writer(folder / name);
        writer.put(writer.prepare({.id = name, .caption = "liver"}, random.analysis(1)));
        writer.commit();
    }
    fs::last_write_time(folder / "b", fs::last_write_time(folder / "a"));
    fs::create_directory_symlink("a", folder / "live");
    const Searcher live(folder / "live");
    const SearchRequest request{.text = "liver", .like = {"f1"}, .limit = 200};
    live.search(request);
    fs::remove(folder / "live");
    fs::create_directory_symlink("b", folder / "live");
    const SearchResult after = live.search(request);
    const SearchResult expected = Searcher(folder / "b").search(request);
    BOOST_TEST(ids_of(after) == ids_of(expected));
    BOOST_TEST(std::ranges::equal(after.hits, expected.hits, {}, &Hit::score, &Hit::score));
}

BOOST_AUTO_TEST_CASE(shards_that_repeat_an_id_are_named_by_searches_and_by_check) {
    write("part", 0, 60);
    const auto stub = folder.write("stub", "auto whole\nauto part");
    BOOST_CHECK_EXCEPTION(Searcher(stub).search({.limit = 200}), Error,
                          says("'f0' is in more than one shard"));
    BOOST_TEST(check_index(stub).size() == 2);
    BOOST_CHECK_EXCEPTION(Searcher(folder.write("twice", "auto whole\nauto ./whole")), Error,
                          says("more than once"));
}

BOOST_AUTO_TEST_CASE(candidates_count_the_pointer_and_the_region_as_the_ranking_does) {
    const Analysis pointed = random.analysis(1);
    const Region& roi = pointed.pointers[0].roi;
    Analysis unpointed = pointed;
    unpointed.pointers.clear();
    unpointed.regions = {roi};
    Analysis elsewhere = pointed;
    elsewhere.pointers[0].roi.descriptor = random.descriptor();
    {
        IndexWriter writer(folder / "twins");
        for (const Analysis& analysis : {unpointed, elsewhere, pointed})
            writer.put(writer.prepare(random.figure(writer.database().get_doccount()), analysis));
        writer.commit();
    }
    const ImageQuery query{Ranking::fused, {{pointed.whole, {roi.descriptor}}}};
    BOOST_TEST(ids_of(Searcher(folder / "twins").search({.image = query, .depth = 1, .most_scanned = 0})) ==
               Ids{"f2"});
}

BOOST_AUTO_TEST_CASE(a_dead_shard_is_named) {
    write("near", 0, 2);
    write("far", 1, 2);
    test::ShardServer server(folder / "far", 2);
    const Searcher searcher(folder.write("stub", "auto near\nremote " + server.address));
    BOOST_TEST(searcher.search({}).total == 120);
    // The server forks for each connection.
    test::run({"pkill", "-KILL", "-f", "xapian-tcpsrv.*" + (folder / "far").string()});
    server.process.wait();
    BOOST_CHECK_EXCEPTION(searcher.search({"liver"}), Error, says(server.address));
}

BOOST_AUTO_TEST_CASE(a_replica_follows_its_master) {
    const std::string port = std::to_string(20'000 + getpid() % 2000 * 4 + 3);
    const test::Process server(
        {"xapian-replicate-server", "--interface", "127.0.0.1", "--port", port, folder.path});
    const auto replicate = [&] {
        for (int tries = 0; tries < 200; ++tries) {
            if (test::run({"xapian-replicate", "-h", "127.0.0.1", "-p", port, "-m", "whole", "--one-shot",
                           folder / "replica"})
                    .status == 0)
                return;
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
        }
        BOOST_FAIL("xapian-replicate failed");
    };
    replicate();
    const Searcher replica(folder / "replica");
    BOOST_TEST(replica.search({.like = {"f5"}}).hits.at(0).id == "f5");
    IndexWriter writer(folder / "whole");
    writer.remove("f5");
    writer.commit();
    replicate();
    BOOST_TEST(replica.search({}).total == 119);
    BOOST_CHECK_EXCEPTION(IndexWriter(folder / "replica"), Error, says("replica"));
}

BOOST_AUTO_TEST_SUITE_END()
