#include "fovea/read_figures.h"
#include "library.h"
#include "support/drawn_pdf.h"

using namespace fovea;
using namespace fovea::test;

namespace {

struct PdfLibrary : Library {
    PdfLibrary() {
        folder.write("pdf/paper.pdf", one_figure_article().bytes());
        folder.write("xml/a.xml", JatsArticle{.pmc = "1",
                                              .doi = "10.1234/zoo.1",
                                              .word = "Growth of the tumour over ten weeks, in grams."}
                                      .xml());
    }

    void check_text_of_xml_and_picture_of_pdf() const {
        BOOST_TEST(ids() == "PMC1_f1 ");
        const StoredFigure figure = stored("PMC1_f1");
        BOOST_TEST(figure.figure.caption.ends_with("in grams."));
        BOOST_TEST(figure.figure.page == 2);
        BOOST_TEST(figure.analysis.has_image());
        BOOST_TEST(read_image_file(figure.figure.image).starts_with("\x89PNG"));
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(pdf_updates, PdfLibrary)

BOOST_AUTO_TEST_CASE(a_figure_is_drawn_once_and_follows_its_pdf) {
    const std::string id = "10.1234/zoo.1_figure1";
    BOOST_TEST(index({"pdf"}).added == 1);
    BOOST_TEST(ids("placebo") == id + ' ');
    mark(id);
    fs::rename(folder / "pdf/paper.pdf", folder / "pdf/renamed.pdf");
    BOOST_TEST(index({"pdf"}).unchanged == 1);
    BOOST_TEST(is_marked(id));
    fs::rename(folder / "pdf/renamed.pdf", folder / "moved.pdf");
    BOOST_TEST(relocate_sources(target, folder / "pdf/renamed.pdf", folder / "moved.pdf") == 1);
    BOOST_TEST(read_image_file(stored(id).figure.image).starts_with("\x89PNG"));
    // A broken download loses nothing.
    folder.write("moved.pdf", "%PDF-1.4");
    index({"moved.pdf"}, {.prunes = true});
    BOOST_TEST(is_marked(id));
}

BOOST_AUTO_TEST_CASE(a_picture_that_cannot_be_drawn_leaves_the_text) {
    DrawnPdf pdf = one_figure_article();
    pdf.page()
        .caption(50, 260, "Figure 2.", {"A giraffe."})
        .raw("200 0 0 150 60 560 cm BI /W 12000 /H 12000 /BPC 1 /CS /G /F /AHx ID > EI");
    folder.write("pdf/paper.pdf", pdf.bytes());
    index({"pdf"}, {.jobs = 2});
    BOOST_TEST(refusals.ends_with("100 megapixels; it is indexed by its text\n"), refusals);
    BOOST_TEST(ids("giraffe") == "10.1234/zoo.1_figure2 ");
    BOOST_TEST(stored("10.1234/zoo.1_figure2").figure.image == "");
}

BOOST_AUTO_TEST_CASE(xml_replaces_the_text_of_an_indexed_pdf) {
    index({"pdf"});
    index({"xml"});
    check_text_of_xml_and_picture_of_pdf();
    BOOST_TEST(index({"pdf"}).unchanged == 1);
    check_text_of_xml_and_picture_of_pdf();
}

BOOST_AUTO_TEST_CASE(a_pdf_gives_its_pictures_to_indexed_xml) {
    index({"xml"});
    index({"pdf"});
    check_text_of_xml_and_picture_of_pdf();
    BOOST_TEST(index({"pdf", "xml"}).unchanged == 1);
}

BOOST_AUTO_TEST_SUITE_END()
