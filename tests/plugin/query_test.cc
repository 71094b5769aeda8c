#include <boost/test/unit_test.hpp>

#include "fovea/document.h"
#include "fovea/text_query.h"
#include "fovea/vocabulary_builder.h"
#include "support/random_figures.h"

using namespace fovea;

namespace {

struct Collection {
    Collection() {
        VocabularyBuilder builder;
        builder.add_name("D1", "Acetaminophen", true);
        builder.add_name("D1", "paracetamol", false);
        builder.add_name("D2", "Analgesics", true);
        builder.add_broader("D1", "D2");
        vocabularies = {imaging_lexicon(), std::move(builder).compile("drugs")};
    }

    void add(const Figure& figure, const std::string& modality = "", const std::string& pointed = "") {
        Analysis analysis = random.analysis(pointed.empty() ? 0 : 1);
        analysis.modality.clear();
        if (!modality.empty()) analysis.modality = {{modality, 1}};
        if (!pointed.empty()) analysis.pointers[0].phrase = pointed;
        Xapian::Document document;
        add_figure(document, figure, analysis, vocabularies, schema);
        database.add_document(document);
    }

    void captioned(const std::string& id, const std::string& caption) { add({.id = id, .caption = caption}); }

    std::string ranked(const SearchRequest& request, bool by_id = false) const {
        Xapian::Enquire enquire(database);
        enquire.set_query(parse_query(request, database, vocabularies, schema).query);
        enquire.set_weighting_scheme(text_weighting());
        if (by_id) enquire.set_sort_by_value(schema.id_slot, false);
        const Xapian::MSet hits = enquire.get_mset(0, 100);
        std::string ids;
        for (auto hit = hits.begin(); hit != hits.end(); ++hit)
            ids += hit.get_document().get_value(schema.id_slot);
        return ids;
    }

    std::string found(const std::string& text) const { return ranked({text}, true); }

    Xapian::WritableDatabase database{std::string(), Xapian::DB_BACKEND_INMEMORY};
    Vocabularies vocabularies;
    Schema schema;
    test::RandomFigures random{1};
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(queries, Collection)

BOOST_AUTO_TEST_CASE(operators) {
    captioned("a", "red green");
    captioned("b", "green red blue");
    captioned("c", "blue");
    add({.id = "d", .caption = "yellow", .title = "Red stains", .mentions = {"it is green", "red too"}});
    for (const auto& [query, ids] :
         std::vector<std::pair<std::string, std::string>>{{"red blue", "abcd"},
                                                          {"red AND blue", "b"},
                                                          {"red NOT blue", "ad"},
                                                          {"red AND NOT blue", "ad"},
                                                          {"red -blue", "ad"},
                                                          {"NOT red", "c"},
                                                          {"+blue red", "bc"},
                                                          {"\"red green\"", "a"},
                                                          {"“green red”", "b"},
                                                          {"yellow OR blue", "bcd"},
                                                          {"(yellow OR blue) AND green", "bd"},
                                                          {"yellow OR blue AND green", "bd"},
                                                          {"caption:red", "ab"},
                                                          {"Title:stain", "d"},
                                                          {"caption:\"green red\"", "b"},
                                                          {"caption:(blue OR yellow)", "bcd"},
                                                          {"blue caption:green", "b"},
                                                          {"red -title:red", "ab"},
                                                          {"red NOT (blue OR yellow)", "a"},
                                                          {"red NOT green blue", "ad"},
                                                          {"yellow (blue", "bcd"},
                                                          {"yellow) \"blue", "bcd"},
                                                          {"ratio:blue", "bc"},
                                                          {"blue -80", "bc"},
                                                          {"???", ""},
                                                          {"", "abcd"}}) {
        BOOST_TEST(found(query) == ids, query << " gives " << found(query));
    }
    BOOST_TEST(ranked({"red blue", {"green"}}, true) == "abd");
}

BOOST_AUTO_TEST_CASE(faulty_queries_are_refused) {
    captioned("a", "red");
    for (const std::string& query :
         {std::string("red AND"), std::string("OR red"), std::string("red NOT"),
          std::string(100, '(') + "red", std::string(10'001, 'x'), std::string("modality:xerox"),
          std::string("year:soon"), std::string("license:cc-yb"), std::string("type:case-reprot")}) {
        BOOST_CHECK_THROW(found(query), RequestError);
    }
    BOOST_TEST(found(std::string(10'000, 'x')).empty());
}

BOOST_AUTO_TEST_CASE(any_jumble_of_syntax_gives_a_query_or_a_refusal) {
    captioned("a", "no liver mass");
    const std::array pieces{"(",    ")", "\"",       " ",        " AND ", " OR ",  "NOT ",
                            "-",    "+", "caption:", "pointed:", "year:", "liver", "no ",
                            " or ", ",", "β",        "\xFF",     "CT"};
    int accepted = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        std::string query;
        for (unsigned left = random.below(12); left > 0; --left) query += pieces[random.below(pieces.size())];
        try {
            BOOST_TEST(found(query).size() <= 1);
            ++accepted;
        } catch (const RequestError&) {
        }
    }
    BOOST_TEST(accepted > 1000);
}

BOOST_AUTO_TEST_CASE(the_exact_phrase_leads_then_variants_synonyms_and_narrower_concepts) {
    captioned("n", "Giant hepatic haemangioma");
    captioned("s", "Giant hepatic tumour");
    captioned("v", "Giant liver masses");
    captioned("x", "Giant broken femur");
    BOOST_TEST(ranked({"liver mass"}) == "vsn");
    captioned("2", "Pleural effusions");
    captioned("1", "Pleural effusion");
    BOOST_TEST(ranked({"pleural effusion"}) == "12");
}

BOOST_AUTO_TEST_CASE(nearness_counts) {
    captioned("f", "red one two three four five six seven green");
    captioned("n", "one two three four five six seven red green");
    BOOST_TEST(ranked({"red green"}) == "nf");
}

BOOST_AUTO_TEST_CASE(a_supplied_vocabulary_gives_synonyms_and_narrower_concepts) {
    captioned("a", "paracetamol overdose");
    captioned("b", "analgesics");
    BOOST_TEST(found("acetaminophen") == "a");
    BOOST_TEST(found("analgesic") == "ab");
}

BOOST_AUTO_TEST_CASE(a_compound_word_and_its_parts_find_each_other) {
    captioned("a", "hepatomegaly");
    captioned("b", "enlarged liver");
    captioned("c", "liver cyst");
    BOOST_TEST(found("hepatomegaly") == "ab");
    BOOST_TEST(found("enlarged AND liver") == "ab");
}

BOOST_AUTO_TEST_CASE(a_denied_finding_is_no_hit) {
    captioned("a", "No evidence of pneumothorax");
    captioned("b", "Left pneumothorax");
    add({.id = "c", .caption = "No pneumothorax", .mentions = {"A pneumothorax had been drained"}});
    BOOST_TEST(found("pneumothorax") == "bc");
    BOOST_TEST(found("caption:pneumothorax") == "b");
    BOOST_TEST(found("no pneumothorax") == "ac");
    BOOST_TEST(found("\"no evidence of pneumothorax\"") == "a");
}

BOOST_AUTO_TEST_CASE(an_abbreviation_means_what_the_article_says) {
    add({.id = "a", .caption = "The ZQ", .abstract = "A zebra quagga (ZQ) and more"});
    add({.id = "b", .caption = "The other", .abstract = "A zebra quagga (ZQ) and more"});
    captioned("c", "ZQ");
    BOOST_TEST(ranked({"quagga"}) == "ab");
}

BOOST_AUTO_TEST_CASE(a_modality_is_a_preference_that_pixels_can_meet) {
    add({.id = "m", .caption = "Liver cyst"}, "mr");
    add({.id = "c", .caption = "Liver cyst"}, "ct");
    add({.id = "x", .caption = "CT images of me"}, "ct");
    BOOST_TEST(ranked({"show me CT images of a liver cyst"}) == "cm");
    BOOST_TEST(ranked({"mri of a liver cyst"}) == "mc");
    BOOST_TEST(found("computed tomography") == "cx");
    const TextQuery parsed = parse_query({"show me CT of xyz"}, database, vocabularies);
    BOOST_TEST(parsed.understood.at(1).role == "ignored");
    BOOST_TEST(parsed.understood.at(2).role == "modality");
    BOOST_TEST(parsed.understood.at(4).role == "word");
}

BOOST_AUTO_TEST_CASE(a_pointed_finding_is_searchable_and_counts_more) {
    add({.id = "a", .caption = "Aneurysm and cyst"}, "", "cyst");
    add({.id = "b", .caption = "Aneurysm and cyst"}, "", "aneurysm");
    BOOST_TEST(found("pointed:aneurysms") == "b");
    BOOST_TEST(ranked({"aneurysm"}) == "ba");
}

BOOST_AUTO_TEST_CASE(filters) {
    add({.id = "a", .caption = "cyst", .journal = "J Test", .license = "CC BY", .date = "2015-03"}, "ct",
        "cyst");
    add({.id = "b", .caption = "cyst", .license = "CC0", .date = "2020"}, "mr");
    add({.id = "c", .caption = "stone", .date = "2021"}, "ct");
    BOOST_TEST(found("cyst modality:ct") == "a");
    BOOST_TEST(found("modality:ct modality:MR year:2016..") == "bc");
    BOOST_TEST(found("licence:cc-by") == "a");
    BOOST_TEST(found("journal:\"j test\"") == "a");
    BOOST_TEST(found("cyst -pointer:yes") == "b");
    BOOST_TEST(found("year:1990").empty());
    BOOST_TEST(ranked({.filters = {{"year", {"2015", "2021"}}, {"pointer", {"no"}}}}) == "c");
}

BOOST_AUTO_TEST_CASE(a_portal_chooses_its_own_prefixes_and_slots) {
    schema = {{"YA", 6}, {"YB"}, {"YC"}, {"YD"}, {"YE"}, {"YF"}, {"YG"}, "YH", "YI", "YJ", "YK",
              "YL",      "YM",   "YN",   "YO",   20,     21,     22,     23,   24,   25,   26};
    add({.id = "a",
         .caption = "Hepatic cyst " + std::string(300, 'x'),
         .title = "paracetamol",
         .article = "P"},
        "ct", "cyst");
    BOOST_TEST(found("liver pointed:cyst modality:ct") == "a");
    BOOST_TEST(found(std::string(300, 'x')) == "a");
    for (auto term = database.allterms_begin(); term != database.allterms_end(); ++term) {
        BOOST_TEST(((*term).starts_with('Y') || (*term).starts_with("ZY")), *term);
    }
    BOOST_TEST(database.get_document(1).values_begin().get_valueno() == 20);
}

BOOST_AUTO_TEST_SUITE_END()
