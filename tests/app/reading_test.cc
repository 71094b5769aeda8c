#include "fovea/bytes.h"
#include "fovea/figure.h"
#include "support/drawn_pdf.h"
#include "support/process.h"

using namespace fovea;
using namespace fovea::test;

BOOST_FIXTURE_TEST_SUITE(reading, ScratchFolder)

BOOST_AUTO_TEST_CASE(read_writes_the_pictures_out_and_replaces_no_other_file) {
    const std::vector<std::string> command{"fovea", "read", write("a.pdf", one_figure_article().bytes()),
                                           "--images", path / "out"};
    const Outcome first = run(command);
    BOOST_TEST_REQUIRE(first.status == 0, first.err);
    const Figure figure = figure_from_json(first.out);
    BOOST_TEST(std::filesystem::path(figure.image).parent_path() == path / "out");
    BOOST_TEST((figure.image.ends_with(".png") && read_file(figure.image).starts_with("\x89PNG") &&
                figure.page == 2));
    BOOST_TEST(run(command).out == first.out);
    write_file(figure.image, "mine");
    BOOST_TEST(run(command).status == 3);
    BOOST_TEST(read_file(figure.image) == "mine");
}

BOOST_AUTO_TEST_SUITE_END()
