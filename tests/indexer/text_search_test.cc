#include <boost/test/unit_test.hpp>

#include "fovea/index_figures.h"
#include "fovea/index_writer.h"
#include "fovea/searcher.h"
#include "fovea/tune_weights.h"
#include "support/files.h"

using namespace fovea;
using Phrases = std::vector<std::string>;

namespace {

const std::string padding =
    " Sections were cut at several depths, mounted, and examined by two observers who did not know the "
    "group.";

// Its figures have the ids a, b, c and so on.
struct Lettered {
    void index(std::vector<Figure> figures) {
        path = folder / std::to_string(++count);
        IndexWriter writer(path);
        for (size_t i = 0; i < figures.size(); ++i) {
            figures[i].id = std::string(1, static_cast<char>('a' + i));
            writer.put(writer.prepare(figures[i], {}));
        }
        writer.commit();
    }
    void captions(const Phrases& texts) {
        std::vector<Figure> figures;
        for (const std::string& text : texts) figures.push_back({.caption = text});
        index(figures);
    }

    SearchResult search(const SearchRequest& request) const { return Searcher(path).search(request); }
    std::string ranked(const SearchRequest& request) const {
        std::string ids;
        for (const Hit& hit : search(request).hits) ids += hit.id;
        return ids;
    }
    void expect_hits(const std::vector<std::pair<std::string, std::string>>& cases) const {
        for (const auto& [text, expected] : cases) {
            std::string ids = ranked({text});
            if (!expected.starts_with("PMC")) std::ranges::sort(ids);
            BOOST_TEST(ids == expected, text << " gives " << ids);
        }
    }

    test::ScratchFolder folder;
    std::filesystem::path path;
    int count = 0;
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(text_search, Lettered)

BOOST_AUTO_TEST_CASE(names_stay_whole) {
    captions({"Ki-67 in crypts", "Ki67 in crypts", "A 67-year-old man, after 48 h (E)", "Anti-IL-6 serum",
              "IL 6 levels", "A cyst of 6 cm; IL-10", "Nuclear NF-κB", "NFkappaB and TNFα", "A 4-kb fragment",
              "Liver, H&E", "He had a peri-vascular cuff", "A perivascular cuff",
              "A vascular and hepato-\ncellular nodule"});
    expect_hits({{"Ki67", "ab"},
                 {"ki-67", "ab"},
                 {"IL6", "de"},
                 {"IL-6", "de"},
                 {"caption:IL-6", "de"},
                 {"NF-kB", "gh"},
                 {"NF-kappa-B", "gh"},
                 {"TNF-a", "h"},
                 {"H&E", "j"},
                 {"perivascular", "kl"},
                 {"peri-vascular", "kl"},
                 {"hepatocellular", "jm"}});
}

BOOST_AUTO_TEST_CASE(capitals_tell_an_acronym_from_a_word) {
    captions(
        {"Sarcoma in AIDS", "Hearing aids", "Probes for FISH", "A fish of the reef", "Phosphorylated Akt"});
    expect_hits({{"AIDS", "a"},
                 {"aid", "b"},
                 {"aids", "ab"},
                 {"FISH", "c"},
                 {"AKT", "e"},
                 {"REEF", "d"},
                 {"HEARING AIDS", "ab"}});
}

BOOST_AUTO_TEST_CASE(a_narrow_name_never_widens) {
    captions({"Forest plot of mortality", "A plot of trees in the forest", "Southern blot from western China",
              "Immunoblot of lysates", "Astrocytes", "Microglia", "Pericardial effusion"});
    expect_hits({{"forest plot", "a"},
                 {"western blot", "d"},
                 {"blot", "cd"},
                 {"astrocyte", "e"},
                 {"glia", "ef"},
                 {"pleural effusion", ""}});
}

BOOST_AUTO_TEST_CASE(left_is_not_right) {
    captions({"Right pneumothorax; the left lung is clear", "Pneumothorax on the right. Left: a normal film",
              "Left-sided pneumothorax." + padding, "The left hand"});
    const SearchResult result = search({"left pneumothorax"});
    BOOST_TEST((result.total == 3 && result.full_matches.value() == 1 && result.hits.at(0).id == "c"));
    BOOST_TEST(result.hits.at(1).lacks == Phrases{"left"});
}

BOOST_AUTO_TEST_CASE(full_matches_come_first_and_the_others_say_what_they_lack) {
    captions({"Quagga, quagga, quagga", "Zebra and quagga." + padding + padding, "Zebra", "Zebra foal",
              "Zebra mare"});
    const SearchResult result = search({"what does a zebra quagga look like?"});
    BOOST_TEST((result.total == 5 && result.full_matches.value() == 1 && result.unmatched.empty()));
    BOOST_TEST((result.hits.at(0).id == "b" && result.hits[0].lacks.empty() && result.hits[0].score == 1));
    BOOST_TEST((result.hits.at(1).id == "a" && result.hits[1].lacks == Phrases{"zebra"}));
    BOOST_TEST(search({.text = "zebra quagga", .limit = 1}).total == 5);

    const SearchResult junk = search({"okapi foal"});
    BOOST_TEST((junk.full_matches.value() == 0 && junk.unmatched == Phrases{"okapi"} &&
                junk.hits.at(0).score <= 0.5));
    BOOST_TEST(search({"okapi AND foal"}).unmatched == Phrases{"okapi"});
}

BOOST_AUTO_TEST_CASE(what_counts_as_everything) {
    captions(
        {"Sorted T cells", "A cell at time T", "A splenic cyst", "A renal cyst", "A screw in the spine"});
    for (const char* text :
         {"T cell", "lesions in the spleen such as cysts", "spinal hardware such as screws or rods"})
        BOOST_TEST(search({text}).full_matches.value() == 1, text);
    BOOST_TEST(search({"the"}).hits.at(0).lacks.empty());
}

BOOST_AUTO_TEST_CASE(near_words_reorder_but_admit_nothing) {
    captions({"Axon colour", "Axon velocity", "Wind velocity"});
    BOOST_TEST(ranked({"axon speed"}) == "ba");
    BOOST_TEST(search({"axon speed"}).hits.at(0).lacks == Phrases{"speed"});
    BOOST_TEST(ranked({.text = "axon speed", .text_weights = {.near_word = 0, .likeness = 0}}) == "ab");
}

BOOST_AUTO_TEST_CASE(only_a_sure_correction_is_run) {
    captions({"Pancreatic cyst in a house", "Mutant NRAS1"});
    const SearchResult result = search({"pancraetic"});
    BOOST_TEST((result.corrected == "pancreatic" && result.total == 1));
    for (const char* text : {"horse", "\"pancraetic\"", "PANCRAETIC"})
        BOOST_TEST(search({text}).total == 0, text);
    BOOST_TEST(search({"horse"}).suggestion == "house");
    BOOST_TEST(search({"pancraetic cyst"}).corrected.empty());
}

BOOST_AUTO_TEST_CASE(citations_and_prefixes) {
    index({{.caption = "Hepatoblastoma",
            .article = "PMC9000001",
            .pmid = "31234567",
            .doi = "10.1016/S0140-6736(20)30183-5",
            .authors = {"Ada B. Okafor", "Li Wén"}},
           {.caption = "Hepatic cyst, by Okafor",
            .article = "PMC9000002",
            .doi = "10.1234/abc.18",
            .authors = {"Ada Wen"}}});
    expect_hits({{"author:okafor", "a"},
                 {"author:Wen", "ab"},
                 {"author:\"Wen, Ada\"", "b"},
                 {"author:\"Okafor AB\"", "a"},
                 {"https://doi.org/10.1016/s0140-6736(20)30183-5.", "a"},
                 {"(doi: 10.1234/abc.18)", "b"},
                 {"10.1234/abc.1", ""},
                 {"31234567", "a"},
                 {"PMID: 31234567 pmc9000002", "ab"},
                 {"https://pmc.ncbi.nlm.nih.gov/articles/PMC9000001/", "a"},
                 {"liver -PMC9000001", "b"},
                 {"hepatobl*", "a"},
                 {"hepat*", "ab"},
                 {"title:hepat*", ""},
                 {"hepat* -cys*", "a"}});
}

BOOST_AUTO_TEST_CASE(a_valid_value_that_no_figure_has_is_no_error) {
    index({{.caption = "Liver", .license = "CC BY"}});
    expect_hits({{"liver -license:cc-by-nc", "a"},
                 {"liver license:cc0", ""},
                 {"liver type:editorial", ""},
                 {"utility:outcome", ""}});
    BOOST_TEST(search({"journal:Cell"}).notes == Phrases{"no figure has the journal 'Cell'"});
}

BOOST_AUTO_TEST_CASE(by_date_full_matches_come_first_and_the_undated_last) {
    index({{.caption = "red fox"},
           {.caption = "red fox", .date = "2020-03"},
           {.caption = "red fox", .date = "2020-11-02"},
           {.caption = "red", .date = "2024"},
           {.caption = "red fox", .date = "1999"}});
    BOOST_TEST(ranked({.text = "red fox", .order = Order::newest}) == "cbead");
    BOOST_TEST(ranked({.text = "red fox", .order = Order::oldest}) == "ebcad");
    BOOST_TEST(ranked({.order = Order::newest}) == "dcbea");
    BOOST_CHECK_THROW(search({.image = {.examples = {{}}}, .order = Order::newest}), RequestError);
}

BOOST_AUTO_TEST_CASE(an_abbreviation_of_the_body_counts_both_ways) {
    path = folder / "index";
    index_figures(
        path,
        {folder.write(
            "a.xml",
            R"(<article><front><article-meta><article-id pub-id-type="pmc">1</article-id></article-meta></front>
        <body><p>We studied sonic hedgehog (Shh) in the zebra quagga (ZQ).</p>
        <fig id="a"><caption><p>Stain for Shh</p></caption></fig><fig id="b"><caption><p>A zebra quagga</p></caption></fig>
        <fig id="c"><caption><p>The OKF</p></caption></fig></body>
        <back><glossary><def-list><def-item><term>OKF</term><def><p>okapi foal</p></def></def-item></def-list></glossary></back></article>)")},
        {});
    expect_hits({{"sonic hedgehog", "PMC1_a"}, {"ZQ", "PMC1_b"}, {"okapi", "PMC1_c"}});
    BOOST_TEST(search({"hedgehog"}).hits.at(0).snippet.html() == "Stain for <mark>Shh</mark>");
}

BOOST_AUTO_TEST_CASE(each_field_has_its_own_length) {
    index({{.caption = "Quagga foal." + padding},
           {.caption = "Quagga foal.", .abstract = padding + padding + padding}});
    BOOST_TEST(ranked({.text = "quagga", .text_weights = {.likeness = 0}}) == "ba");
}

BOOST_AUTO_TEST_CASE(tuning_learns_which_field_matters_and_shows_it_on_topics_held_out) {
    std::vector<Figure> figures;
    std::vector<JudgedRequest> topics;
    for (char id = 'a'; id < 'y'; id += 2) {
        const std::string word = std::string("zq") + id + 'x';
        figures.push_back({.caption = "Plain", .keywords = {word}});
        figures.push_back({.caption = word});
        topics.push_back({word, {word}, {{std::string(1, id), 1}}});
    }
    index(figures);
    const Tuning tuning = tune_weights(path, topics, {.folds = 3, .caution = 0.1});
    BOOST_TEST(tuning.before.mean.reciprocal_rank == 0.5);
    BOOST_TEST(tuning.held_out.mean.reciprocal_rank == 1);
    BOOST_TEST(weights_from_json(weights_to_json(tuning.weights)).text.keyword.weight >
               TextWeights().keyword.weight);
    for (const char* json :
         {"[", R"({"caption": 1})", R"({"text": {"caption": -1}})", R"({"text": {"caption_b": 2}})"})
        BOOST_CHECK_THROW(weights_from_json(json), RequestError);
}

BOOST_AUTO_TEST_SUITE_END()
