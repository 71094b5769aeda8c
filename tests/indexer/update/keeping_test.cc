// What an index has stays until something replaces it.
#include "fovea/analyze_figures.h"
#include "library.h"

using namespace fovea;
using namespace fovea::test;

namespace {

std::string pubmed(const std::string& pmid, const std::string& heading,
                   const std::string& type = "Journal Article") {
    return fmt::format(
        "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>{}</"
        "PMID><Article><PublicationTypeList><PublicationType>{}</PublicationType></PublicationTypeList></"
        "Article>"
        "<MeshHeadingList><MeshHeading><DescriptorName>{}</DescriptorName></MeshHeading></MeshHeadingList></"
        "MedlineCitation></PubmedArticle></PubmedArticleSet>",
        pmid, type, heading);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(keeping, Library)

BOOST_AUTO_TEST_CASE(pictures_outlast_their_files_while_the_text_is_updated) {
    write_package("in/p", {"1"});
    folder.write("in/m/m.csv", "id,caption\nrow,alpha\n");
    folder.write("in/m/row.gif", picture(90));
    BOOST_TEST(index({"in"}).added == 2);
    for (const char* image : {"in/p/g1.gif", "in/m/row.gif"}) fs::remove(folder / image);
    const IndexReport again = index({"in"});
    BOOST_TEST((again.unchanged == 2 && again.kept_pictures == 2));
    folder.write("in/p/a.xml", JatsArticle{.pmc = "1", .word = "bravo"}.xml());
    BOOST_TEST(index({"in"}).replaced == 1);
    BOOST_TEST(ids("has_image:yes") == "PMC1_f1 row ");
    BOOST_TEST(ids("bravo") == "PMC1_f1 ");
    BOOST_TEST(condition_of(target).missing_images == 2);
}

BOOST_AUTO_TEST_CASE(a_second_picture_of_a_figure_outlasts_its_file) {
    std::string xml = JatsArticle{"1"}.xml();
    folder.write("p/a.xml", xml.insert(xml.find("</fig>"), "<graphic href='g2.gif'/>"));
    for (const int i : {1, 2}) folder.write(fmt::format("p/g{}.gif", i), picture(i));
    index({"p"});
    const std::string first = stored("PMC1_f1").analysis.thumbnail;
    for (const char* image : {"p/g1.gif", "p/g2.gif"}) {
        fs::remove(folder / image);
        index({"p"}, {.prunes = true});
        BOOST_TEST(ids("has_image:yes") == "PMC1_f1 PMC1_f1~2 ");
        BOOST_TEST((stored("PMC1_f1").analysis.thumbnail == first));
    }
}

BOOST_AUTO_TEST_CASE(the_small_gif_beside_a_picture_does_not_replace_it) {
    std::string xml = JatsArticle{"1"}.xml();
    folder.write("p/a.xml", xml.erase(xml.find(".gif"), 4));
    // Images are decoded by their content.
    folder.write("p/g1.jpg", picture(1));
    folder.write("p/g1.gif", picture(2));
    target = folder / "p/index";
    BOOST_TEST(index({"p"}).passed_over.empty());
    fs::remove(folder / "p/g1.jpg");
    const IndexReport report = index({"p"});
    BOOST_TEST((report.unchanged == 1 && report.kept_pictures == 1));
}

BOOST_AUTO_TEST_CASE(a_damaged_image_is_reported_and_costs_neither_the_text_nor_the_old_picture) {
    write_package("p", {.pmc = "1", .figures = 2});
    folder.write("p/g2.gif", picture(2).substr(0, 100));
    BOOST_TEST(index({"p"}).refused == 1);
    BOOST_TEST(ids("alpha has_image:no") == "PMC1_f2 ");
    folder.write("p/g1.gif", "spoilt");
    folder.write("p/g2.gif", picture(2));
    BOOST_TEST(index({"p"}).refused == 1);
    BOOST_TEST(ids("has_image:yes") == "PMC1_f1 PMC1_f2 ");
}

BOOST_AUTO_TEST_CASE(mesh_stays_without_the_pubmed_file_and_follows_an_update_file_alone) {
    write_package("p", {"1", "77"});
    folder.write("own.jsonl", R"({"id": "own", "pmid": "77", "mesh": ["Spleen"]})");
    folder.write("base.xml", pubmed("77", "Liver"));
    index({"p", "own.jsonl", "base.xml"});
    BOOST_TEST(index({"p"}).unchanged == 1);
    BOOST_TEST(ids("mesh:liver") == "PMC1_f1 ");
    folder.write("update.xml", pubmed("77", "Kidney"));
    const IndexReport update = index({"update.xml"});
    BOOST_TEST((update.replaced == 1 && update.refused == 0));
    BOOST_TEST(ids("mesh:kidney has_image:yes") == "PMC1_f1 ");
    BOOST_TEST(ids("mesh:(liver OR spleen)") == "own ");
}

BOOST_AUTO_TEST_CASE(a_retraction_hides_an_article_whenever_it_arrives) {
    write_package("in/early", {"1", "11"});
    write_package("in/sound", {"3", "33"});
    index({"in"});
    folder.write("n1.xml", pubmed("11", "Liver", "Retracted Publication"));
    folder.write("n2.xml", pubmed("22", "Liver", "Retracted Publication"));
    BOOST_TEST(index({"n1.xml", "n2.xml"}).retracted == 1);
    write_package("in/late", {"2", "22"});
    index({"in"});
    BOOST_TEST(ids() == "PMC3_f1 ");
    BOOST_TEST(ids("alpha") == "PMC3_f1 ");
    BOOST_TEST(Searcher(target).search({.like = {"PMC1_f1"}}).total == 1);
    BOOST_TEST(ids("alpha retracted:yes") == "PMC1_f1 PMC2_f1 ");
    BOOST_TEST(restore_figures(target, {"PMC2"}).done == 1);
    index({"in"});
    BOOST_TEST(ids() == "PMC2_f1 PMC3_f1 ");
}

BOOST_AUTO_TEST_CASE(a_removal_by_any_id_lasts_until_it_is_restored) {
    for (const char* name : {"PMC1", "pmc1", "77", "PMID: 77", "10.1/AB", "https://doi.org/10.1/ab"}) {
        BOOST_TEST_CONTEXT(name) {
            write_package("in/p", {"1", "77", "10.1/Ab"});
            index({"in"});
            BOOST_TEST(ids() == "PMC1_f1 ");
            BOOST_TEST(remove_figures(target, {name}).done == 1);
            BOOST_TEST(index({"in"}).passed_over["removed earlier"] == 1);
            fs::remove(folder / "in/p/a.xml");
            index({"in"});
            BOOST_TEST(ids() == "");
            BOOST_TEST(restore_figures(target, {"77"}).done == 1);
        }
    }
    BOOST_TEST(remove_figures(target, {"78"}).unknown.size() == 1);
}

BOOST_AUTO_TEST_CASE(an_article_that_gains_a_pmc_id_stays_one_article) {
    write_package("old", {.pmid = "77", .doi = "10.1/x", .figures = 2});
    folder.write("mesh.xml", pubmed("77", "Liver"));
    index({"old", "mesh.xml"});
    mark("10.1/x_f1");
    remove_figures(target, {"10.1/x_f2"});
    folder.write("new/a.xml", JatsArticle{"5", "77", "10.1/X", "alpha", 2}.xml());
    const IndexReport report = index({"new"});
    BOOST_TEST((report.replaced == 1 && report.added == 0 && report.removed == 0));
    BOOST_TEST(ids("mesh:liver") == "PMC5_f1 ");
    BOOST_TEST(is_marked("PMC5_f1"));
    BOOST_TEST(index({"old"}).passed_over["older version"] == 1);
    BOOST_TEST(ids() == "PMC5_f1 ");
}

BOOST_AUTO_TEST_CASE(a_later_run_replaces_an_article_only_with_a_newer_published_version) {
    const auto deliver = [&](int version, const char* word, bool is_manuscript) {
        const std::string name = fmt::format("PMC1.{}", version);
        folder.write(fmt::format("{0}/{0}.xml", name), JatsArticle{.pmc = "1", .word = word}.xml());
        folder.write(fmt::format("{0}/{0}.json", name),
                     fmt::format(R"({{"pmcid": "PMC1", "version": {}, "is_manuscript": {}}})", version,
                                 is_manuscript));
        BOOST_TEST(index({name}).refused == 0);
        return stored("PMC1_f1").figure.caption;
    };
    BOOST_TEST(deliver(2, "second", false) == "second");
    BOOST_TEST(deliver(1, "first", false) == "second");
    BOOST_TEST(deliver(4, "manuscript", true) == "second");
    BOOST_TEST(deliver(3, "third", false) == "third");
    BOOST_TEST(deliver(3, "corrected", true) == "corrected");
}

BOOST_AUTO_TEST_CASE(images_that_came_before_their_article_join_it) {
    write_package("in/p", {"1"});
    folder.write("in/p/formula.gif", picture(50));
    folder.write("in/scans/kept.gif", picture(51));
    fs::rename(folder / "in/p/a.xml", folder / "a.xml");
    BOOST_TEST(index({"in"}).added == 3);
    mark("in/p/g1.gif");
    fs::rename(folder / "a.xml", folder / "in/p/a.xml");
    index({"in/p"});
    BOOST_TEST(ids() == "PMC1_f1 in/scans/kept.gif ");
    BOOST_TEST(is_marked("PMC1_f1"));
}

BOOST_AUTO_TEST_CASE(a_made_up_id_never_replaces_the_figure_of_another_file) {
    for (const char* site : {"a", "b"}) {
        folder.write(fs::path(site) / "scans/1.gif", picture(1));
        folder.write(fs::path(site) / "rows/x.gif", picture(++pictures + 1));
        folder.write(fs::path(site) / "rows/m.csv", fmt::format("image,caption\nx.gif,site{}\n", site));
        BOOST_TEST(index({fs::path(site) / "scans", fs::path(site) / "rows/m.csv"}).added == 2);
    }
    BOOST_TEST(ids() == "scans/1.gif scans/1.gif~2 x.gif x.gif~2 ");
    BOOST_TEST(index({"b/scans", "b/rows/m.csv", "a/scans", "a/rows/m.csv"}).unchanged == 4);
    fs::remove_all(folder / "a");
    folder.write("c/scans/1.gif", picture(9));
    BOOST_TEST(index({"c/scans"}).added == 1);
    folder.write("b/rows/x.gif", picture(10));
    BOOST_TEST(index({"b/rows/m.csv"}).replaced == 1);
    BOOST_TEST(ids("siteb") == "x.gif~2 ");
    BOOST_TEST(ids("sitea") == "x.gif ");
}

BOOST_AUTO_TEST_CASE(an_index_follows_its_sources_and_analyses_no_bytes_twice) {
    write_package("old/in/p", {"1"});
    folder.write("old/in/scans/1.gif", picture(7));
    target = folder / "old/index";
    index({"old/in"});
    const std::array names{"PMC1_f1", "in/scans/1.gif"};
    for (const char* id : names) mark(id);
    const auto is_in_place = [&](const fs::path& sources) {
        BOOST_TEST(stored("PMC1_f1").figure.image == folder / sources / "p/g1.gif");
        BOOST_TEST(condition_of(target).missing_images == 0);
    };
    const auto is_unchanged = [&](const fs::path& sources) {
        const IndexReport report = index({sources}, {.prunes = true});
        BOOST_TEST((report.unchanged == 2 && report.indexed == 0 && report.removed == 0), sources);
        for (const char* id : names) BOOST_TEST(is_marked(id));
        is_in_place(sources);
    };
    fs::last_write_time(folder / "old/in/p/g1.gif", fs::file_time_type::clock::now() + std::chrono::hours(1));
    is_unchanged("old/in");

    fs::rename(folder / "old", folder / "both");
    target = folder / "both/index";
    is_in_place("both/in");
    is_unchanged("both/in");

    fs::rename(target, folder / "index");
    target = folder / "index";
    is_in_place("both/in");

    fs::rename(folder / "both", folder / "far");
    BOOST_TEST(condition_of(target).missing_images == 2);
    BOOST_TEST(relocate_sources(target, folder / "both/", folder / "far") == 2);
    is_in_place("far/in");

    fs::rename(folder / "far", folder / "untold");
    is_unchanged("untold/in");

    merge_indexes(folder / "untold/merged", {target});
    fs::rename(folder / "untold", folder / "last");
    target = folder / "last/merged";
    is_in_place("last/in");
}

BOOST_AUTO_TEST_CASE(a_batch_needs_no_handler_for_refusals) {
    folder.write("in/bad.gif", "no picture");
    folder.write("in/good.gif", picture(1));
    size_t analysed = 0;
    analyze_figures({folder / "in"}, {.on_figure = [&](AnalysedFigure&&) { ++analysed; }});
    BOOST_TEST(analysed == 1);
}

BOOST_AUTO_TEST_SUITE_END()
