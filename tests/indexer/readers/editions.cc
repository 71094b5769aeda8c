#include "reading.h"

using namespace fovea;
using namespace fovea::test;
namespace fs = std::filesystem;
using boost::test_tools::per_element;

namespace {

std::string id(const std::string& type, const std::string& value) {
    return fmt::format(R"(<article-id pub-id-type="{}">{}</article-id>)", type, value);
}

std::string article(const std::string& meta, const std::string& caption, const std::string& type = "") {
    return fmt::format(R"(<article article-type="{}"><front><article-meta>{}</article-meta></front><body>)"
                       R"(<fig id="F"><caption>{}</caption><graphic href="f"/></fig></body></article>)",
                       type, meta, caption);
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(editions, ScratchFolder)

BOOST_AUTO_TEST_CASE(a_synced_bucket_gives_the_newest_published_version) {
    for (const int version : {1, 2, 10, 11}) {
        const std::string name = fmt::format("PMC1.{}", version);
        write(fmt::format("{0}/{0}.xml", name), article(id("pmc", "1"), name));
        write(name + "/images/f.jpg", name);
        write(fmt::format("{}/{}.json", version == 11 ? "metadata" : name, name),
              fmt::format(R"({{"pmcid":"PMC1","version":{},"is_manuscript":{}}})", version, version == 11));
    }
    const Findings found({path});
    BOOST_TEST(found.ids == Texts{"PMC1_F"}, per_element());
    BOOST_TEST(found[0].caption + found.image(0) == "PMC1.10PMC1.10");
    BOOST_TEST((found.articles.at("PMC1").edition == Edition{true, 10}));
    BOOST_TEST((found.passed_over == std::map<std::string, int>{{"older version", 3}}));
    BOOST_TEST(found.refusals == Texts(), per_element());
}

BOOST_AUTO_TEST_CASE(the_better_version_wins_in_either_order) {
    const std::string doi = id("doi", "10.1/x"), pmc = id("pmc", "1");
    const auto version = [](const std::string& text) {
        return "<article-version>" + text + "</article-version>";
    };
    const std::vector<std::pair<std::string, std::string>> worse_and_better{
        {doi + version("9"), doi + version("10")},
        {doi + version("1.3"), doi + version("2.0")},
        {doi + version("Accepted Manuscript"), doi},
        {pmc + id("manuscript", "NIHMS5"), pmc + id("manuscript", "J-5")},
        {pmc + id("pmcid-ver", "PMC1.2") +
             "<custom-meta><meta-name>pmc-prop-manuscript</meta-name><meta-value>yes</meta-value></"
             "custom-meta>",
         pmc + id("pmcid-ver", "PMC1.1")},
        {id("doi", "10.1/X"), pmc + doi},
        {id("pmid", "5"), doi + id("pmid", "5")}};
    for (const auto& [worse, better] : worse_and_better) {
        const fs::path a = write("a.xml", article(worse, "worse"));
        const fs::path b = write_archive(path / "b.tar", {{"b.xml", article(better, "better")}});
        for (const Findings& found : {Findings({a, b}), Findings({b, a})}) {
            BOOST_TEST_INFO_SCOPE(worse);
            BOOST_TEST(found.ids.size() + found.refusals.size() == 1);
            BOOST_TEST(found[0].caption == "better");
        }
    }
}

BOOST_AUTO_TEST_CASE(a_file_name_may_give_the_version) {
    for (const char* name : {"v1", "v10", "v2"})
        write(fmt::format("elife-7-{}.xml", name), article(id("doi", "10.1/x"), name));
    BOOST_TEST(Findings({path})[0].caption == "v10");
    const Findings corpus({write("corpus-v2/a.xml", article(id("doi", "10.1/x"), ""))});
    BOOST_TEST(corpus.articles.at("10.1/x").edition.version == 0);
}

BOOST_AUTO_TEST_CASE(an_old_pmc_manuscript_is_not_published) {
    std::string text = article(id("pmc", "1"), "");
    text.insert(text.find("<front>"), "<?properties manuscript?>");
    BOOST_TEST(!Findings({write("a.xml", text)}).articles.at("PMC1").edition.is_published);
}

BOOST_AUTO_TEST_CASE(a_damaged_version_supersedes_nothing) {
    const std::string whole = article(id("pmc", "1"), "whole");
    write("PMC1.1.xml", whole);
    write("PMC1.2.xml", whole.substr(0, whole.size() - 20));
    BOOST_TEST(Findings({path})[0].caption == "whole");
}

BOOST_AUTO_TEST_CASE(a_copy_is_passed_over_and_a_shared_doi_is_no_copy) {
    const std::string rest = id("doi", "10.1/x") + id("pmid", "5");
    write("a.xml", article(id("pmc", "1") + rest, "one"));
    write("b.xml", article(id("pmc", "1") + rest, "one"));
    write("c.xml", article(id("pmc", "2") + id("doi", "10.1/x"), "two"));
    const Findings found({path});
    BOOST_TEST(found.ids == (Texts{"PMC1_F", "PMC2_F"}), per_element());
    BOOST_TEST(found.articles.at("PMC1").lesser_ids == (Texts{"10.1/x", "PMID5"}), per_element());
    BOOST_TEST((found.passed_over == std::map<std::string, int>{{"repeated article", 1}}));
}

BOOST_AUTO_TEST_CASE(every_kind_of_retraction_is_noticed) {
    for (int i = 1; i <= 7; ++i)
        write(fmt::format("{}.xml", i),
              article(id("pmc", std::to_string(i)) + id("pmid", fmt::format("1{}", i)) +
                          id("doi", fmt::format("10.1/{}", i)),
                      ""));
    write("PMC1.1.json", R"({"pmcid":"PMC1","version":1,"is_retracted":true})");
    const auto link = [](const std::string& type, const std::string& target) {
        return fmt::format(
            R"(<related-article related-article-type="retracted-article" ext-link-type="{}" href="{}"/>)",
            type, target);
    };
    write("8.xml", article(id("pmc", "8") + link("pmc", "PMC2") + link("doi", "https://doi.org/10.1/3") +
                               link("pubmed", "14"),
                           "", "retraction"));
    write("pubmed.xml",
          R"(<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>15</PMID><Article><PublicationTypeList>
        <PublicationType>Retracted Publication</PublicationType></PublicationTypeList></Article></MedlineCitation></PubmedArticle>
        <PubmedArticle><MedlineCitation><PMID>17</PMID><Article><PublicationTypeList>
        <PublicationType>Retraction of Publication</PublicationType></PublicationTypeList></Article><CommentsCorrectionsList>
        <CommentsCorrections RefType="RetractionOf"><PMID>16</PMID></CommentsCorrections></CommentsCorrectionsList>
        </MedlineCitation></PubmedArticle></PubmedArticleSet>)");
    const Findings found({path});
    for (size_t i = 0; i < 8; ++i) BOOST_TEST(found[i].retracted == (i < 6), found.ids[i]);
    BOOST_TEST(found.notices == (Texts{"//10.1/3 retracted", "/14/ retracted", "/15/ retracted",
                                       "/16/ retracted", "PMC1// retracted", "PMC2// retracted"}),
               per_element());
}

BOOST_AUTO_TEST_SUITE_END()
