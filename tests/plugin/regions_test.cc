#include <boost/test/unit_test.hpp>
#include <numeric>

#include "fovea/cascade.h"
#include "fovea/document.h"
#include "fovea/error.h"
#include "fovea/region_decider.h"
#include "fovea/region_source.h"
#include "fovea/vector_signal.h"
#include "support/files.h"
#include "support/random_figures.h"

using namespace fovea;
using Xapian::Query;

namespace {

// Dealt to three shards in turn, so that document n of the combination is figure n - 1.
struct Sharded {
    Sharded() {
        std::vector<Xapian::WritableDatabase> shards;
        for (const char* name : {"a", "b", "c"}) shards.emplace_back((folder / name).string());
        for (unsigned i = 0; i < 150; ++i) {
            analyses.push_back(i % 10 == 9 ? Analysis() : random.analysis(random.below(3)));
            if (i % 2 == 1) analyses.back().vectors["own"] = {{random.vector(512, model_id("mine"))}};
            for (const char* set : {"window", encoded_text_vectors, encoded_image_vectors, own_vectors})
                analyses.back().vectors[set] = {{analyses.back().whole.signature}};
            Xapian::Document document;
            add_figure(document, random.figure(i), analyses.back(), {});
            shards[i % 3].add_document(document);
        }
        for (auto& shard : shards) {
            shard.commit();
            database.add_database(shard);
        }
    }

    Xapian::MSet search(const Query& query, unsigned count,
                        const Xapian::MatchDecider* decider = nullptr) const {
        Xapian::Enquire enquire(database);
        enquire.set_query(query);
        return enquire.get_mset(0, count, 0, nullptr, decider);
    }

    // Exhaustive, and from the descriptors as they were before being stored.
    std::optional<float> distance(Xapian::docid document) const {
        std::optional<float> least;
        for (const Pointer& pointer : analyses[document - 1].pointers) {
            for (const Descriptor& wanted : regions)
                least = std::min(least.value_or(9), region_distance(wanted, pointer.roi.descriptor));
        }
        return least;
    }

    test::ScratchFolder folder;
    test::RandomFigures random{7};
    std::vector<Descriptor> regions{random.descriptor(), random.descriptor()};
    std::vector<Analysis> analyses;
    Xapian::Database database;
    Query text{Query::OP_OR, Query("liver"), Query("cyst")};
};

double cosine(const Descriptor& a, const Descriptor& b) {
    const Vector &x = a.signature, &y = b.signature;
    return std::inner_product(y.values.begin(), y.values.end(), x.values.begin(), 0.0) / (x.scale * y.scale);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(region_matching, Sharded)

BOOST_AUTO_TEST_CASE(the_source_finds_the_exhaustive_top_ten_despite_pruning) {
    const Xapian::MSet all = search(text, 1000);
    std::vector<double> expected;
    for (auto hit = all.begin(); hit != all.end(); ++hit) {
        const auto apart = distance(*hit);
        expected.push_back(hit.get_weight() + (apart ? 5 / (1 + *apart) : 0));
    }
    std::ranges::sort(expected, std::greater());
    RegionPostingSource source(regions, 5);
    const Xapian::MSet top = search({Query::OP_AND_MAYBE, text, Query(&source)}, 10);
    BOOST_REQUIRE(top.size() == 10);
    for (unsigned i = 0; i < 10; ++i) BOOST_CHECK_CLOSE(top[i].get_weight(), expected[i], 0.01);
}

BOOST_AUTO_TEST_CASE(the_source_alone_matches_the_figures_with_pointers_and_survives_serialising) {
    RegionPostingSource source(regions, 2, {1, 0, 2, 3});
    Xapian::Registry registry;
    registry.register_posting_source(RegionPostingSource({Descriptor()}));
    const Xapian::MSet direct = search(Query(&source), 1000);
    const Xapian::MSet copied = search(Query::unserialise(Query(&source).serialise(), registry), 1000);
    BOOST_TEST(direct.size() ==
               std::ranges::count_if(analyses, [](const Analysis& a) { return !a.pointers.empty(); }));
    BOOST_REQUIRE(copied.size() == direct.size());
    for (unsigned i = 0; i < direct.size(); ++i) BOOST_TEST(copied[i].get_weight() == direct[i].get_weight());
    BOOST_CHECK_THROW(source.unserialise(source.serialise().substr(0, 600)), CorruptError);
    BOOST_CHECK_THROW(RegionPostingSource({}), RequestError);
}

BOOST_AUTO_TEST_CASE(the_decider_keeps_pointers_within_a_distance) {
    std::vector<float> distances;
    for (Xapian::docid document = 1; document <= analyses.size(); ++document) {
        if (const auto apart = distance(document)) distances.push_back(*apart);
    }
    std::ranges::sort(distances);
    const RegionMatchDecider any_pointer;
    const RegionMatchDecider near(regions, (distances[19] + distances[20]) / 2);
    BOOST_TEST(search(Query::MatchAll, 1000, &any_pointer).size() == distances.size());
    BOOST_TEST(search(Query::MatchAll, 1000, &near).size() == 20);
}

BOOST_AUTO_TEST_CASE(paper_orders_by_distance_and_then_by_text) {
    const Xapian::MSet hits = search(text, 1000);
    std::vector<Xapian::docid> expected(hits.begin(), hits.end());
    std::ranges::stable_sort(expected, {},
                             [&](Xapian::docid document) { return distance(document).value_or(99); });
    const auto ranked = rerank(database, hits, {Ranking::paper, {{{}, regions}}});
    BOOST_REQUIRE(ranked.size() == expected.size());
    for (size_t i = 0; i < ranked.size(); ++i) {
        BOOST_TEST(ranked[i].docid == expected[i]);
        BOOST_TEST(ranked[i].region.has_value() == distance(expected[i]).has_value());
    }
}

BOOST_AUTO_TEST_CASE(fused_scores_are_the_weighted_mean_of_their_parts) {
    const Xapian::MSet hits = search(text, 1000);
    const Example example{regions[0], {regions[1]}};
    const auto ranked =
        rerank(database, hits,
               {.examples = {example},
                .weights = {.picture = 2, .region = 1, .pointer = 0.5, .consensus = 0, .caption = 0}});
    BOOST_REQUIRE(ranked.size() == hits.size());
    BOOST_TEST(std::ranges::is_sorted(ranked, std::greater(), &RankedDocument::score));
    for (const RankedDocument& document : ranked) {
        const Analysis& analysis = analyses[document.docid - 1];
        double region = analysis.panels.empty() ? 0 : -1;
        for (const Pointer& pointer : analysis.pointers)
            region = std::max(region, cosine(regions[1], pointer.roi.descriptor));
        for (const Region& segment : analysis.pointers.empty() ? analysis.regions : std::vector<Region>()) {
            region = std::max(region, cosine(regions[1], segment.descriptor));
        }
        const double sum = hits[document.text_rank].get_weight() / hits[0].get_weight() +
                           (cosine(regions[0], analysis.whole) + 1) + (region + 1) / 2 +
                           (analysis.pointers.empty() ? 0 : 0.5);
        BOOST_CHECK_CLOSE(document.score, sum / 4.5, 0.001);
    }
}

BOOST_AUTO_TEST_CASE(every_descriptor_puts_the_example_itself_first) {
    const Xapian::MSet hits = search(0.0 * Query::MatchAll, 1000);
    for (const char* name : {"", "lab", "gist", "phog", "gist+r", "phog+r"}) {
        Example example{analyses[41].whole};
        for (const Region& region : analyses[41].regions) example.characteristic.push_back(region.descriptor);
        BOOST_TEST(
            rerank(database, hits, {.examples = {example}, .descriptor = name, .weights = {1, 0, 0, 0}})
                    .at(0)
                    .docid == 42,
            name);
    }
    BOOST_CHECK_THROW(rerank(database, hits, {.examples = {{}}, .descriptor = "cedd"}), RequestError);
}

BOOST_AUTO_TEST_CASE(the_source_bounds_its_weight) {
    RegionPostingSource source(regions, 5);
    BOOST_TEST(search(Query(&source), 1).get_max_possible() == 5);
}

BOOST_AUTO_TEST_CASE(a_query_of_posting_sources_ranks_as_fused_does) {
    const Xapian::MSet hits = search(text, 1000);
    for (const char* descriptor : {"", "gist"}) {
        const ImageQuery query{.examples = {{regions[0], {regions[1]}}}, .descriptor = descriptor};
        const std::vector<RankedDocument> expected = rerank(database, hits, query);
        const Xapian::MSet own = search(fused_query(text, database, hits, query), 30);
        BOOST_REQUIRE(own.size() == 30);
        for (unsigned i = 0; i < own.size(); ++i) BOOST_TEST(*own[i] == expected[i].docid);
        BOOST_TEST(*own[0] * 1000 + *own[1] != *hits[0] * 1000 + *hits[1]);
    }
}

BOOST_AUTO_TEST_CASE(every_signal_of_the_default_ranking_survives_serialising) {
    const std::vector<std::vector<Vector>> encoded{{regions[0].signature}};
    const auto signals = fused_signals(
        database, search(text, 100),
        {.examples = {{.whole = regions[0], .regions = {regions[1]}, .windows = {regions[1].signature}}},
         .counterexamples = {{analyses[41].whole}},
         .encoded = {encoded, encoded, encoded, encoded}});
    BOOST_TEST(signals.size() == ScoreParts().named().size() - 1);
    for (const auto& [name, weight, signal] : signals) {
        SignalPostingSource source(signal, weight);
        Xapian::Registry registry;
        registry.register_posting_source(source);
        const Xapian::MSet direct = search(Query(&source), 20);
        const Xapian::MSet copied = search(Query::unserialise(Query(&source).serialise(), registry), 20);
        BOOST_TEST_REQUIRE(copied.size() == 20, name);
        for (unsigned i = 0; i < 20; ++i) BOOST_TEST(copied[i].get_weight() == direct[i].get_weight(), name);
    }
}

BOOST_AUTO_TEST_CASE(a_set_of_long_vectors_has_a_slot_and_a_signal_of_its_own) {
    Vector wanted = analyses[41].vectors["own"].at(0).vector;
    const auto signal = [&] {
        return std::make_shared<VectorSignal>(Schema().vector_slot("own"), VectorSignal::Examples{{wanted}});
    };
    SignalPostingSource source(signal());
    const Xapian::MSet hits = search(Query(&source), 1000);
    BOOST_TEST(hits.size() == 75);
    BOOST_TEST(*hits[0] == 42);
    const SignalMatchDecider alike(signal(), 0.9F);
    BOOST_TEST(search(Query::MatchAll, 1000, &alike).size() == 1);
    wanted.model = model_id("another");
    const SignalMatchDecider comparable(signal());
    BOOST_TEST(search(Query::MatchAll, 1000, &comparable).empty());
}

BOOST_AUTO_TEST_CASE(a_counterexample_sinks) {
    const Xapian::MSet hits = search(0.0 * Query::MatchAll, 1000);
    BOOST_TEST(rerank(database, hits, {.counterexamples = {{analyses[41].whole}}}).back().docid == 42);
}

BOOST_AUTO_TEST_SUITE_END()
