#include "fovea/word_vectors.h"

#include <boost/test/unit_test.hpp>
#include <numeric>

using namespace fovea;

namespace {

float cosine_of_words(std::string_view a, std::string_view b) {
    const auto vector = [](std::string_view word) {
        return WordVector(find_word(tokenize(word).at(0)).value());
    };
    return vector(a).cosine(vector(b));
}

float cosine_of_texts(std::string_view first, std::string_view second) {
    const Vector a = text_vector(first).value(), b = text_vector(second).value();
    return std::inner_product(a.values.begin(), a.values.end(), b.values.begin(), 0) / (a.scale * b.scale);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(word_vectors)

BOOST_AUTO_TEST_CASE(near_words_are_nearer_than_others) {
    BOOST_TEST(cosine_of_words("speed", "velocity") > 0.5);
    BOOST_TEST(cosine_of_words("speed", "kidney") < 0.25);
    BOOST_CHECK_CLOSE(cosine_of_words("Kidneys", "kidney"), 1.F, 0.01);
    BOOST_TEST(!find_word(tokenize("qzxv").at(0)));
}

BOOST_AUTO_TEST_CASE(a_caption_has_one_unit_vector) {
    const char* caption = "Growth of the tumours in mice";
    BOOST_CHECK_CLOSE(cosine_of_texts(caption, caption), 1.F, 2);
    BOOST_TEST(cosine_of_texts(caption, "cancer size in a mouse") >
               cosine_of_texts(caption, "a map of the river") + 0.3);
    BOOST_TEST(!text_vector("the qzxv"));
}

BOOST_AUTO_TEST_SUITE_END()
