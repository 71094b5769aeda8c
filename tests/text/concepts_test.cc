#include <boost/test/unit_test.hpp>

#include "fovea/tagged_text.h"
#include "fovea/vocabulary_builder.h"

using namespace fovea;

namespace {

void append(std::string& list, std::string_view item) {
    list += (list.empty() ? "" : " ") + std::string(item);
}

std::string forms(std::string_view text, std::string Token::*form = &Token::word) {
    std::string list;
    for (const Token& token : tokenize(text)) append(list, token.*form);
    return list;
}

std::string denied(std::string_view text) {
    const TaggedText tagged = tag_text(tokenize(text), {});
    std::string list;
    for (size_t i = 0; i < tagged.tokens.size(); ++i) {
        if (tagged.is_denied(i)) append(list, tagged.tokens[i].word);
    }
    return list;
}

std::string long_form(std::string_view text, const std::string& short_form) {
    Abbreviations found;
    find_abbreviations(tokenize(text), found);
    std::string list;
    for (const Token& token : found[short_form]) append(list, token.word);
    return list;
}

Vocabulary small_vocabulary() {
    VocabularyBuilder builder;
    builder.add_broader("D3", "D2");
    builder.add_name("D1", "Kidney", true);
    builder.add_name("D2", "Carcinoma", true);
    builder.add_name("D3", "Carcinoma, Renal Cell", true);
    builder.add_name("D3", "kidney cancer", false);
    builder.add_name("D4", "ALL", false);
    builder.add_name("D5", "Organ", true);
    builder.add_broader("D2", "D5");
    builder.add_broader("D5", "D3");
    builder.add_category("D3", "C04.557");
    return std::move(builder).compile("small");
}

std::string ids(const Vocabulary& vocabulary, const std::vector<ConceptSpan>& spans) {
    std::string list;
    for (const ConceptSpan& span : spans) append(list, vocabulary.id(span.number));
    return list;
}

std::string tags(const Vocabulary& vocabulary, std::string_view text) {
    return ids(vocabulary, vocabulary.tag(tokenize(text)));
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tokens)

BOOST_AUTO_TEST_CASE(only_the_last_part_of_a_word_loses_an_abbreviations_plural) {
    BOOST_TEST(forms("βARs ERαKOs") == "beta ar er alpha ko");
    BOOST_TEST(forms("cβXJs sβXJs") == "c beta xj s beta xj");
}

BOOST_AUTO_TEST_CASE(biomedical_words) {
    BOOST_TEST(forms("T2-weighted MRIs, 3.5 cm; Crohn's") == "t2 weighted mri 3.5 cm crohn");
    BOOST_TEST(forms("β-catenin TNFα Sjögren’s ﬁbrosis ＣＴ") ==
               "beta catenin tnf alpha sjogren fibrosis ct");
    BOOST_TEST(forms("Me\u0301nie\u0300re Ménière STRAẞE œdème") == "meniere meniere strasse oedeme");
    BOOST_TEST(forms("liver–spleen 5\u00A0mm") == "liver spleen 5 mm");
    BOOST_TEST(forms("όγκος") == "ογκοσ");
    BOOST_TEST(forms(" \xFF\xFE ... ").empty());
}

BOOST_AUTO_TEST_CASE(chinese_is_split_into_words) {
    BOOST_TEST(forms("肝脏肿瘤的CT图像") == "肝脏 肿瘤 的 ct 图像");
}

BOOST_AUTO_TEST_CASE(offsets_are_bytes_of_the_text) {
    const std::string text = "Sjögren (arrow)";
    const Token token = tokenize(text).at(1);
    BOOST_TEST(text.substr(token.begin, token.end - token.begin) == "arrow");
}

BOOST_AUTO_TEST_CASE(british_and_latin_forms_share_a_stem) {
    BOOST_TEST(
        forms("haemorrhages oedema tumours oesophageal metastases vertebrae localised", &Token::stem) ==
        forms("hemorrhage edema tumor esophageal metastasis vertebra localized", &Token::stem));
    BOOST_TEST(forms("hepatitis", &Token::stem) != forms("hepatic", &Token::stem));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(negation)

BOOST_AUTO_TEST_CASE(what_is_denied) {
    BOOST_TEST(denied("There is no evidence of pneumothorax.") == "pneumothorax");
    BOOST_TEST(denied("No pleural effusion, consolidation or mass in the lung") ==
               "pleural effusion consolidation or mass");
    BOOST_TEST(denied("CT without contrast showing a mass") == "contrast");
    BOOST_TEST(denied("No fracture, large effusion (arrow)") == "fracture");
    BOOST_TEST(denied("The film did not show any fracture") == "fracture");
    BOOST_TEST(denied("Effusion persists. Pneumothorax was not seen.") == "pneumothorax");
    for (const char* text :
         {"Cyst: no.", "Size: large; cyst: none", "Cyst: not seen", "It didn’t show a cyst",
          "MRI failed to reveal any cyst", "The cyst is no longer visible", "A cyst cannot be seen",
          "Cyst not identified", "CT excluded a cyst"}) {
        BOOST_TEST(denied(text) == "cyst", text);
    }
}

BOOST_AUTO_TEST_CASE(a_denial_ends_with_its_noun_phrase) {
    BOOST_TEST(denied("CT without contrast displays hepatic abscess") == "contrast");
    BOOST_TEST(denied("CT without contrast medium outlines renal stones") == "contrast medium");
    BOOST_TEST(denied("Patient without symptoms developed pneumonia") == "symptoms");
    BOOST_TEST(denied("A film without traction proves the fracture") == "traction");
    BOOST_TEST(denied("No contrast extravasation") == "contrast extravasation");
}

BOOST_AUTO_TEST_CASE(what_is_not) {
    for (const char* text :
         {"No change in the effusion", "Patient no. 3 with pneumothorax", "NO synthase", "no-reflow",
          "with and without contrast", "Flow in the artery is not seen", "Abscess cannot be excluded", "no",
          "Case no 3 osteosarcoma", "Sample: no. 4", "Mass: no change", "CT cannot rule out abscess"}) {
        BOOST_TEST(denied(text).empty(), text);
    }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(vocabularies)

BOOST_AUTO_TEST_CASE(the_longest_name_wins) {
    const Vocabulary vocabulary = small_vocabulary();
    BOOST_TEST(tags(vocabulary, "Kidney cancers and renal-cell carcinoma of the kidney") == "D3 D3 D1");
    BOOST_TEST(tags(vocabulary, "renal carcinoma") == "D2");
    BOOST_TEST(tags(vocabulary, "kidney. Cancer") == "D1");
    BOOST_TEST(tags(vocabulary, "all organisations").empty());
    BOOST_TEST(tags(vocabulary, "ALL") == "D4");
}

BOOST_AUTO_TEST_CASE(a_cycle_of_broader_concepts_ends) {
    const Vocabulary vocabulary = small_vocabulary();
    const ConceptNumber number = vocabulary.tag(tokenize("kidney cancer")).at(0).number;
    BOOST_TEST(vocabulary.at(number).is("C04"));
    std::string implied;
    for (const ConceptNumber broader : vocabulary.implied_by(number)) append(implied, vocabulary.id(broader));
    BOOST_TEST(implied == "D2 D5");
}

BOOST_AUTO_TEST_CASE(a_large_vocabulary_reads_only_the_pages_that_it_needs) {
    VocabularyBuilder builder;
    for (int i = 0; i < 20'000; ++i)
        builder.add_name("C" + std::to_string(i), "gene x" + std::to_string(i), true);
    const Vocabulary whole = std::move(builder).compile("genes");
    int reads = 0;
    const Vocabulary paged([&](std::uint32_t page) { return ++reads, whole.page(page); });
    BOOST_TEST(tags(paged, "gene X19999") == "C19999");
    BOOST_TEST(reads <= 4);
    for (int i = 0; i < 20'000; i += 7)
        BOOST_TEST(tags(paged, "gene x" + std::to_string(i)) == "C" + std::to_string(i));
}

BOOST_AUTO_TEST_CASE(abbreviations_are_read_from_the_text) {
    BOOST_TEST(long_form("a large renal cell carcinoma (RCC) was seen", "rcc") == "renal cell carcinoma");
    BOOST_TEST(long_form("Four chambers. LV: left ventricle; RA, right atrium.", "ra") == "right atrium");
    BOOST_TEST(long_form("Sonic hedgehog (Shh) binds", "shh") == "sonic hedgehog");
    BOOST_TEST(long_form("serum interleukin 6 (IL-6; n = 3)", "il6") == "interleukin 6");
    BOOST_TEST(long_form("a section of plant (Top)", "top").empty());
    BOOST_TEST(long_form("the mass (CT)", "ct").empty());
    BOOST_TEST(long_form("On CT, liver lesions", "ct").empty());
}

BOOST_AUTO_TEST_CASE(a_defined_abbreviation_overrides_the_vocabulary) {
    const Vocabularies vocabularies{{}, small_vocabulary()};
    Abbreviations defined;
    find_abbreviations(tokenize("adult lateral left kidney (ALK), anterior longitudinal ligament (ALL)"),
                       defined);
    BOOST_TEST(ids(vocabularies.supplied,
                   tag_text(tokenize("ALL near ALK"), vocabularies, defined).supplied) == "D1");
}

BOOST_AUTO_TEST_CASE(every_concept_that_the_lexicon_refers_to_is_defined) {
    const Vocabulary lexicon = imaging_lexicon();
    BOOST_TEST(tags(lexicon, "hepatic") == tags(lexicon, "liver"));
    for (ConceptNumber number = 0; number < lexicon.size(); ++number) {
        const Concept meant = lexicon.at(number);
        BOOST_TEST(meant.categories.size() == (meant.is("usual") ? 2 : 1), meant.id);
    }
}

BOOST_AUTO_TEST_SUITE_END()
