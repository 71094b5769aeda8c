#include <nlohmann/json.hpp>
#include <sstream>

#include "fovea/bytes.h"
#include "support/process.h"

using namespace fovea;
using namespace fovea::test;

namespace {

/// A picture of one grey pixel.
constexpr std::string_view dot{"GIF89a\1\0\1\0\x80\0\0\x80\x80\x80\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0;",
                               35};

}  // namespace

BOOST_AUTO_TEST_SUITE(analyzing)

BOOST_AUTO_TEST_CASE(figures_come_out_in_order_and_a_bad_one_is_named) {
    const ScratchFolder folder;
    folder.write("dot.gif", dot);
    folder.write("cut.gif", dot.substr(0, 22));
    std::string records = R"({"id": "../broken", "image": "cut.gif"})"
                          "\n"
                          R"({"id": "../0", "image": "dot.gif"})"
                          "\n";
    for (int i = 1; i < 40; ++i)
        records += R"({"id": "../)" + std::to_string(i) +
                   R"(", "caption": "Chest X-ray", "modality": "mr"})"
                   "\n";
    const Outcome outcome = run(
        {"fovea", "analyze", folder.write("figures.jsonl", records), "--json", "--draw", folder / "drawn"});
    BOOST_TEST(outcome.status == 3);
    BOOST_TEST(outcome.err.find("figures.jsonl:1: ../broken: " + (folder / "cut.gif").string() +
                                ": damaged or truncated GIF") != std::string::npos,
               outcome.err);
    std::istringstream lines(outcome.out);
    int count = 0;
    for (std::string line; std::getline(lines, line); ++count) {
        const auto figure = nlohmann::json::parse(line);
        BOOST_TEST(figure["id"] == "../" + std::to_string(count));
        BOOST_TEST(figure["panels"].dump() == (count == 0 ? "[[0,0,1,1]]" : "[]"));
        BOOST_TEST(figure["panel_types"].size() == figure["panels"].size());
        if (count > 0) BOOST_TEST(figure["modality"] == "radiograph");
    }
    BOOST_TEST(count == 40);
    BOOST_TEST(std::distance(std::filesystem::directory_iterator(folder / "drawn"), {}) == 1);
}

BOOST_AUTO_TEST_CASE(control_characters_never_reach_the_terminal) {
    const ScratchFolder folder;
    const std::string records = folder.write("a.jsonl", R"({"id": "a", "image": "x\u001b[2Jy.gif"})");
    for (const Outcome& outcome :
         {run({"fovea", "analyze", records}), run({"fovea", "index", folder / "index", records}),
          run({"fovea", "read", "x\033[2Jy.gif"}), run({"fovea", "info", "x\033[2Jy.gif"})}) {
        BOOST_TEST(outcome.err.find("x [2Jy.gif") != std::string::npos, outcome.err);
        BOOST_TEST(outcome.err.find('\033') == std::string::npos);
    }
}

BOOST_AUTO_TEST_CASE(segment_never_writes_over_its_image) {
    const ScratchFolder folder;
    const std::string image = folder.write("dot.gif", dot);
    BOOST_TEST(run({"fovea", "segment", image, "--ucm", image}).status == 1);
    BOOST_TEST(read_file(image) == dot);
    BOOST_TEST(run({"fovea", "segment", image}).err.find("--svg") != std::string::npos);
    BOOST_TEST(run({"fovea", "segment", image, "--svg", folder / "dot.svg"}).status == 0);
    BOOST_TEST(read_file(folder / "dot.svg").starts_with("<svg"));
}

BOOST_AUTO_TEST_SUITE_END()
