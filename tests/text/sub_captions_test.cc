#include "fovea/sub_captions.h"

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

BOOST_AUTO_TEST_CASE(other_letters_are_no_labels) {
    for (const char* caption : {"", "(", "A", "A.", "(A) One part only.", "The aorta (A) and the liver (L).",
                                "A mass in hepatitis B.", "A. fumigatus grows. B. subtilis does not.",
                                "Low vitamin A. High vitamin B.", "Left lung and right hilum.",
                                "Slides (credit a) and more (credit b)."}) {
        BOOST_TEST(parts(caption) == "", caption << " gave " << parts(caption));
    }
}

BOOST_AUTO_TEST_SUITE_END()
