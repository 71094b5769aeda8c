#include <csignal>

#include "fovea/bytes.h"
#include "fovea/isolated.h"
#include "reading.h"
#include "support/drawn_pdf.h"

using namespace fovea;
using namespace fovea::test;
namespace fs = std::filesystem;
using boost::test_tools::per_element;

namespace {

using Counts = std::map<std::string, int>;

/// The XML of one_figure_article(), with a second figure that its PDF lacks.
std::string otter_xml(const std::string& more = "") {
    return jats(
        R"(<fig id="F1"><label>Fig 1</label><caption><p>Growth of the tumour over 10 weeks.</p></caption><graphic xlink:href="g1"/></fig>)" +
            fig(2) + more,
        1, R"(<article-id pub-id-type="doi">10.1234/ZOO.1</article-id>)");
}

void check_xml_with_pdf_picture(const Findings& found) {
    BOOST_TEST_REQUIRE(found.ids == (Texts{"PMC1_F1", "PMC1_F2"}), per_element());
    BOOST_TEST(found[0].caption == "Growth of the tumour over 10 weeks.");
    BOOST_TEST(found[0].page == 2);
    BOOST_TEST(found.image(0).starts_with("\x89PNG"));
    BOOST_TEST((found.image(0) == read_image_file(found[0].image)));
    BOOST_TEST(found[1].image == "");
    BOOST_TEST((found.passed_over == Counts{{"pdf of an XML article", 1}}));
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(pdf_sources, ScratchFolder)

BOOST_AUTO_TEST_CASE(the_xml_gives_the_text_and_the_pdf_the_pictures) {
    const std::string pdf = one_figure_article().bytes(), without_doi = one_figure_article("").bytes();
    write("beside/a.xml", otter_xml());
    write("beside/a.pdf", without_doi);
    check_xml_with_pdf_picture(Findings({path / "beside"}));
    const fs::path xml = write("xml/a.xml", otter_xml());
    check_xml_with_pdf_picture(Findings({write("pdf/download", pdf), xml}));
    check_xml_with_pdf_picture(Findings({write("pdf/PMC1.pdf", without_doi), xml}));
    check_xml_with_pdf_picture(Findings({xml, write_archive(path / "pdfs.tar.gz", {{"p/b.pdf", pdf}})}));
    check_xml_with_pdf_picture(
        Findings({write_archive(path / "both.zip", {{"p/b.pdf", pdf}, {"p/a.xml", otter_xml()}})}));
    // The article's own picture is better.
    write("beside/g1.jpg", "own");
    BOOST_TEST(Findings({path / "beside"}).image(0) == "own");
}

BOOST_AUTO_TEST_CASE(xml_that_is_only_front_matter_gets_the_pdfs_figures) {
    write("a.xml", jats(""));
    write("a.pdf", one_figure_article().bytes());
    BOOST_TEST(Findings({path}).ids == Texts{"PMC1_figure1"}, per_element());
}

BOOST_AUTO_TEST_CASE(supplements_and_graphics_are_not_articles) {
    const fs::path supplement = write("s1.pdf", one_figure_article("10.1234/other").bytes());
    const fs::path graphic = write("g1.pdf", DrawnPdf().page().chart({100, 100, 300, 200}).bytes());
    const fs::path xml = write("a.xml", otter_xml(R"(<supplementary-material xlink:href="s1"/>)"));
    for (const Findings& found : {Findings({path}), Findings({supplement, graphic, xml})}) {
        BOOST_TEST_REQUIRE(found.ids == (Texts{"PMC1_F1", "PMC1_F2"}), per_element());
        BOOST_TEST(found[0].image == graphic);
    }
    BOOST_TEST(Findings({graphic}).sources.at(0).is_loose_image);
}

BOOST_AUTO_TEST_CASE(pdfs_that_share_a_doi) {
    write("a-v1.pdf", one_figure_article()
                          .page()
                          .chart({60, 80, 280, 240})
                          .caption(50, 260, "Figure 2.", {"Withdrawn."})
                          .bytes());
    write("a-v2.pdf", one_figure_article().bytes());
    write("chapter.pdf", DrawnPdf()
                             .front_page("Summer diets of the sea otter", "10.1234/zoo.1")
                             .page()
                             .chart({60, 80, 280, 240})
                             .caption(50, 260, "Figure 1.", {"Clams."})
                             .bytes());
    write("extra.pdf", DrawnPdf()
                           .front_page("Winter weights of river otters in the north", "10.1234/zoo.1")
                           .page()
                           .chart({60, 80, 280, 240})
                           .caption(50, 260, "Figure S1.", {"More."})
                           .bytes());
    const Findings found({path});
    BOOST_TEST(found.refusals == Texts(), per_element());
    BOOST_TEST(found.articles.size() == 3);
    BOOST_TEST(found.articles.at("10.1234/zoo.1").file == path / "a-v2.pdf");
    BOOST_TEST((found.passed_over == Counts{{"older version", 1}}));
}

BOOST_AUTO_TEST_CASE(bad_pdfs_are_refused_by_name_and_the_rest_is_read) {
    const std::string good = one_figure_article().bytes(), key = '<' + std::string(64, '1') + '>';
    DrawnPdf scan, tome;
    for (int page = 0; page < 2; ++page) scan.page().image({0, 0, 600, 800}, 4, std::string(16, 'x'));
    for (int page = 0; page < 5001; ++page) tome.page();
    const std::map<std::string, std::pair<std::string, std::string>> cases{
        {"cut.pdf", {good.substr(0, good.size() / 2), "cut short"}},
        {"empty.pdf", {"", "empty"}},
        {"huge.pdf", {good, "limit of 500 MB"}},
        {"locked.pdf",
         {one_figure_article().bytes(fmt::format(
              "/ID [{0} {0}] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O {0} /U {0} >>", key)),
          "password"}},
        {"login.pdf", {"<html>Sign in</html>", "not a PDF"}},
        {"noise.pdf", {"%PDF-1.4\nnoise\nstartxref\n9\n%%EOF", "damaged"}},
        {"scan.pdf", {scan.bytes(), "no text"}},
        {"tome.pdf", {tome.bytes(), "5001 pages"}}};
    for (const auto& [name, file] : cases) write(name, file.first);
    fs::resize_file(path / "huge.pdf", 500'000'001);
    write("z.pdf", good);
    const Findings found({path});
    BOOST_TEST(found.ids == Texts{"10.1234/zoo.1_figure1"}, per_element());
    BOOST_TEST_REQUIRE(found.refusals.size() == cases.size());
    BOOST_TEST(found.unread.size() == cases.size());
    for (size_t i = 0; const auto& [name, file] : cases) {
        BOOST_TEST(mentions(found.refusals[i], name + ": "));
        BOOST_TEST(mentions(found.refusals[i++].substr(path.native().size() + name.size()), file.second));
    }
}

BOOST_AUTO_TEST_CASE(isolated_work_cannot_crash_hang_or_exhaust_its_caller) {
    const auto outcome = [](const std::function<std::string()>& work) {
        return error_of([&] { throw Error(run_isolated(work, "a test", 1, 100'000'000)); });
    };
    BOOST_TEST((outcome([] { return std::string(1'000'000, 'x'); }) == std::string(1'000'000, 'x')));
    BOOST_TEST(outcome([]() -> std::string { throw Error("the cause"); }) == "the cause");
    BOOST_TEST(mentions(outcome([] { return std::to_string(std::raise(SIGSEGV)); }), "damaged"));
    BOOST_TEST(
        mentions(outcome([] { return fmt::format("{:400000000}", 'x').substr(0, 1); }), "100 MB of memory"));
    BOOST_TEST(mentions(outcome([] {
                            for (volatile bool goes_on = true; goes_on;) {
                            }
                            return "";
                        }),
                        "limit of 1 seconds"));
}

BOOST_AUTO_TEST_CASE(archives_are_known_by_their_content) {
    const std::vector<std::pair<std::string, std::string>> meca{{"mimetype", "application/meca"},
                                                                {"content/1.xml", jats(fig(1, "1_fig1.tif"))},
                                                                {"content/1_fig1.tif", "picture"}};
    for (const char* format : {"a.zip", "a.tar", "a.tar.gz"}) {
        for (const char* name : {"paper.meca", "download", "paper.gz", "paper.xml"}) {
            BOOST_TEST_INFO_SCOPE(format << " as " << name);
            const ScratchFolder folder;
            fs::rename(write_archive(folder / format, meca), folder / name);
            for (const fs::path& input : {folder.path, folder / name}) {
                const Findings found({input});
                BOOST_TEST_REQUIRE(found.ids == Texts{"PMC1_F1"}, per_element());
                BOOST_TEST(read_image_file(found[0].image) == "picture");
            }
        }
    }
    fs::rename(
        write_archive(path / "a.zip", {{"[Content_Types].xml", "<Types/>"}, {"word/media/image1.png", "x"}}),
        path / "letter.docx");
    fs::rename(write_archive(path / "a.zip", {{"x.npy", "x"}}), path / "arrays.npz");
    write("a.xml", jats(fig(1)));
    const Findings found({path});
    BOOST_TEST(found.ids == Texts{"PMC1_F1"}, per_element());
    BOOST_TEST(found.refusals == Texts(), per_element());
}

BOOST_AUTO_TEST_CASE(a_real_meca, *boost::unit_test::precondition(has_data)) {
    const Findings found({data_path("literature/example.meca")});
    BOOST_TEST_REQUIRE(found.ids == Texts{"10.1101/2025.06.09.658655_fig1"}, per_element());
    BOOST_TEST(found[0].image.ends_with("example.meca/content/658655v1_fig1.tif"));
}

BOOST_AUTO_TEST_CASE(a_web_dataset_shard_gives_each_image_its_caption) {
    const Findings found({write_archive(
        path / "00.tar", {{"0.jpg", "zero"},
                          {"0.json", "{\n \"key\": \"0\", \"caption\": \"old\", \"license\": \"CC BY\"\n}"},
                          {"0.txt", "\xEF\xBB\xBFLiver\r\ncyst\r\n"},
                          {"1.json", R"({"id": "mine", "caption": "Lung"})"},
                          {"1.left.png", "one"},
                          {"2.jpg", "two"},
                          {"2.txt", "0 0.5 0.5 0.1 0.1"}})});
    BOOST_TEST_REQUIRE(found.ids == (Texts{"00.tar/0.jpg", "mine", "00.tar/2.jpg"}), per_element());
    BOOST_TEST(found[0].caption + '/' + found[0].license + '/' + found.image(0) == "Liver cyst/CC BY/zero");
    BOOST_TEST(found[1].caption + '/' + found.image(1) == "Lung/one");
    BOOST_TEST(found.sources[2].is_loose_image);
    BOOST_TEST((found.passed_over == Counts{{"txt", 1}}));
}

BOOST_AUTO_TEST_SUITE_END()
