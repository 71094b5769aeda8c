#include "reading.h"

using namespace fovea;
using namespace fovea::test;

namespace {

std::string licence(const std::string& terms, const std::string& wording = "") {
    return fmt::format(
        R"(<license xlink:href="http://creativecommons.org/licenses/{}"><license-p>{}</license-p></license>)",
        terms, wording);
}

std::string permissions(const std::string& inside) {
    return "<permissions>" + inside + "</permissions>";
}

struct Licences : ScratchFolder {
    Figure first(const std::string& body, const std::string& terms = licence("by/4.0/")) {
        const std::string own = "<copyright-statement>© 2020 Ito et al.</copyright-statement>";
        return Findings({write("a.xml", jats(body, 1, permissions(own + terms)))})[0];
    }
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(rights, Licences)

BOOST_AUTO_TEST_CASE(every_governing_statement_is_read) {
    const std::string reserved =
        permissions("<copyright-statement>© 2015 Example Press</copyright-statement>");
    for (const std::string& body : Texts{
             "<fig>" + reserved + "</fig>", "<fig>" + permissions(licence("by/4.0/")) + reserved + "</fig>",
             "<fig><alternatives><graphic>" + reserved + "</graphic></alternatives></fig>",
             "<fig-group><fig/><fig/>" + reserved + "</fig-group>",
             "<boxed-text><sec><fig/></sec>" + reserved + "</boxed-text>",
             "<sec><sec-meta>" + reserved + "</sec-meta><fig/></sec>",
             "<sub-article><front-stub>" + reserved + "</front-stub><fig/></sub-article>",
             "<fig><attrib>© Example Press</attrib></fig>",
             "<fig><copyright-holder>Example Press</copyright-holder></fig>",
             "<fig>" +
                 permissions("<license><p>The CC-BY licence does not extend to this picture.</p></license>") +
                 "</fig>"}) {
        const Figure figure = first(body);
        BOOST_TEST(figure.license + figure.license_version + figure.license_url == "other", body);
    }
    for (const std::string& body : Texts{
             "<fig/><fig>" + reserved + "</fig>",
             "<fig><supplementary-material>" + reserved + "</supplementary-material></fig>",
             "<fig>" + permissions("<copyright-statement>© 2020 Ito et al</copyright-statement>") + "</fig>",
             "<fig>" + permissions("<license><p>The patient gave written consent.</p></license>") + "</fig>",
             "<fig><attrib>Source: research data.</attrib></fig>"})
        BOOST_TEST(first(body).license == "CC BY", body);
}

BOOST_AUTO_TEST_CASE(the_stricter_statement_wins) {
    const auto said = [](const Figure& f) {
        return f.license + " " + f.license_version + " " + f.license_url;
    };
    BOOST_TEST(said(first("<fig/>", licence("by/2.5/", "It does not permit commercial use."))) ==
               "CC BY-NC 2.5 ");
    BOOST_TEST(said(first("<fig/>", licence("by/3.0/igo/legalcode",
                                            "Reuse it, even commercially. CC0 1.0 applies to the data."))) ==
               "CC BY 3.0 https://creativecommons.org/licenses/by/3.0/igo/");
    const std::string share_alike = "<fig>" + permissions(licence("by-sa/2.0")) + "</fig>";
    BOOST_TEST(said(first(share_alike)) == "CC BY-SA 2.0 https://creativecommons.org/licenses/by-sa/2.0/");
    BOOST_TEST(said(first(share_alike, licence("by-nc/4.0"))) == "CC BY-NC-SA  ");
}

BOOST_AUTO_TEST_CASE(a_caption_may_carry_a_notice) {
    const std::map<std::string, std::string> cases{
        {"CT of a patient, reproduced with permission from Roe et al. (2010).", "other"},
        {"A cyst (by kind permission of Dr. J. Roe).", "other"},
        {"Reproduced courtesy of Jane Roe.", "other"},
        {"A map. (c) 2011 Example Press.", "other"},
        {"(b) 2010 and (c) 2011 harvests. Courtesy of Dr Roe.", "CC BY"},
        {"Photograph © 2011 Jane Roe.", "other"},
        {"A: from Roe, under CC BY 4.0. B: Reprinted with permission of Example Press.", "other"},
        {"From Roe, licensed under CC BY-NC 3.0.", "CC BY-NC"},
        {"Reprinted from Roe under a CC BY license, with permission from Example Press.", "CC BY"},
        {"© 2011 Roe. Licensed under CC BY 4.0.", "CC BY"},
        {"Reproduced with permission from the patient's parents.", "CC BY"},
        {"Published with the patient's written permission.", "CC BY"},
        {"Leaves were collected with permission from the park.", "CC BY"},
        {"(a) CT, (b) MRI and © PET, drawn in MATLAB©.", "CC BY"},
        {"Adapted from Roe. Copyright 2020 the authors.", "CC BY"}};
    for (const auto& [caption, license] : cases)
        BOOST_TEST(first("<fig><caption>" + caption + "</caption></fig>").license == license, caption);
}

BOOST_AUTO_TEST_CASE(a_manifest_gives_the_version_and_link) {
    const Findings found({write("a.csv",
                                "id,caption,Licence,License Version,License URL\n"
                                "a,Cyst,In house,2,https://example.org/terms\n"
                                "b,Cyst,https://creativecommons.org/licenses/by-nd/4.0,,\n"
                                "c,Reprinted with permission.,CC BY,4.0,\n")});
    BOOST_TEST(found[0].license + found[0].license_version + found[0].license_url ==
               "In house2https://example.org/terms");
    BOOST_TEST(found[1].license + found[1].license_version == "CC BY-ND4.0");
    BOOST_TEST(found[2].license + found[2].license_version == "other");
}

BOOST_AUTO_TEST_SUITE_END()
