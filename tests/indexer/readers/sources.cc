#include "fovea/image_reference.h"
#include "reading.h"

using namespace fovea;
using namespace fovea::test;
namespace fs = std::filesystem;
using boost::test_tools::per_element;

BOOST_FIXTURE_TEST_SUITE(sources, ScratchFolder)

BOOST_AUTO_TEST_CASE(each_figure_names_its_file) {
    const fs::path xml = write("in/p/a.xml", jats(fig(1))), image = write("in/scans/1.jpg", "x");
    const fs::path zip = write_archive(path / "in/z.zip", {{"a.xml", jats(fig(1), 2)}});
    fs::create_directory_symlink(path / "in", path / "link");
    const Findings found({path / "link/"});
    BOOST_TEST_REQUIRE(found.ids == (Texts{"PMC2_F1", "PMC1_F1", "in/scans/1.jpg"}), per_element());
    const std::vector<fs::path> files{zip, xml, image};
    for (size_t i = 0; i < files.size(); ++i) {
        BOOST_TEST(found.sources[i].file == files[i]);
        BOOST_TEST(found.sources[i].is_loose_image == (i == 2));
        BOOST_TEST(found.sources[i].made_up_id == (i == 2 ? "in/scans/1.jpg" : ""));
    }
}

BOOST_AUTO_TEST_CASE(different_images_never_share_a_made_up_id) {
    for (const char* site : {"a", "b", "c"}) write(fs::path(site) / "scans/1.jpg", site);
    const Findings found({path / "a/scans", path / "b/scans", path / "c/scans", path / "b/scans"});
    BOOST_TEST(found.ids == (Texts{"scans/1.jpg", "scans/1.jpg~2", "scans/1.jpg~3"}), per_element());
    BOOST_TEST(found.sources[2].made_up_id == "scans/1.jpg");
    BOOST_TEST(mentions(found.refusals.at(0), "scans/1.jpg~2 is repeated"));
}

BOOST_AUTO_TEST_CASE(what_could_hide_figures_is_unread) {
    const std::string cut = write("in/cut.xml", "<article><front>");
    write("in/images/of_cut.jpg", "x");
    const std::string rows = write("in/rows.csv", "id,caption\na,one, two\nb,fine\n");
    const std::string lines =
        write("in/rows.jsonl", "{\"id\":\"c\",\"title\":[]}\n{\"id\":\"d\",\"title\":[1]}\n{\"id\"");
    fs::create_symlink(path / "unmounted", path / "in/link");
    fs::create_directory(path / "empty");
    const Findings found({path / "gone/", path / "in", path / "empty"});
    BOOST_TEST(found.ids == (Texts{"b", "c"}), per_element());
    BOOST_TEST(found.unread == (Texts{path / "gone", path / "in/link", cut, rows + "#a", lines + "#d", lines,
                                      path / "empty"}),
               per_element());
    BOOST_TEST(found.refusals.size() == found.unread.size());
}

BOOST_AUTO_TEST_CASE(a_tar_cut_between_members_is_unread) {
    const fs::path tar =
        write_archive(path / "a.tar",
                      {{"p/a.xml", jats(fig(1, "f"))}, {"q/f.jpg", "x"}, {"q/a.xml", jats(fig(1, "f"), 2)}});
    BOOST_TEST(Findings({tar}).unread.empty());
    fs::resize_file(tar, 4 * 512);  // A header and a block of data for each of two members.
    const Findings found({tar});
    BOOST_TEST(found.ids == Texts{"PMC1_F1"}, per_element());
    BOOST_TEST(found.unread == Texts{tar}, per_element());
    BOOST_TEST(mentions(found.refusals.at(0), "cut short"));
}

BOOST_AUTO_TEST_CASE(a_picture_keeps_its_id_when_others_are_missing) {
    write(
        "a.xml",
        jats(
            R"(<fig id="F"><graphic xlink:href="1"/><graphic xlink:href="2"/><graphic xlink:href="3"/></fig>)"));
    BOOST_TEST(Findings({path}).ids == Texts{"PMC1_F"}, per_element());
    write("2.jpg", "two");
    const Findings found({path});
    BOOST_TEST(found.ids == Texts{"PMC1_F~2"}, per_element());
    BOOST_TEST(found.articles.at("PMC1").figure_ids == (Texts{"PMC1_F", "PMC1_F~2", "PMC1_F~3"}),
               per_element());
}

BOOST_AUTO_TEST_CASE(files_that_no_article_accounts_for_are_counted) {
    write("a.xml", jats(fig(1) + R"(<media xlink:href="s1.pdf"/><media xlink:href="data/s2.csv"/>)"));
    for (const char* name :
         {"s1.pdf", "data/s2.csv", "formula.gif", "a.EPS", "more/b.eps", "notes.docx", "README"})
        write(name, "x");
    write("other.xml", "<other/>");
    const Findings found({path});
    BOOST_TEST((found.passed_over ==
                std::map<std::string, int>{{"docx", 1}, {"eps", 2}, {"no extension", 1}, {"xml", 1}}));
    BOOST_TEST(found.refusals == Texts(), per_element());
}

BOOST_AUTO_TEST_CASE(a_made_up_id_publishes_no_outer_folder) {
    const fs::path manifest =
        write("m/a.csv", fmt::format("image,caption\n{0}/m/ct/1.jpg,x\n{0}/private/2.jpg,x\n"
                                     "ct/../../private/3.jpg,x\nC:\\Users\\me\\4.jpg,x\n",
                                     path.string()));
    const Findings found({manifest});
    BOOST_TEST(found.ids == (Texts{"ct/1.jpg", "2.jpg", "3.jpg", "4.jpg"}), per_element());
    BOOST_TEST(found[2].image == path / "private/3.jpg");
}

BOOST_AUTO_TEST_CASE(only_a_named_manifest_reaches_outside_its_folder) {
    const std::string secret = write("private/x.jpg", "private");
    const std::string rows = "id,image\na,../private/x.jpg\nb," + secret + "\nc,link.jpg\nd,linked/x.jpg\n";
    const fs::path manifest = write("in/files.csv", rows);
    write("in/files.jsonl", R"({"id":"e","image":"../private/x.jpg"})");
    write("in/a.xml", jats(""));
    fs::create_symlink(secret, path / "in/link.jpg");
    fs::create_directory_symlink(path / "private", path / "in/linked");
    fs::create_directory(path / "in/extra");
    fs::create_symlink(secret, path / "in/extra/link.jpg");
    const Findings stray({path / "in"});
    BOOST_TEST(stray.ids == Texts(), per_element());
    BOOST_TEST(stray.refusals.size() == 7);
    const Findings packed(
        {write_archive(path / "a.zip", {{"files.csv", "id,image\na,../private/x.jpg\nb," + secret}})});
    BOOST_TEST(packed.ids == Texts(), per_element());
    BOOST_TEST(mentions(packed.refusals.at(1), "outside this file's folder"));
    const Findings named({manifest});
    for (const size_t index : {0, 1, 2, 3}) BOOST_TEST(named.image(index) == "private");
}

BOOST_AUTO_TEST_CASE(an_image_reference_names_a_file_a_member_or_a_place) {
    const fs::path file = write("unpacked.zip/a.jpg", "file"), pdf = write("a.pdf", "");
    const fs::path tar = write_archive(path / "a.tar.gz", {{"p/a.jpg", "member"}});
    const PdfPlace place{3, {72, 90.5, 300, 412}};
    const std::map<std::string, ImageReference> cases{
        {file, {file}},
        {tar / "p/a.jpg", {tar, "p/a.jpg"}},
        {pdf.string() + "#page=3&box=72,90.5,300,412", {pdf, "", place}},
        {tar.string() + "/a.pdf#page=3&box=72,90.5,300,412", {tar, "a.pdf", place}}};
    for (const auto& [text, reference] : cases) {
        BOOST_TEST_INFO_SCOPE(text);
        BOOST_TEST((ImageReference::parse(text) == reference));
        BOOST_TEST(reference.text() == text);
        BOOST_TEST(file_on_disk(text) == reference.file);
        BOOST_TEST(image_exists(text));
    }
    BOOST_TEST(read_image_file(file) + read_image_file(tar / "p/a.jpg") == "filemember");
    BOOST_TEST(mentions(error_of([&] {
                            read_image_file(ImageReference{pdf, "", place}.text());
                        }),
                        "the PDF is empty"));
    fs::remove(tar);
    BOOST_TEST(!image_exists(tar / "p/a.jpg"));
    BOOST_TEST(!image_exists(path / "unpacked.zip/b.jpg"));
}

BOOST_AUTO_TEST_SUITE_END()
