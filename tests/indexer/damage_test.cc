#include "fovea/index_figures.h"
#include "fovea/index_upkeep.h"
#include "fovea/index_writer.h"
#include "fovea/searcher.h"
#include "fovea/vocabulary_builder.h"
#include "support/files.h"
#include "support/random_figures.h"

using namespace fovea;
namespace fs = std::filesystem;

namespace {

struct Damaged {
    Damaged() {
        test::RandomFigures random(3);
        IndexWriter writer(sound);
        for (unsigned i = 0; i < 8; ++i) {
            Figure figure = random.figure(i);
            figure.caption = "large liver cyst";
            writer.put(writer.prepare(figure, random.analysis(1)));
        }
        writer.commit();
    }

    void copy() const {
        fs::remove_all(index);
        fs::copy(sound, index);
    }

    void change_document(const std::function<void(Xapian::Document&)>& change) const {
        copy();
        Xapian::WritableDatabase database(index.string());
        Xapian::Document document = database.get_document(5);
        change(document);
        database.replace_document(5, document);
    }

    bool is_refused(const SearchRequest& request) const {
        try {
            Searcher(index).search(request);
        } catch (const CorruptError& error) {
            return std::string_view(error.what()).find("is damaged") != std::string_view::npos;
        }
        return false;
    }

    test::ScratchFolder folder;
    fs::path sound = folder / "sound", index = folder / "index";
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(damage, Damaged)

BOOST_AUTO_TEST_CASE(a_changed_value_fails_the_search_that_reads_it) {
    const std::vector<std::pair<Xapian::valueno, SearchRequest>> readers{
        {0, {"cyst"}},
        {0, {.text = "cyst", .details = false}},
        {1, {.text = "cyst", .group_by_article = true}},
        {2, {.text = "cyst", .facets = true}},
        {3, {.like = {"f1"}}},
        {Schema().vector_slot("region"), {.image = {.examples = {{.regions = {Descriptor()}}}}}},
        {6, {.like = {"f4"}, .most_scanned = 0}},
        {4, {.image = {Ranking::paper}, .like = {"f1"}}},
        {5, {.image = {.descriptor = "lab"}, .like = {"f1"}}},
        {7, {"cyst"}},
        {8, {"cyst"}}};
    for (const auto& reader : readers) {
        copy();
        BOOST_TEST(!is_refused(reader.second));
        change_document([&](Xapian::Document& document) {
            std::string value = document.get_value(reader.first);
            value[value.size() / 2] ^= 64;
            document.add_value(reader.first, value);
        });
        BOOST_TEST(is_refused(reader.second), "slot " << reader.first);
        BOOST_TEST(!check_index(index).empty(), "slot " << reader.first);
    }
}

BOOST_AUTO_TEST_CASE(a_changed_caption_is_not_shown) {
    change_document([](Xapian::Document& document) {
        std::string record = document.get_data();
        document.set_data(record.replace(record.find("large"), 5, "small"));
    });
    BOOST_TEST(is_refused({"cyst"}));
}

BOOST_AUTO_TEST_CASE(check_finds_a_changed_term_frequency_or_position) {
    BOOST_TEST(check_index(sound).empty());
    const std::vector<std::function<void(Xapian::Document&)>> changes{
        [](Xapian::Document& document) { document.remove_term("cyst"); },
        [](Xapian::Document& document) { document.add_term("cyst"); },
        [](Xapian::Document& document) { document.add_boolean_term("XF:year:1999"); },
        [](Xapian::Document& document) { document.add_posting("cyst", 900, 0); }};
    for (const auto& change : changes) {
        change_document(change);
        BOOST_TEST(
            check_index(index) == std::vector{index.string() + ", document 5: its terms fail their checksum"},
            boost::test_tools::per_element());
    }
}

BOOST_AUTO_TEST_CASE(any_flipped_bit_of_the_version_file_is_an_error) {
    copy();
    const std::string bytes = read_file(sound / "iamglass");
    for (size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
        std::string changed = bytes;
        changed[bit / 8] = static_cast<char>(changed[bit / 8] ^ 1 << bit % 8);
        write_file(index / "iamglass", changed);
        BOOST_TEST(is_refused({"cyst"}), "bit " << bit);
    }
}

BOOST_AUTO_TEST_CASE(a_stale_or_torn_copy_of_the_version_file_is_no_damage) {
    change_document([](Xapian::Document& document) { document.add_value(100, "by another program"); });
    BOOST_TEST(Searcher(index).search({"cyst"}).total == 8);
    fs::resize_file(index / "iamglass.sealed", 40);
    BOOST_TEST(Searcher(index).search({"cyst"}).total == 8);
}

BOOST_AUTO_TEST_CASE(a_lost_lexicon_is_not_taken_for_none) {
    copy();
    Xapian::WritableDatabase(index.string()).set_metadata("fovea/lexicon/0000000", "");
    BOOST_TEST(is_refused({"hepatic"}));
    BOOST_CHECK_EXCEPTION(index_figures(index, {}), CorruptError, [&](const Error& error) {
        return std::string_view(error.what()).starts_with(index.string() + " is damaged");
    });
}

BOOST_AUTO_TEST_CASE(an_index_of_another_stemmer_asks_for_a_refresh) {
    const fs::path records = folder.write("a.jsonl", R"({"id": "a", "caption": "lateral view"})");
    index_figures(index, {records});
    {
        VocabularyBuilder other;
        other.add_name("x", "cyst", true);
        IndexWriter writer(index);
        Recipe recipe = writer.recipe();
        recipe.parts["lexicon"] = "imaging lexicon tokens-0";
        writer.set_recipe(recipe);
        writer.store_vocabularies({std::move(other).compile(recipe.part("lexicon"))});
        writer.put(writer.prepare(writer.read(1).figure, {}));
        writer.commit();
    }
    const Searcher searcher(index);
    BOOST_CHECK_EXCEPTION(searcher.search({"laterally"}), Error, [](const Error& error) {
        return std::string_view(error.what()).find("fovea refresh") != std::string_view::npos;
    });
    BOOST_TEST(index_figures(index, {}).refreshed == 1);
    BOOST_TEST(searcher.search({"laterally"}).total == 1);
}

BOOST_AUTO_TEST_SUITE_END()
