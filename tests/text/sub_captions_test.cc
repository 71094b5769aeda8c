#include "fovea/sub_captions.h"

#include <array>
#include <boost/test/unit_test.hpp>

namespace {

std::string parts(std::string_view caption) {
    std::string list;
    for (const fovea::SubCaption& part : fovea::split_caption(caption))
        list += '[' + part.label + ' ' + part.text + ']';
    return list;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(sub_captions)

BOOST_AUTO_TEST_CASE(labels_may_be_written_in_many_ways) {
    for (const char* caption : {"Case 1. (A) Axial CT. (B) Coronal MRI.", "(a) Axial CT; (b) Coronal MRI",
                                "a) Axial CT, b) Coronal MRI.", "Case 1. A. Axial CT. B. Coronal MRI.",
                                "A: Axial CT. B: Coronal MRI.", "Case 1: A, Axial CT; B, Coronal MRI.",
                                "[A] Axial CT [B] Coronal MRI", "( A ) Axial CT. ( B ) Coronal MRI.",
                                "(A): Axial CT and (B): Coronal MRI", "Axial CT (A). Coronal MRI (B).",
                                "Images of (a) Axial CT and (b) Coronal MRI."}) {
        BOOST_TEST(parts(caption) == "[A Axial CT][B Coronal MRI]", caption << " gave " << parts(caption));
    }
}

BOOST_AUTO_TEST_CASE(lists_and_ranges_share_a_text) {
    BOOST_TEST(parts("(A, B) CT. (C–E) MRI.") == "[A CT][B CT][C MRI][D MRI][E MRI]");
    BOOST_TEST(parts("(a) and (b) CT. (c and d) MRI.") == "[A CT][B CT][C MRI][D MRI]");
    BOOST_TEST(parts("Axial (a) and coronal (b) CT of the liver. No ascites.") ==
               "[A Axial CT of the liver][B coronal CT of the liver]");
    BOOST_TEST(parts("(A) Cyst. (B) Detail of (A) after drainage.") ==
               "[A Cyst][B Detail of (A) after drainage]");
    BOOST_TEST(parts("A radiograph (left) and a photograph (right).") ==
               "[left A radiograph][right a photograph]");
}

BOOST_AUTO_TEST_CASE(life_science_captions) {
    for (const char* caption :
         {"Growth in a dish. a Yeast at 2 h. b Worms.", "Growth of a Yeast at 2 h, and b Worms",
          "Growth. A Yeast at 2 h. B Worms.", "Yeast at 2 h (panel A). Worms (panel B).",
          "Panel A: Yeast at 2 h. Panel B: Worms.", "Yeast at 2 h (A; n = 3) and Worms (B; n = 4).",
          "(A–A′′) Yeast at 2 h. (B, B') Worms.", "(B) Worms. (A) Yeast at 2 h.",
          "(A)\u00a0Yeast at 2 h.\u00a0(B)\u00a0Worms."}) {
        BOOST_TEST(parts(caption) == "[A Yeast at 2 h][B Worms]", caption << " gave " << parts(caption));
    }
    BOOST_TEST(parts("(A) Blot. (B)–(D) Cells.") == "[A Blot][B Cells][C Cells][D Cells]");
    BOOST_TEST(parts("Jaw. A, inner; and B, outer. C, slice.") == "[A inner][B outer][C slice]");
    BOOST_TEST(parts("(A) Blot. (B1) Red. (B2) Green. (C) Spine (D1).") ==
               "[A Blot][B Red. Green][C Spine (D1)]");
    BOOST_TEST(parts("(a)(c) Means. (b) Counts.") == "[A Means][B Counts][C Means]");
    BOOST_TEST(parts("a, b Blots. c Cells after 3 d in culture.") ==
               "[A Blots][B Blots][C Cells after 3 d in culture]");
    BOOST_TEST(parts("(A) Blot. (B) Cells: (a) red; (b) green; (c) both.") ==
               "[A Blot][B Cells: (a) red; (b) green; (c) both]");
}

BOOST_AUTO_TEST_CASE(citations_name_panels) {
    const std::vector<std::array<const char*, 3>> cases{
        {"It grew (Fig. 2B).", "Figure 2", "B"},
        {"See Figures 2A-C and 3D.", "Fig. 2", "ABC"},
        {"See Figures 2A-C and 3D.", "FIGURE 3.", "D"},
        {"(Fig.\u00a02a, c–e; Fig. 12b)", "Fig.\u00a02", "ACDE"},
        {"Figs. 2B–2D, 2F, and 4A", "2", "BCDF"},
        {"Figs. 1C–2B", "Figure 2", "B"},
        {"Fig. 2(a) and (c) show it", "Figure 2", "AC"},
        {"Figure 2 B and Fig. 2Dii, E′", "Figure 2", "BDE"},
        {"In Fig. 2b, a cell divides", "Figure 2", "B"},
        {"In Fig. 2 a cell divides, and Figure 2 is clear", "Figure 2", ""},
        {"Figure 2A and S2B; Supplementary Fig. 2C; Extended Data Fig. 2D", "Figure 2", "A"},
        {"Figure 2A and S2B; Supplementary Fig. 2C", "Figure S2", "BC"},
        {"Figure 2A and Figure 2—figure supplement 1B,C", "Figure 2", "A"},
        {"Figure 2A and Figure 2—figure supplement 1B,C", "Figure 2 - figure supplement 1", "BC"},
        {"Appendix 1—figure 2A", "Figure 2", ""},
        {"Fig. 2B", "", ""},
        {"Fig. 2(", "Fig", ""}};
    for (const auto& [sentence, label, letters] : cases)
        BOOST_TEST(fovea::cited_panels(sentence, label) == letters,
                   sentence << " gave " << fovea::cited_panels(sentence, label));
}

BOOST_AUTO_TEST_CASE(other_letters_are_no_labels) {
    for (const char* caption :
         {"", "(", "A", "A.", "(A) One part only.", "The aorta (A) and the liver (L).",
          "A mass in hepatitis B.", "A. fumigatus grows. B. subtilis does not.",
          "Low vitamin A. High vitamin B.", "Left lung and right hilum.",
          "Slides (credit a) and more (credit b).", "A mass is seen. B cells surround it.",
          "A tree of a cytochrome b gene.", "Chlorophyll a and b content.", "Frontal (a-p) view.",
          "Cord. a and b are its widths.", "A fit with a = 1, b = 2."}) {
        BOOST_TEST(parts(caption) == "", caption << " gave " << parts(caption));
    }
}

BOOST_AUTO_TEST_SUITE_END()
