#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "fovea/bytes.h"
#include "readers/citations.h"
#include "reading.h"
#include "support/process.h"

using namespace fovea;
using namespace fovea::test;
namespace fs = std::filesystem;
using boost::test_tools::per_element;

BOOST_FIXTURE_TEST_SUITE(articles, ScratchFolder)

BOOST_AUTO_TEST_CASE(front_matter_reaches_every_figure) {
    const Findings found({write("a.nxml", jats(fig(1), 77, R"(
        <article-id pub-id-type="pmid">12</article-id><article-id pub-id-type="doi">10.1/x</article-id>
        <title-group><article-title>A <italic>rare</italic>
            cyst</article-title></title-group>
        <contrib-group><contrib contrib-type="author"><name><surname>Ito</surname><given-names>K</given-names></name></contrib>
            <contrib contrib-type="editor"><name><surname>Editor</surname></name></contrib></contrib-group>
        <pub-date pub-type="pmc-release"><year>2021</year></pub-date>
        <pub-date pub-type="epub"><day>9</day><month>Mar</month><year>2020</year></pub-date>
        <permissions><license xlink:href="https://creativecommons.org/licenses/by-nc-nd/4.0/"/></permissions>
        <abstract><sec><title>Case</title><p>A cyst.</p></sec></abstract>
        <kwd-group><kwd>liver</kwd><nested-kwd><kwd>cysts</kwd><nested-kwd><kwd>hydatid</kwd></nested-kwd></nested-kwd>
            <compound-kwd><compound-kwd-part>B67</compound-kwd-part></compound-kwd></kwd-group>)"))});
    const Figure expected{.id = "PMC77_F1",
                          .label = "Figure 1",
                          .caption = "Caption 1",
                          .title = "A rare cyst",
                          .abstract = "Case. A cyst.",
                          .keywords = {"liver", "cysts", "hydatid", "B67"},
                          .article = "PMC77",
                          .pmid = "12",
                          .doi = "10.1/x",
                          .url = "https://pmc.ncbi.nlm.nih.gov/articles/PMC77/",
                          .authors = {"K Ito"},
                          .article_type = "case-report",
                          .license = "CC BY-NC-ND",
                          .date = "2020-03-09",
                          .license_version = "4.0",
                          .license_url = "https://creativecommons.org/licenses/by-nc-nd/4.0/"};
    BOOST_TEST(figure_to_json(found[0]) == figure_to_json(expected));
    BOOST_TEST((figure_from_json(figure_to_json(expected)) == expected));
    BOOST_TEST(found.articles.at("PMC77").figure_ids == Texts{"PMC77_F1"}, per_element());
}

BOOST_AUTO_TEST_CASE(captions_are_plain_text) {
    const Findings found(
        {write("a.xml", jats(R"(<fig-group><caption><p>Both</p></caption><fig><object-id>10.1/x.1</object-id>
        <caption><title>&beta;&ndash;&agr; cells</title><p>Seen<sup><xref ref-type="bibr">12</xref></sup> at <inline-formula><alternatives>
        <tex-math>\documentclass{x}</tex-math><mml:math><mml:mi>x</mml:mi><mml:mn>2</mml:mn></mml:math></alternatives></inline-formula>.</p>
        <p><bold>DOI:</bold> <ext-link>http://dx.doi.org/10.1/x.1</ext-link></p></caption></fig><fig/></fig-group>)"))});
    BOOST_TEST(found[0].caption == "Both. β–α cells. Seen 12 at x2.");
    BOOST_TEST(found.ids == (Texts{"PMC1_figure1", "PMC1_figure2"}), per_element());
}

BOOST_AUTO_TEST_CASE(translations_of_a_caption_are_one_figure) {
    const Findings found({write(
        "a.xml",
        jats(
            R"(<p>See <xref rid="en">it</xref>.</p><fig-group id="f1"><fig xml:lang="pt"><caption>Cisto</caption></fig>
        <fig id="en" xml:lang="en"><caption>Cyst</caption></fig></fig-group>)"))});
    BOOST_TEST(found.ids == Texts{"PMC1_f1"}, per_element());
    BOOST_TEST(found[0].caption == "Cisto. Cyst");
    BOOST_TEST(found[0].mentions == Texts{"See it."}, per_element());
}

BOOST_AUTO_TEST_CASE(mentions_are_the_citing_sentences) {
    const Findings found({write(
        "a.xml",
        jats(
            R"(<p>None here. As Li et al. saw, it grew (<xref ref-type="fig" rid="F1 F5">both</xref>).)" +
            fig(1) +
            R"( See Figures <xref ref-type="fig" rid="F2">2</xref>&#8211;<xref ref-type="fig" rid="F4">4</xref>. Fig. 5b is untagged.
        Supplementary Figure 1 is another.</p>)" +
            fig(2) + fig(3) + fig(4) + fig(5)))});
    const std::string grew = "As Li et al. saw, it grew (both).";
    BOOST_TEST(found[0].mentions == Texts{grew}, per_element());
    for (const size_t index : {1, 2, 3})
        BOOST_TEST(found[index].mentions == Texts{"See Figures 2–4."}, per_element());
    BOOST_TEST(found[4].mentions == (Texts{grew, "Fig. 5b is untagged."}), per_element());
}

BOOST_AUTO_TEST_CASE(citations_in_plain_text) {
    const std::map<std::string, std::vector<int>> cases{{"(Figs. 1, 3 and 5-7)", {1, 3, 5, 6, 7}},
                                                        {"Fig 2A-C, 3B", {2, 3}},
                                                        {"In Fig. 2, 14 patients", {2}},
                                                        {"Figure S1", {}},
                                                        {"Figure 1—figure supplement 2", {}},
                                                        {"config 3", {}},
                                                        {"Figure 2-900", {2}},
                                                        {"FIGURE\u00a012.", {12}},
                                                        {"Extended Data Fig. 4", {}},
                                                        {"Fig", {}}};
    for (const auto& [text, expected] : cases) {
        std::vector<int> numbers;
        for (const readers::Citation& citation : readers::find_citations(text))
            numbers.push_back(citation.figure);
        BOOST_TEST_CONTEXT(text) BOOST_TEST(numbers == expected, per_element());
    }
}

BOOST_AUTO_TEST_CASE(images_are_found_as_publishers_name_them) {
    for (const char* name :
         {"a.1.gif", "a.1.jpg", "pone.7.g002.TIF", "figures/c.png", "d1.jpg", "d2.jpg", "formula.gif"})
        write(fs::path("p") / name, name);
    write("p/a.xml", jats(fig(1, "a.1") + fig(2, "info:doi/10.1371/journal.pone.7.g002") +
                          fig(3, "https://example.org/x/c.tif") +
                          R"(<fig id="F4"><graphic xlink:href="d1"/><graphic xlink:href="d2"/></fig>)" +
                          fig(5, "absent")));
    const Findings found({path});
    BOOST_TEST(found.ids == (Texts{"PMC1_F1", "PMC1_F2", "PMC1_F3", "PMC1_F4", "PMC1_F4~2", "PMC1_F5"}),
               per_element());
    const Texts images{"a.1.jpg", "pone.7.g002.TIF", "figures/c.png", "d1.jpg", "d2.jpg"};
    for (size_t i = 0; i < images.size(); ++i) BOOST_TEST(found.image(i) == images[i]);
    BOOST_TEST(!found.sources[5].load_image);
}

BOOST_AUTO_TEST_CASE(nothing_outside_the_package_is_read) {
    const fs::path outside = write("outside.jpg", "private");
    const fs::path article =
        write("p/a.xml", "<!DOCTYPE article [<!ENTITY leak SYSTEM \"" + outside.string() + "\">]>" +
                             jats(fig(1, "../outside.jpg") + fig(2, outside) + fig(3, "link") +
                                  "<fig><caption>[&leak;]</caption></fig>"));
    fs::create_symlink(outside, path / "p/link.jpg");
    const Findings found({article});
    BOOST_TEST_REQUIRE(found.sources.size() == 4);
    for (const SourceFigure& source : found.sources) BOOST_TEST(source.figure.image == "");
    BOOST_TEST(found[3].caption == "[]");
}

BOOST_AUTO_TEST_CASE(wrappers_and_encodings) {
    write("oai.xml", "<OAI-PMH><record><metadata>" + jats(fig(1), 1) + "</metadata></record></OAI-PMH>");
    write("set.xml", "<?xml version='1.0' encoding='windows-1252'?><pmc-articleset>" + jats("", 2) +
                         jats("<fig><p>5 \xb5m \x96</p></fig>", 3) + "</pmc-articleset>");
    const Findings found({path});
    BOOST_TEST(found.articles.size() == 3);
    BOOST_TEST(found[1].caption == "5 µm –");
}

BOOST_AUTO_TEST_CASE(an_article_without_ids_keeps_its_own_when_moved) {
    const auto titled = [](const std::string& title) {
        return "<article><front><article-meta><title-group><article-title>" + title +
               "</article-title></title-group></article-meta></front><body>" + fig(1) + "</body></article>";
    };
    const Findings found({write("1/a.xml", titled("One")), write("2/a.xml", titled("Two"))});
    BOOST_TEST(found.ids.at(0) != found.ids.at(1));
    BOOST_TEST(Findings({write("3/b.xml", titled("One"))}).ids.at(0) == found.ids[0]);
}

BOOST_AUTO_TEST_CASE(bad_articles_are_named_and_the_rest_read) {
    std::string deep;
    for (int i = 0; i < 300; ++i) deep += "<sec>";
    write("1.xml", "<set>" + jats(fig(1)) + "\n\n<article><front>");
    write("2.xml", jats(deep, 2));
    fs::resize_file(write("3.xml", jats("", 3)), 500'000'001);
    write("4.xml", jats(fig(2)));
    write("5.xml", jats(fig(1), 5));
    write("thumbnail.gif", "");
    const Findings found({path, path / "absent"});
    BOOST_TEST(found.ids == (Texts{"PMC1_F1", "PMC5_F1"}), per_element());
    const Texts causes{"absent: cannot read it", "1.xml:3: bad XML: the file is cut short", "256 levels",
                       "500 MB", "4.xml:1: the article PMC1 is repeated"};
    BOOST_TEST_REQUIRE(found.refusals.size() == causes.size());
    for (size_t i = 0; i < causes.size(); ++i) BOOST_TEST(mentions(found.refusals[i], causes[i]));
}

BOOST_AUTO_TEST_CASE(what_a_handler_throws_ends_the_reading) {
    const FigureHandlers handlers{[](SourceFigure&&) { throw Error("disk full"); },
                                  [](auto&, auto&) { BOOST_FAIL("refused"); }};
    for (const fs::path& file : {write("a.xml", jats(fig(1))), write("a.jsonl", R"({"id":1})")})
        BOOST_TEST(error_of([&] { read_figures({file}, handlers); }) == "disk full");
}

BOOST_AUTO_TEST_CASE(archives_are_read_in_place) {
    for (const char* name : {"a.tar.gz", "a.zip"}) {
        const fs::path file =
            write_archive(path / name, {{"p/f2.jpg", "two"},
                                        {"p/data.zip", "x"},
                                        {"p/f1.jpg", "one"},
                                        {"../f3.jpg", "out"},
                                        {"p/a.nxml", jats(fig(1, "f1") + fig(2, "f2") + fig(3, "../../f3") +
                                                          R"(<media xlink:href="data.zip"/>)")},
                                        {"__MACOSX/p/._a.nxml", "x"},
                                        {"scans/x.png", "loose"}});
        const Findings found({file});
        BOOST_TEST(found.refusals == Texts(), per_element());
        BOOST_TEST(found.ids == (Texts{"PMC1_F1", "PMC1_F2", "PMC1_F3", std::string(name) + "/scans/x.png"}),
                   per_element());
        BOOST_TEST(found.image(0) + found.image(1) + found.image(3) + found[2].image == "onetwoloose");
        BOOST_TEST(read_image_file(found[1].image) == "two");
        fs::resize_file(file, 100);
        BOOST_TEST(mentions(Findings({file}).refusals.at(0), "cannot unpack it"));
    }
}

BOOST_AUTO_TEST_CASE(a_large_archive_gives_its_figures_in_stored_order) {
    std::string large;
    large.resize(25'000'000, 'x');
    const Findings found({write_archive(
        path / "a.tar",
        {{"a.xml", jats(fig(1, "1") + fig(2, "2"))}, {"2.jpg", large + "2"}, {"1.jpg", large + "1"}})});
    BOOST_TEST(found.ids == (Texts{"PMC1_F2", "PMC1_F1"}), per_element());
    BOOST_TEST(found.image(1).back() == '1');
    BOOST_TEST(found.image(0).back() == '2');
    BOOST_TEST(found.articles.at("PMC1").figure_ids.size() == 2);
}

BOOST_AUTO_TEST_CASE(compressed_xml_over_the_limit_is_refused_before_any_of_it_is_read) {
    // A gzip file may be any number of gzip files, end to end.
    write("start", "<set>" + jats(fig(1)));
    write("megabyte", std::string(1'000'000, ' '));
    BOOST_REQUIRE(run({"gzip", path / "start", path / "megabyte"}).status == 0);
    std::string packed = read_file(path / "start.gz");
    for (int i = 0; i < 500; ++i) packed += read_file(path / "megabyte.gz");
    const Findings found({write("a.xml.gz", packed)});
    BOOST_TEST(found.ids.empty());
    BOOST_TEST(mentions(found.refusals.at(0), "limit of 500 MB"));
}

BOOST_AUTO_TEST_CASE(an_archive_over_the_limit_is_refused_from_its_header) {
    // A tar header gives the size in octal at byte 124, and the sum of its own bytes at 148.
    std::string header(512, '\0');
    header.replace(0, 5, "a.jpg")
        .replace(100, 7, "0000644")
        .replace(124, 11, "17000000000")
        .replace(148, 9, "        0");
    int sum = 0;
    for (const char byte : header) sum += byte;
    header.replace(148, 6, fmt::format("{:06o}", sum));
    BOOST_TEST(mentions(Findings({write("a.tar", header + std::string(1024, '\0'))}).refusals.at(0),
                        "limit of 2000 MB"));
}

BOOST_AUTO_TEST_CASE(pubmed_headings_join_whatever_the_order) {
    const fs::path pubmed =
        write("z.xml", R"(<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>12</PMID><MeshHeadingList>
        <MeshHeading><DescriptorName>Liver</DescriptorName><QualifierName>x</QualifierName></MeshHeading></MeshHeadingList></MedlineCitation>
        <PubmedData><ArticleIdList><ArticleId IdType="pmc">PMC2</ArticleId></ArticleIdList></PubmedData></PubmedArticle></PubmedArticleSet>)");
    write("a.xml", "<set>" + jats(fig(1), 1, R"(<article-id pub-id-type="pmid">12</article-id>)") +
                       jats(fig(1), 2) + jats(fig(1), 3) + "</set>");
    const Findings found({path});
    for (const size_t index : {0, 1}) BOOST_TEST(found[index].mesh == Texts{"Liver"}, per_element());
    BOOST_TEST(found[2].mesh.empty());
    BOOST_TEST((found.sources[0].mesh_is_joined && !found.sources[2].mesh_is_joined));
    const Findings alone({pubmed});
    BOOST_TEST(alone.notices == Texts{"PMC2/12/ Liver"}, per_element());
    BOOST_TEST(alone.refusals.empty());
    std::string refusal;
    read_figures({pubmed}, {[](SourceFigure&&) {}, [&](auto&, auto& cause) { refusal = cause; }});
    BOOST_TEST(mentions(refusal, "has no figures"));
}

BOOST_AUTO_TEST_CASE(bioc_as_json_and_as_xml) {
    write("f.jpg", "image");
    const Findings json(
        {write("a.json", R"([{"documents":[{"id":"PMC4","infons":{"license":"CC BY"},"passages":[
        {"infons":{"type":"front"},"text":"Title"},{"infons":{"type":"paragraph"},"text":"No. It shrank (Fig. 1)."},
        {"infons":{"type":"fig_title_caption","id":"F1","file":"f.jpg"},"text":"CT"},
        {"infons":{"type":"fig_caption","id":"F1","file":"f.jpg"},"text":"A cyst."}]}]}])")});
    const Findings xml(
        {write("a.xml", R"(<collection><document><id>PMC4</id><infon key="license">CC BY</infon>
        <passage><infon key="type">front</infon><text>Title</text></passage>
        <passage><infon key="type">paragraph</infon><text>No. It shrank (Fig. 1).</text></passage>
        <passage><infon key="type">fig_caption</infon><infon key="id">F1</infon><infon key="file">f.jpg</infon><text>CT. A cyst.</text></passage>
        </document></collection>)")});
    BOOST_TEST(figure_to_json(json[0]) == figure_to_json(xml[0]));
    BOOST_TEST(json[0].caption + json[0].license + json.image(0) == "CT. A cyst.CC BYimage");
    BOOST_TEST(json[0].mentions.size() == 1);
}

BOOST_AUTO_TEST_CASE(imageclef_keeps_the_ids_of_its_judgements) {
    write("images/27979.jpg", "old");
    write("figures/rr11-4.jpg", "new");
    write("2008.xml",
          "<Records><Record><figureID>27979</figureID><caption>Cyst</caption><imageLocalName>27979.jpg</"
          "imageLocalName></Record></Records>");
    write(
        "2013.xml",
        R"(<articles><article doi="10.1/r"><title>T</title><figures><figure iri="rr11-4"><caption>Mass</caption></figure></figures></article></articles>)");
    const Findings found({path});
    BOOST_TEST(found.ids == (Texts{"27979", "rr11-4"}), per_element());
    BOOST_TEST(found[0].caption + found.image(0) + found[1].caption + found.image(1) == "CystoldMassnew");
}

BOOST_AUTO_TEST_CASE(real_articles_give_their_figures, *boost::unit_test::precondition(has_data)) {
    const Findings found({data_path("articles/xml"), data_path("articles/packages")});
    BOOST_TEST(found.refusals == Texts(), per_element());
    const auto letters = [](std::string text) {
        std::erase_if(text, [](unsigned char c) { return std::isalnum(c) == 0; });
        return text;
    };
    Texts captions;
    for (const SourceFigure& source : found.sources) captions.push_back(letters(source.figure.caption));
    std::ifstream lines(data_path("articles/expected.jsonl"));
    size_t checked = 0;
    for (std::string line; std::getline(lines, line); ++checked) {
        const auto expected = nlohmann::json::parse(line);
        const std::string phrase = letters(expected["caption_has"]);
        bool is_found = false;
        for (size_t i = 0; i < captions.size() && !is_found; ++i) {
            is_found = captions[i].find(phrase) != std::string::npos &&
                       (!expected["cited"] || !found[i].mentions.empty()) &&
                       (expected["image"].is_null() ||
                        fs::path(found[i].image).filename() == expected["image"].get<std::string>());
        }
        BOOST_TEST(is_found, line);
    }
    BOOST_TEST(checked > 600);
}

BOOST_AUTO_TEST_SUITE_END()
