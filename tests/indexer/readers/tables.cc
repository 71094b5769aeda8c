#include <algorithm>
#include <set>

#include "fovea/read_topics.h"
#include "fovea/read_vocabulary.h"
#include "readers/article.h"
#include "reading.h"

using namespace fovea;
using namespace fovea::test;
namespace fs = std::filesystem;
using boost::test_tools::per_element;

namespace {

/// Writes a vocabulary down as "id=preferred", "id~synonym", "id<broader" and "id:category".
struct Statements : ConceptSink {
    explicit Statements(const fs::path& file) { read_vocabulary(file, *this); }
    void add_name(std::string_view id, std::string_view name, bool preferred) override {
        add(id, preferred ? '=' : '~', name);
    }
    void add_broader(std::string_view id, std::string_view broader) override { add(id, '<', broader); }
    void add_category(std::string_view id, std::string_view category) override { add(id, ':', category); }
    void add(std::string_view id, char relation, std::string_view value) {
        all.insert(fmt::format("{}{}{}", id, relation, value));
    }

    std::set<std::string> all;
};
using Set = std::set<std::string>;

std::string utf16(std::string_view ascii) {
    std::string bytes = "\xff\xfe";
    for (const char c : ascii) bytes += {c, '\0'};
    return bytes;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(tables, ScratchFolder)

BOOST_AUTO_TEST_CASE(json_lines_name_each_bad_line) {
    const Findings found({write("a.jsonl",
                                "\xef\xbb\xbf"
                                R"({"ID":7,"year":2020,"mesh":"Liver","extra":{"id":["x"]},"title":null}
        {"id":"a b","image":"gone.jpg"}

        {"id":"7"}
        {"id":"c","caption":["x"]}
        {"caption":"x"}
        {"id":"d",
        [1])")});
    BOOST_TEST(figure_to_json(found[0]) == R"({"id":"7","date":"2020","mesh":["Liver"]})");
    BOOST_TEST(found.ids == (Texts{"7", "a_b"}), per_element());
    BOOST_TEST(mentions(error_of([&] { found.image(1); }), "gone.jpg: cannot read it: No such file"));
    const Texts causes{":4: the id 7 is repeated", ":5: \"caption\" must be text", ":6: the record has no",
                       ":7: not valid JSON", ":8: a record must be"};
    BOOST_TEST_REQUIRE(found.refusals.size() == causes.size());
    for (size_t i = 0; i < causes.size(); ++i) BOOST_TEST(mentions(found.refusals[i], causes[i]));
}

BOOST_AUTO_TEST_CASE(manifests_as_spreadsheets_save_them) {
    write("images/a.jpg", "image");
    for (const std::string& text :
         Texts{"id,image,caption,keywords\na,images/a.jpg,\"A \"\"big\"\", round cyst\",x;y\n",
               "\xef\xbb\xbf"
               "Figures;;;\r\n;;;\r\nID;File Name;Caption;Keywords\r\n;;;\r\na;images\\a.jpg;\"A "
               "\"\"big\"\", round cyst\";\"x; y\"\r\n",
               "sep=,\rcaption, id, image, keywords,\r \"A \"\"big\"\", round cyst\" , a, a.jpg,\"x\ry\",\r",
               utf16("id\tcaption\tkeywords\r\na\tA \"big\", round cyst\tx|y\r\n")}) {
        const Findings found({write("list.csv", text)});
        BOOST_TEST_INFO_SCOPE(text);
        BOOST_TEST(found.refusals == Texts(), per_element());
        BOOST_TEST(found.ids == Texts{"a"}, per_element());
        BOOST_TEST(found[0].caption + found.image(0) == "A \"big\", round cystimage");
        BOOST_TEST(found[0].keywords == (Texts{"x", "y"}), per_element());
    }
}

BOOST_AUTO_TEST_CASE(doubtful_rows_are_refused) {
    const Findings found({write("a.csv", "id,caption\na,one, two\nb,caf\xe9\nc,\"Open quote\nd,fine\n"),
                          write("b.csv", "x,y\n1,2\n")});
    BOOST_TEST(found.ids == (Texts{"c", "d"}), per_element());
    BOOST_TEST(mentions(found.refusals.at(0), "a.csv:2: the row has 3 cells"));
    BOOST_TEST(mentions(found.refusals.at(1), "a.csv:3: the text is not UTF-8"));
    BOOST_TEST(mentions(found.refusals.at(2), "b.csv: no header row"));
}

BOOST_AUTO_TEST_CASE(what_is_no_record_is_never_passed_over_in_silence) {
    const std::map<std::string, std::string> cases{{"id,caption,pmid\nTotal,,99\n", "the row has no image"},
                                                   {"id,caption\n", "no rows"}};
    for (const auto& [text, cause] : cases)
        BOOST_TEST(mentions(Findings({write("a.csv", text)}).refusals.at(0), cause));
    BOOST_TEST(Findings({write("a.csv", "id,caption,pmid\na,x,\"1,234.0\"\n")})[0].pmid == "1234");
    BOOST_TEST(mentions(Findings({write("a.jsonl", "\n")}).refusals.at(0), "no records"));
    BOOST_TEST(mentions(Findings({write("a.jsonl", "[\n{}\n]")}).refusals.at(0), "one JSON array"));
    BOOST_TEST(
        mentions(error_of([&] { read_topics(write("t", "\ta\n2\tb\n")); }), "t:1: the topic has no id"));
    BOOST_TEST(mentions(error_of([&] { Statements(write("v.obo", "")); }), "no concepts"));
}

BOOST_AUTO_TEST_CASE(a_doubtful_pmid_is_a_warning) {
    const Findings found({write("a.csv", "id,caption,pmid\na,x,1.2E+07\nb,x,PMID: 12\n")});
    BOOST_TEST(found[0].pmid + "," + found[1].pmid == ",12");
    BOOST_TEST(mentions(found.warnings.at(0), "a.csv:2: the PMID"));
    BOOST_TEST(found.refusals.size() + found.unread.size() == 0);
}

BOOST_AUTO_TEST_CASE(json_keys_are_read_as_columns_are) {
    write("g.jpg", "image");
    const Findings found(
        {write("a.jsonl",
               R"({"id":1.10,"image_path":"g.jpg","Caption":"NaN \" NaN","pmid":NaN,"x":-Infinity,"view":1}
        {"file_name":"g.jpg","text":"Cyst","pmcid":9,"view":2,"date":"NaT","licence":"CC BY","doi":"https://doi.org/10.1/x"}
        {"id":"c","name":"Liver","caption":"A","text":"B","retracted":true})")});
    BOOST_TEST(found.ids == (Texts{"1.10", "g.jpg", "c"}), per_element());
    BOOST_TEST(found[0].caption + found.image(0) + found[0].pmid == "NaN \" NaNimage");
    BOOST_TEST(found[1].caption + found.image(1) + found[1].article + found[1].license + found[1].doi ==
               "CystimagePMC9CC BY10.1/x");
    BOOST_TEST(figure_to_json(found[2]) == R"({"id":"c","caption":"A","retracted":true})");
    const Texts keys{":1: the key \"view\"", ":3: the key \"name\"", ":3: the key \"text\""};
    BOOST_TEST_REQUIRE(found.warnings.size() == keys.size());
    for (size_t i = 0; i < keys.size(); ++i) BOOST_TEST(mentions(found.warnings[i], keys[i]));
}

BOOST_AUTO_TEST_CASE(pmc_ids_are_tidied_and_unknown_columns_named) {
    const Findings found({write("a.csv", "id,caption,PMCID,View\na,x,PMCPMC9,1\nb,x,9.0,2\nc,x,pmc9.2,3\n")});
    for (const size_t index : {0, 1, 2}) BOOST_TEST(found[index].article == "PMC9");
    BOOST_TEST_REQUIRE(found.warnings.size() == 1);
    BOOST_TEST(mentions(found.warnings[0], "the column \"View\""));
}

BOOST_AUTO_TEST_CASE(a_cell_may_start_with_a_hash) {
    const Findings found({write("a.csv", "caption,id\n\"# p<0.05\",a\n# a comment\n# p<0.01,b\n")});
    BOOST_TEST(found.ids == (Texts{"a", "b"}), per_element());
    const Findings remark({write("a.csv", "id,caption\n# made today, by hand\na,x\n")});
    BOOST_TEST(remark.ids == Texts{"a"}, per_element());
    BOOST_TEST(mentions(remark.warnings.at(0), "comment"));
}

BOOST_AUTO_TEST_CASE(an_open_quote_swallows_no_rows) {
    for (const char separator : {'\t', ',', ';'}) {
        std::string text =
            "id|caption\nf1|\"Bird beak\nf2|Cyst\nf3|3 of 2\"\nf4|\"Two\nlines, both one cell\"\n";
        std::ranges::replace(text, '|', separator);
        const Findings found({write("a.csv", text)});
        BOOST_TEST(found.ids == (Texts{"f1", "f2", "f3", "f4"}), per_element());
        BOOST_TEST(found[3].caption == "Two\nlines, both one cell");
        BOOST_TEST(mentions(found.warnings.at(0), "a.csv:2: an open quote"));
    }
}

BOOST_AUTO_TEST_CASE(dates_as_people_write_them) {
    for (const char* written : {"2024-03-19", "2024/3/19", "19.03.2024", "3/19/2024 0:00", "19 Mar 2024",
                                "March 19th, 2024", "20240319", "2024-03-19T10:00:00Z"})
        BOOST_TEST(readers::read_date(written).iso + readers::read_date(written).problem == "2024-03-19",
                   written);
    BOOST_TEST(readers::read_date("03/2024").iso == "2024-03");
    const Findings found({write("a.csv", "id,caption,date\na,x,03/09/2024\n")});
    BOOST_TEST(found[0].date == "2024");
    BOOST_TEST(mentions(found.warnings.at(0), "day or the month first"));
    BOOST_TEST(found.refusals.empty());
}

BOOST_AUTO_TEST_CASE(images_are_figures_unless_a_document_describes_their_folder) {
    for (const char* name : {"scans/ct/a 1.JPG", "scans/mr/a 1.JPG", "scans/.hidden.png", "scans/notes.doc",
                             "scans/listed/b.png", "scans/listed/c.png"})
        write(name, name);
    write("scans/list.tsv", "image\tcaption\nlisted/b.png\tB\n");
    fs::create_directory_symlink(path / "scans", path / "scans/ct/loop");
    const Findings found({path / "scans/"});
    BOOST_TEST((found.passed_over == std::map<std::string, int>{{"doc", 1}, {"png", 1}}));
    BOOST_TEST(found.ids == (Texts{"listed/b.png", "scans/ct/a_1.JPG", "scans/mr/a_1.JPG"}), per_element());
    write("scans/ct/a 1.JPG", "changed");
    BOOST_TEST(Findings({path / "scans"}).sources.at(1).image_stamp != found.sources[1].image_stamp);
    fs::resize_file(found[1].image, 200'000'001);
    BOOST_TEST(mentions(error_of([&] { found.image(1); }), "limit of 200 MB"));
    fs::create_directory(path / "empty");
    BOOST_TEST(mentions(Findings({path / "empty"}).refusals.at(0), "holds no"));
}

BOOST_AUTO_TEST_CASE(topics_in_every_format) {
    for (
        const std::string& text : Texts{
            "1\tliver cyst, large\n\n2\tCT\n", "My topics\r\n1;liver cyst, large\r\n2;CT",
            "Query,Topic ID\n\"liver cyst, large\",1\nCT,2\n",
            "{\"id\":1,\"text\":\"liver cyst, large\"}\n{\"id\":\"2\",\"text\":\"CT\"}\n",
            // NOLINTNEXTLINE(bugprone-suspicious-missing-comma)
            "<top>\n<num> Number: 001\n<title> Topic: liver\ncyst, large\n<desc> Description:\nx < "
            "y\n</top>\n<top><num>2</num><desc>CT</top>",
            R"(<topics><topic number="1"><query>liver cyst, large</query></topic><topic number="2"><summary>CT</summary></topic></topics>)",
            "<TOPICS><TOPIC><ID>1</ID><EN-DESCRIPTION>liver cyst, "
            "large</EN-DESCRIPTION></TOPIC><topic><ID>2</ID><EN_DESCRIPTION>CT</EN_DESCRIPTION></topic></"
            "TOPICS>"}) {
        std::string seen;
        for (const Topic& topic : read_topics(write("topics", text)))
            seen += topic.id + "=" + topic.text + ";";
        BOOST_TEST(seen == "1=liver cyst, large;2=CT;", text << " gave " << seen);
    }
}

BOOST_AUTO_TEST_CASE(example_images_are_relative_to_their_topics) {
    const TopicExample example =
        read_topics(write("t/a.jsonl", R"({"id":1,"examples":[{"image":"q/a.jpg","box":[1,2,30,40]}]})"))
            .at(0)
            .examples.at(0);
    BOOST_TEST(example.image == path / "t/q/a.jpg");
    BOOST_TEST((example.box == Box{1, 2, 30, 40}));
    const fs::path clef = write(
        "t/a.xml",
        "<topics><topic><ID>1</ID><query-images><image>q/a.jpg</image></query-images></topic></topics>");
    BOOST_TEST(read_topics(clef).at(0).examples.at(0).image == example.image);
}

BOOST_AUTO_TEST_CASE(a_bad_topic_stops_the_reading) {
    const std::map<std::string, std::string> cases{
        {"1\ta\n1\tb\n", "t:2: topic 1 is given twice"},
        {"1\ta\n2\n", "t:2: topic 2 has neither"},
        {R"({"id":1,"examples":[{"image":"a","box":[1,2,3]}]})", "t:1: \"box\" must be four"},
        {"just words\n", "no topics"},
        {"<top><num>1<title>a", "no </top>"}};
    for (const auto& bad : cases)
        BOOST_TEST(mentions(error_of([&] { read_topics(write("t", bad.first)); }), bad.second));
}

BOOST_AUTO_TEST_CASE(vocabulary_tables) {
    const Statements mesh(write(
        "mesh.tsv", "id\tname\tsynonyms\ttree_numbers\nD2\tCyst\t1,2-x|\"Sac\"\tC04.1.5\nD1\tMass\t\tC04\n"));
    BOOST_TEST(
        mesh.all == (Set{"D2=Cyst", "D2~1,2-x", "D2~\"Sac\"", "D2:C04.1.5", "D2<D1", "D1=Mass", "D1:C04"}),
        per_element());
    const Statements plain(
        write("plain.csv", "Terms\r\nName,ID,Broader,Synonyms\r\nCyst,2,1|3,sac; bleb\r\n"));
    BOOST_TEST(plain.all == (Set{"2=Cyst", "2<1", "2<3", "2~sac", "2~bleb"}), per_element());
    BOOST_TEST(mentions(error_of([&] { Statements(write("v.tsv", "id\tname\n1\tA\n\tB\n")); }),
                        "v.tsv:3: the row has no id"));
    BOOST_TEST(mentions(error_of([&] { Statements(write("v.tsv", "1\tA\n")); }), "no header"));
}

BOOST_AUTO_TEST_CASE(obo_takes_exact_synonyms_of_current_terms) {
    const Statements obo(write("a.obo", R"(format-version: 1.2
[Term]
id: X:1
name: cyst ! a comment
synonym: "a \"sac\"" EXACT []
synonym: "lump" RELATED []
is_a: X:0 {source="y"} ! lesion
relationship: part_of X:9
[Term]
id: X:2
name: old
is_obsolete: true
[Typedef]
id: part_of
name: part of)"));
    BOOST_TEST(obo.all == (Set{"X:1=cyst", "X:1~a \"sac\"", "X:1<X:0", "X:1<X:9"}), per_element());
}

BOOST_AUTO_TEST_CASE(umls_takes_unsuppressed_english) {
    const fs::path names =
        write("META/MRCONSO.RRF",
              "C1|ENG|P|L|PF|S|Y|A||||MSH|MH|D|Cyst|0|N||\nC1|ENG|S|L|PF|S|Y|A||||MSH|ET|D|Sac|0|N||\n"
              "C1|FRE|P|L|PF|S|Y|A||||MSHFRE|MH|D|Kyste|0|N||\nC1|ENG|S|L|PF|S|Y|A||||X|ET|D|Old|0|O||\n");
    write("META/MRSTY.RRF", "C1|T047|B2|Disease|AT||\n");
    write("META/MRREL.RRF",
          "C1|A|SDUI|PAR|C0|A|SDUI||R||MSH|MSH|||N||\nC0|A|SDUI|CHD|C1|A|SDUI||R||MSH|MSH|||N||\n");
    for (const fs::path& given : {path, names})
        BOOST_TEST(Statements(given).all == (Set{"C1=Cyst", "C1~Sac", "C1:T047", "C1<C0"}), per_element());
    write("META/MRSTY.RRF", "C1|T047|\nC2");
    BOOST_TEST(mentions(error_of([&] { Statements{path}; }), "MRSTY.RRF:2: the row has fewer"));
}

BOOST_AUTO_TEST_CASE(real_vocabularies, *boost::unit_test::precondition(has_data)) {
    const std::map<std::string, Texts> expected{
        {"mesh.tsv", {"D008113=Liver Neoplasms", "D008113<D008107"}},
        {"desc-samples.xml", {"D000001=Calcimycin", "D000001~A23187"}},
        {"supp-samples.xml", {"C025735=Aeron", "C025735<D001286"}},
        {"doid-2016-03-04.obo", {"DOID:0001816~hemangiosarcoma"}},
        {"MRCONSO.RRF", {"C0000005~(131)I-MAA", "C0000005:T116"}}};
    for (const auto& [name, statements] : expected) {
        const Statements found(data_path("vocabularies") / name);
        for (const std::string& statement : statements)
            BOOST_TEST(found.all.contains(statement), name << " lacks " << statement);
    }
}

BOOST_AUTO_TEST_SUITE_END()
