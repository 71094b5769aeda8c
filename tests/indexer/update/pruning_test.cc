#include "library.h"

using namespace fovea;
using namespace fovea::test;

namespace {

// Sixty articles, in/a/0.xml to in/d/59.xml: fifteen to a folder.
struct Pruned : Library {
    Pruned() {
        for (int i = 0; i < 60; ++i) folder.write(file(i), JatsArticle{std::to_string(100 + i)}.xml());
        index({"in"});
    }

    static fs::path file(int i) { return fmt::format("in/{:c}/{}.xml", 'a' + i / 15, i); }
    IndexReport prune(const std::vector<fs::path>& inputs = {"in"}) {
        return index(inputs, {.prunes = true});
    }
    unsigned figures() const { return Searcher(target).summary().figures; }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(pruning, Pruned)

BOOST_AUTO_TEST_CASE(only_what_came_from_the_inputs_goes) {
    fs::remove(folder / file(0));
    fs::remove(folder / file(20));
    folder.write("delta/new.xml", JatsArticle{"7"}.xml());
    BOOST_TEST(prune({"delta"}).removed == 0);
    BOOST_TEST(index({"in"}).removed == 0);
    BOOST_TEST(prune({"in/a"}).removed == 1);
    BOOST_TEST(ids("article:PMC120") == "PMC120_f1 ");
    BOOST_TEST(prune().removed == 1);
    BOOST_TEST(figures() == 59);
}

BOOST_AUTO_TEST_CASE(a_refusal_spares_its_own_figures_and_a_warning_none) {
    folder.write("in/m.jsonl", "{\"id\": \"x\", \"date\": \"03/09/2024\"}\n{\"id\": \"y\"}\n");
    index({"in"});
    folder.write("in/m.jsonl", "{\"id\": \"x\", \"date\": \"03/09/2024\"}\n");
    fs::resize_file(folder / file(1), 60);
    fs::remove(folder / file(2));
    const IndexReport report = prune();
    BOOST_TEST((report.refused == 1 && report.warnings == 1 && report.removed == 2));
    BOOST_TEST(ids("article:PMC101") == "PMC101_f1 ");
}

BOOST_AUTO_TEST_CASE(a_missing_mount_or_a_dangling_link_removes_nothing) {
    fs::rename(folder / "in", folder / "away");
    BOOST_TEST(prune().refused == 1);
    fs::create_directory(folder / "in");
    BOOST_TEST(prune().refused == 1);
    fs::remove(folder / "in");
    fs::create_directory_symlink("nowhere", folder / "in");
    BOOST_TEST(prune().refused == 1);
    fs::remove(folder / "in");
    fs::rename(folder / "away", folder / "in");

    // Too few for the rule on shares.
    for (int i = 60; i < 120; ++i) folder.write(file(i), JatsArticle{std::to_string(100 + i)}.xml());
    index({"in"});
    fs::remove_all(folder / "in/b");
    fs::create_directory_symlink("nowhere", folder / "in/b");
    BOOST_TEST(prune().refused == 1);
    fs::remove(folder / "in/b");
    fs::create_directory(folder / "in/b");
    BOOST_TEST(prune().refused == 1);
    BOOST_TEST(figures() == 120);
}

BOOST_AUTO_TEST_CASE(a_large_removal_must_be_asked_for) {
    for (int i = 0; i < 60; i += 3) fs::remove(folder / file(i));
    BOOST_TEST(prune().removed == 0);
    BOOST_TEST(refusals.find("20 of its 60 figures are gone") != std::string::npos, refusals);
    BOOST_TEST(index({"in"}, {.prunes = true, .prunes_up_to = 19}).removed == 0);
    BOOST_TEST(index({"in"}, {.prunes = true, .prunes_up_to = 20, .is_dry_run = true}).removed == 20);
    BOOST_TEST(figures() == 60);
    BOOST_TEST(index({"in"}, {.prunes = true, .prunes_up_to = 20}).removed == 20);
    BOOST_TEST(figures() == 40);
}

BOOST_AUTO_TEST_CASE(a_shard_leaves_the_figures_of_other_shards) {
    const IndexReport report = index({"in"}, {.prunes = true, .shard = 1, .shards = 2});
    BOOST_TEST((report.other_shards > 10 && report.removed == 0 && report.refused == 0));
}

BOOST_AUTO_TEST_CASE(a_copy_of_the_index_and_its_sources_is_pruned_by_its_own_files) {
    fs::create_directory(folder / "copy");
    for (const char* name : {"in", "index"})
        fs::copy(folder / name, folder / "copy" / name, fs::copy_options::recursive);
    target = folder / "copy/index";
    fs::remove(folder / "copy" / file(3));
    BOOST_TEST(prune({"copy/in"}).removed == 1);
}

BOOST_AUTO_TEST_CASE(a_dry_run_makes_no_index) {
    const IndexReport report = index_figures(folder / "none", {folder / "in"}, {.is_dry_run = true});
    BOOST_TEST(report.added == 60);
    BOOST_TEST(!fs::exists(folder / "none"));
}

BOOST_AUTO_TEST_SUITE_END()
