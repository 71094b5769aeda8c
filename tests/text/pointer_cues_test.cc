#include "fovea/pointer_cues.h"

#include <boost/test/unit_test.hpp>

using namespace fovea;

namespace {

/// "kind colour count: phrase" for each cue, where a count of 0 means several.
std::string cues(std::string_view text) {
    std::string list;
    for (const PointerCue& cue : find_pointer_cues(text)) {
        list += (list.empty() ? "" : " | ") + std::string(pointer_kind_names.at(size_t(cue.kind))) +
                (cue.colour.empty() ? "" : " " + cue.colour) + " " + std::to_string(cue.count) + ": " +
                cue.phrase;
    }
    return list;
}

std::string linked(std::string_view caption, std::vector<Pointer> pointers,
                   std::vector<PointerLook> looks = {}) {
    looks.resize(pointers.size());
    link_pointer_cues(find_pointer_cues(caption), looks, pointers);
    std::string list;
    for (const Pointer& pointer : pointers) list += "[" + pointer.phrase + "]";
    return list;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(pointer_cues)

BOOST_AUTO_TEST_CASE(a_bracket_labels_the_phrase_before_it) {
    BOOST_TEST(cues("CT shows an intimal flap (white arrow) in the aorta.") == "arrow white 1: intimal flap");
    BOOST_TEST(cues("A cyst [Arrow heads] and a mass (curved gray arrow).") ==
               "arrowhead 0: cyst | curved_arrow grey 1: mass");
    BOOST_TEST(cues("The left lobe is well seen (arrow)") == "arrow 1: left lobe");
    BOOST_TEST(cues("Note marked thickening of the wall (two red arrows).") ==
               "arrow red 2: marked thickening of the wall");
    BOOST_TEST(cues("MRI. Dilated common bile duct (CBD) (indicated by the arrow).") ==
               "arrow 1: Dilated common bile duct (CBD)");
    BOOST_TEST(cues("Scan showing a fistula (arrow and arrowhead).") ==
               "arrow 1: fistula | arrowhead 1: fistula");
    BOOST_TEST(cues("Stones (black and white arrows).") == "arrow black 0: Stones | arrow white 0: Stones");
}

BOOST_AUTO_TEST_CASE(a_subject_labels_the_phrase_after_it) {
    BOOST_TEST(cues("Axial CT. Arrows indicate β-amyloid plaques; the liver is normal.") ==
               "arrow 0: β-amyloid plaques");
    BOOST_TEST(cues("The white arrow is pointing to the stent and the black arrow shows a leak.") ==
               "arrow white 1: stent | arrow black 1: leak");
    BOOST_TEST(cues("Arrow: tumour, asterisk: free fluid.") == "arrow 1: tumour | asterisk 1: free fluid");
    BOOST_TEST(cues("Chest CT. Pleural effusions marked by arrows.") == "arrow 0: Pleural effusions");
    BOOST_TEST(cues("CT showing (arrow) the catheter.") == "arrow 1: catheter");
}

BOOST_AUTO_TEST_CASE(only_pointers_are_cues) {
    BOOST_TEST(cues("Two radial veins (*) and a haematoma (star).") ==
               "asterisk 1: Two radial veins | asterisk 1: haematoma");
    for (const char* text : {"", "T2*-weighted image of narrow marrow spaces.", "Means (*p < 0.05).",
                             "A 3*4 cm star-shaped scar in Calot's triangle."})
        BOOST_TEST(cues(text) == "");
}

BOOST_AUTO_TEST_CASE(mentions_speak_when_the_caption_is_silent) {
    Figure figure{.caption = "Axial CT.", .mentions = {"We saw a cyst (arrow)."}};
    BOOST_TEST(find_pointer_cues(figure).size() == 1U);
    figure.caption = "A stone (arrowhead).";
    BOOST_TEST(find_pointer_cues(figure).at(0).phrase == "stone");
}

BOOST_AUTO_TEST_CASE(any_text_gives_phrases_that_it_contains) {
    const std::array pieces{"arrow", "arrows", " ", " ", " ",     "(",    ")",    "*", "★",   "white",
                            "and",   ",",      ".", ":", "shows", "mass", "head", "α", "star"};
    unsigned state = 1;
    for (int round = 0; round < 3000; ++round) {
        std::string text;
        for (int i = 0; i < round % 24; ++i)
            text += pieces.at(((state = state * 1664525 + 1013904223) >> 16) % pieces.size());
        for (const PointerCue& cue : find_pointer_cues(text)) {
            if (text.find(cue.phrase.substr(0, cue.phrase.size() - 1)) == std::string::npos)
                BOOST_ERROR(text);
        }
    }
    BOOST_TEST(find_pointer_cues("arrow arrow").size() == 2U);
}

BOOST_AUTO_TEST_CASE(phrases_go_to_the_pointers_that_fit) {
    const Pointer white{.colour = "white"}, black{.colour = "black"},
        head{.kind = PointerKind::arrowhead, .colour = "white"}, star{.kind = PointerKind::asterisk};
    BOOST_TEST(linked("A cyst (black arrow), a stone (white arrow), a node (arrowhead).",
                      {head, white, black, star}) == "[node][stone][cyst][]");
    BOOST_TEST(linked("A cyst (thick arrow) and a stone (thin arrow).", {white, white}, {{40, 2}, {40, 8}}) ==
               "[stone][cyst]");
    BOOST_TEST(linked("A cyst (dashed arrow) and a stone (arrow).", {white, white}, {{.dashed = true}, {}}) ==
               "[cyst][stone]");
    BOOST_TEST(linked("A cyst (arrow) and a stone (arrow).", {white}) == "[cyst; stone]");
    BOOST_TEST(linked("A cyst (arrow).", {head}) == "[cyst]");
    BOOST_TEST(linked("A cyst (red arrow).", {head}) == "[]");
}

BOOST_AUTO_TEST_SUITE_END()
