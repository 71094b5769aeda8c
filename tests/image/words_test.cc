#include <filesystem>
#include <future>

#include "lettered_pictures.h"
#include "support/files.h"
#include "words/isolated_letters.h"
#include "words/read_words.h"
#include "words/tesseract.h"

using namespace fovea;
using namespace fovea::test;

namespace {

LineFrame frame_of(const Box& box) {
    return {{box.x0, box.y0}, {1, 0}, box.width(), box.height()};
}

/// What is made of a word with one doubtful glyph, where Tesseract can read nothing.
std::string with_doubt(std::string_view text, size_t doubtful, std::string_view runner_up,
                       const std::string& caption) {
    SkimmedWord word{frame_of({10, 10, 90, 26})};
    for (size_t i = 0; i < text.size(); ++i) word.glyphs.push_back({0, {{{text.substr(i, 1), 1}}}});
    word.glyphs[doubtful].guesses = {{{text.substr(doubtful, 1), 0.88F}, {runner_up, 0.12F}}};
    const std::vector<Word> words =
        read_words(cv::Mat1b(40, 100, 255), {{{word.frame, {word}}}}, ArticleWords({.caption = caption}));
    return words.empty() ? "" : words[0].text;
}

size_t thread_count() {
    return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
}

}  // namespace

BOOST_AUTO_TEST_SUITE(words)

BOOST_AUTO_TEST_CASE(words_are_read_and_placed_at_any_usual_angle_dark_or_light) {
    for (const double degrees : {0, 90, -90, 45, -45, 30, 60}) {
        for (const double tone : {0, 255}) {
            BOOST_TEST_CONTEXT(degrees << " degrees, tone " << tone) {
                cv::Mat picture(300, 300, CV_8UC3, cv::Scalar::all(255 - tone));
                const Box box = print_text(picture, "Response", {150, 150}, tone, degrees);
                const std::vector<Word> words = words_in(picture);
                BOOST_TEST_REQUIRE(words.size() == 1U);
                BOOST_TEST(words[0].text == "Response");
                BOOST_TEST(overlap(words[0].box, box) > 0.65F);
            }
        }
    }
}

BOOST_AUTO_TEST_CASE(a_plot_gives_its_lines_in_order_without_its_ticks) {
    cv::Mat plot = empty_plot();
    print_text(plot, "Tumour growth", {320, 30});
    print_text(plot, "Volume", {24, 210}, 0, 90);
    print_text(plot, "Week 40", {320, 430});
    for (int i = 0; i < 5; ++i) print_text(plot, std::to_string(20 * i), {62, 360 - 75.F * i});
    std::string read;
    for (const Word& word : analyze_figure({}, encoded(plot)).words)
        read += std::to_string(word.line) + word.text + ' ';
    BOOST_TEST(read == "0Tumour 0growth 1Volume 2Week 240 ");
}

BOOST_AUTO_TEST_CASE(small_print_is_read_at_full_resolution) {
    cv::Mat large;
    cv::resize(empty_plot(), large, {2100, 1680});
    const Box box = print_text(large, "Absorbance", {1100, 1400}, 0, 0, 0.45);
    const std::vector<Word> words = analyze_figure({}, encoded(large)).words;
    BOOST_TEST_REQUIRE(words.size() == 1U);
    BOOST_TEST(words[0].text == "Absorbance");
    BOOST_TEST(overlap(words[0].box, box) > 0.7F);
}

BOOST_AUTO_TEST_CASE(markers_noise_and_odd_sizes_give_no_words) {
    cv::Mat plot = empty_plot(), noise(500, 500, CV_8U);
    cv::RNG random(1);
    for (int i = 0; i < 300; ++i)
        cv::circle(plot, {random.uniform(100, 550), random.uniform(60, 350)}, 5, cv::Scalar::all(0),
                   cv::FILLED, cv::LINE_AA);
    random.fill(noise, cv::RNG::UNIFORM, 0, 256);
    for (const cv::Mat& picture :
         {plot, noise, blotches({400, 300}, 1), noise.rowRange(0, 1), noise.colRange(0, 3)})
        BOOST_TEST(words_in(picture).empty());
}

BOOST_AUTO_TEST_CASE(a_page_of_print_gives_a_bounded_number_of_words) {
    cv::Mat word(20, 44, CV_8UC3, cv::Scalar::all(255));
    print_text(word, "WT", {22, 10}, 0, 0, 0.5);
    const std::vector<Word> words = words_in(cv::repeat(word, 100, 48));
    BOOST_TEST(words.size() > 300U);
    BOOST_TEST(words.size() <= most_words);
}

BOOST_AUTO_TEST_CASE(the_article_mends_a_doubtful_glyph_but_never_a_number) {
    BOOST_TEST(with_doubt("Cochranc", 7, "e", "The Cochrane library.") == "Cochrane");
    BOOST_TEST(with_doubt("Cochranc", 7, "o", "The Cochrane library.") == "Cochranc");
    BOOST_TEST(with_doubt("CD86", 3, "0", "CD80 rose.") == "CD86");
    BOOST_TEST(with_doubt("Bad", 2, "k", "Bak and Bad.") == "Bad");
}

BOOST_AUTO_TEST_CASE(the_article_has_a_word_only_if_its_parts_are_in_a_row) {
    const ArticleWords article(
        {.caption = "NF kappa B in 12 cells", .title = "Mar", .abstract = "p53", .mentions = {"Actin."}});
    for (const char* word : {"NF-κB", "CELL", "Mar", "p53", "actin"}) BOOST_TEST(article.has(word), word);
    for (const char* word : {"12-Mar", "p5", "", "--", "actin-NF"}) BOOST_TEST(!article.has(word), word);
}

BOOST_AUTO_TEST_CASE(panel_letters_are_told_from_words) {
    cv::Mat plot = empty_plot();
    const std::map<std::string, Box> printed{{"A", print_text(plot, "A", {30, 30}, 0, 0, 1.2)},
                                             {"b", print_text(plot, "(b)", {320, 430})}};
    print_text(plot, "Dose", {320, 100});
    const std::vector<IsolatedLetter> letters = isolated_letters(find_text_lines(grey_of(plot)));
    BOOST_TEST(letters.size() == 2U);
    for (const IsolatedLetter& letter : letters) {
        BOOST_TEST(overlap(letter.box, printed.at(std::string(letter.guesses[0].text))) > 0.7F);
        BOOST_TEST(letter.punctuated == (letter.guesses[0].text == "b"));
    }
}

BOOST_AUTO_TEST_CASE(tesseract_reads_alike_on_every_thread_and_starts_none) {
    cv::Mat picture(60, 300, CV_8U, 255);
    const LineFrame line = frame_of(print_text(picture, "Body weight", {150, 30}));
    const auto read = [&] {
        std::string all;
        for (const RecognisedWord& word : recognise_line(picture, line))
            all += word.text + ' ' + std::to_string(word.confidence) + ' ';
        return all;
    };
    const size_t threads = thread_count();
    const std::string once = read();
    BOOST_TEST(thread_count() <= threads);
    BOOST_TEST((once.starts_with("Body ") && once.find(" weight ") != std::string::npos), once);
    auto first = std::async(std::launch::async, read), second = std::async(std::launch::async, read);
    BOOST_TEST(read() == once);
    BOOST_TEST(first.get() == once);
    BOOST_TEST(second.get() == once);
}

BOOST_AUTO_TEST_CASE(missing_data_is_refused_with_the_name_of_its_package) {
    const cv::Mat1b picture(60, 300, 255);
    const char* before = std::getenv("TESSDATA_PREFIX");
    const std::optional<std::string> saved = before != nullptr ? std::optional(before) : std::nullopt;
    const ScratchFolder empty;
    setenv("TESSDATA_PREFIX", empty.path.c_str(), 1);
    // A new thread has no engine yet.
    CHECK_REFUSED(std::async(std::launch::async, recognise_line, picture, frame_of({10, 10, 90, 30})).get(),
                  "tesseract-ocr-eng");
    saved ? setenv("TESSDATA_PREFIX", saved->c_str(), 1) : unsetenv("TESSDATA_PREFIX");
}

BOOST_AUTO_TEST_SUITE_END()
