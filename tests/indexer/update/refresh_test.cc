#include "fovea/add_example.h"
#include "library.h"

using namespace fovea;
using namespace fovea::test;

namespace {

struct Refreshed : Library {
    Refreshed() {
        write_package("p", {.pmc = "1", .word = "quagga", .figures = 6});
        index({"p"});
    }

    static std::string id(int figure) { return fmt::format("PMC1_f{}", figure); }

    // As a build with other descriptors would have left it.
    void age() {
        {
            IndexWriter writer(target);
            Recipe recipe = writer.recipe();
            recipe.parts["descriptor model"] = recipe.parts["stage descriptors"] = "older";
            writer.set_recipe(recipe);
            writer.commit();
        }
        for (int i = 1; i <= 6; ++i) {
            edit(id(i), [](Analysis& analysis) {
                analysis.stages["descriptors"].version = "older";
                analysis.whole.signature.model = model_id("older");
            });
        }
    }

    SearchResult like_picture(unsigned seed) const {
        SearchRequest request;
        add_example(request, picture(seed));
        return Searcher(target).search(request);
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(refreshing, Refreshed)

BOOST_AUTO_TEST_CASE(another_vocabulary_needs_no_image) {
    fs::remove_all(folder / "p");
    const IndexReport report =
        index({}, {.vocabularies = {folder.write("v.tsv", "id\tname\tsynonyms\nZ\tzebra\tquagga\n")}});
    BOOST_TEST((report.refreshed == 6 && report.outdated == 0));
    BOOST_TEST(Searcher(target).search({"zebra"}).total == 6);
    BOOST_TEST(index({}).refreshed == 0);
}

BOOST_AUTO_TEST_CASE(it_redoes_one_stage_resumes_and_never_mixes_models) {
    mark(id(1));
    age();
    BOOST_TEST(condition_of(target).needs_refresh);
    BOOST_CHECK_THROW(like_picture(1), Error);
    std::atomic<bool> stop = false;
    const IndexReport first =
        index({}, {.jobs = 1,
                   .on_progress = [&](const IndexReport& so_far) { stop = so_far.refreshed == 2; },
                   .stop = &stop});
    BOOST_TEST((first.was_stopped && first.refreshed == 2));
    BOOST_TEST(is_marked(id(1)));
    BOOST_TEST(condition_of(target).awaiting_refresh == 4);

    const auto compared = [](const SearchResult& result) {
        return std::ranges::count_if(result.hits,
                                     [](const Hit& hit) { return hit.parts.picture.has_value(); });
    };
    BOOST_TEST(compared(like_picture(1)) == 2);
    BOOST_TEST(compared(Searcher(target).search({.like = {id(6)}})) == 4);
    BOOST_TEST(index({}).refreshed == 4);
    BOOST_TEST(compared(like_picture(1)) == 6);
    BOOST_TEST(!condition_of(target).needs_refresh);
}

BOOST_AUTO_TEST_CASE(a_thumbnail_stands_in_until_the_image_is_back) {
    age();
    fs::rename(folder / "p", folder / "away");
    BOOST_TEST(index({}).from_thumbnail == 6);
    BOOST_TEST(like_picture(3).hits.at(0).parts.picture.has_value());
    BOOST_TEST((condition_of(target).outdated == 6 && !condition_of(target).needs_refresh));
    BOOST_TEST(index({}).refreshed == 0);
    fs::rename(folder / "away", folder / "p");
    // Another picture under the old name is for `index` to judge.
    folder.write("p/g2.gif", picture(99));
    BOOST_TEST(index({}).refreshed == 5);
    BOOST_TEST(index({"p"}).replaced == 1);
    BOOST_TEST(condition_of(target).outdated == 0);
}

BOOST_AUTO_TEST_CASE(shards_of_other_settings_or_stages_are_refused_together) {
    write_package("q", {"2"});
    index_figures(folder / "stored", {folder / "q"}, {.extras = {{optional_descriptor_names().at(0)}}});
    const auto names = [](const char* part) {
        return [part](const Error& error) {
            return std::string_view(error.what()).find(part) != std::string_view::npos;
        };
    };
    BOOST_CHECK_EXCEPTION(merge_indexes(folder / "merged", {target, folder / "stored"}), Error,
                          names("store '' and"));
    index_figures(folder / "other", {folder / "q"});
    {
        IndexWriter writer(folder / "other");
        Recipe recipe = writer.recipe();
        recipe.parts["stage pointers"] = "older";
        writer.set_recipe(recipe);
        writer.commit();
    }
    BOOST_TEST(condition_of(folder / "other").needs_refresh);
    BOOST_CHECK_EXCEPTION(Searcher(folder.write("stub", "auto index\nauto other")), Error,
                          names("stage pointers"));
}

BOOST_AUTO_TEST_SUITE_END()
