#include <unistd.h>
#include <xapian.h>

#include <csignal>
#include <random>
#include <thread>

#include "fovea/bytes.h"
#include "fovea/index_writer.h"
#include "fovea/searcher.h"
#include "support/example_index.h"

using namespace fovea;
using namespace fovea::test;
namespace fs = std::filesystem;

namespace {

// All that an index holds, but for the token of its last commit.
std::string contents(const fs::path& index) {
    const Xapian::Database database(index);
    std::string all;
    for (auto id = database.postlist_begin(""); id != database.postlist_end(""); ++id)
        all += database.get_document(*id).serialise();
    for (auto key = database.metadata_keys_begin(); key != database.metadata_keys_end(); ++key) {
        if (*key != "fovea/commit") all += *key + database.get_metadata(*key);
    }
    return all;
}

std::string article(const std::string& figures) {
    return "<article><front><article-meta><article-id "
           "pub-id-type='pmc'>77</article-id></article-meta></front><body>" +
           figures + "</body></article>";
}

struct Workspace {
    Outcome index(const fs::path& input) const { return run({"fovea", "index", target, input}); }
    unsigned total(const std::string& text) const { return Searcher(target).search({text}).total; }

    // Wordy records, so that a second's indexing makes several commits.
    fs::path write_many(int count) const {
        std::mt19937 random(1);
        std::string lines;
        for (int i = 0; i < count; ++i) {
            lines += R"({"id": "r)" + std::to_string(i) + R"(", "abstract": ")";
            for (int word = 0; word < 400; ++word) lines += 'w' + std::to_string(random() % 3000) + ' ';
            lines += i % 20 == 0
                         ? R"(", "image": ")" + (example.collection / "images/liver-1.jpg").string() + "\"}\n"
                         : "\"}\n";
        }
        return folder.write("many.jsonl", lines);
    }

    const ExampleIndex& example = ExampleIndex::get();
    ScratchFolder folder;
    fs::path target = folder / "index";
};

}  // namespace

BOOST_FIXTURE_TEST_SUITE(indexing, Workspace)

BOOST_AUTO_TEST_CASE(the_index_is_the_same_whatever_the_jobs) {
    output_of({"fovea", "index", target, example.figures, "--jobs", "1"});
    const std::string by_one = contents(target);
    fs::remove_all(target);
    output_of({"fovea", "index", target, example.figures, "--jobs", "5"});
    BOOST_TEST((contents(target) == by_one));
}

BOOST_AUTO_TEST_CASE(stock_xapian_tools_read_it) {
    BOOST_TEST(has(output_of({"xapian-check", example.index}), "No errors found"));
    BOOST_TEST(has(output_of({"xapian-delve", example.index}), "number of documents = 24"));
    BOOST_TEST(has(output_of({"quest", "-d", example.index, "\"aortic aneurysm\""}), R"("id":"aorta-)"));
    BOOST_TEST(has(output_of({"quest", "-d", example.index, "-p", "caption:XC", "caption:metastasis"}),
                   R"("id":"liver-2)"));
}

BOOST_AUTO_TEST_CASE(bad_items_are_named_and_the_rest_is_indexed) {
    const std::string image = read_file(example.collection / "images/liver-1.jpg");
    folder.write("good.jpg", image);
    folder.write("cut.jpg", image.substr(0, image.size() / 2));
    fs::resize_file(folder.write("huge.jpg", image), 200'000'001);
    const Outcome outcome = index(folder.write("in.jsonl", R"({"id": "good", "image": "good.jpg"}
{"id": "missing", "image": "missing.jpg"}
{"id": "cut", "image": "cut.jpg", "caption": "severed"}
{"id": "huge", "image": "huge.jpg"}
{"id": "broken
{"id": "good", "caption": "again"}
{"id": ")" + std::string(300, 'x') + R"("}
{"id": "words", "caption": "only words"})"));
    BOOST_TEST(outcome.status == 3);
    for (const char* part : {"in.jsonl:2", "missing.jpg", "in.jsonl:3", "cut.jpg", "in.jsonl:4", "200 MB",
                             "in.jsonl:5", "in.jsonl:6", "in.jsonl:7", "6 refused"}) {
        BOOST_TEST(has(outcome.err, part), part << " is not in " << outcome.err);
    }
    BOOST_TEST(figure_count(target) == 3);
    BOOST_TEST(total("words") == 1);
    BOOST_TEST(total("severed has_image:no") == 1);
}

BOOST_AUTO_TEST_CASE(indexing_again_redoes_only_what_changed) {
    fs::copy(example.collection / "images/liver-1.jpg", folder / "a.jpg");
    const std::string first = R"({"id": "a", "image": "a.jpg", "caption": "alpha"})"
                              "\n";
    index(folder.write("in.jsonl", first + R"({"id": "b", "caption": "bravo"})"));
    BOOST_TEST(has(index(folder / "in.jsonl").err, "0 added, 0 replaced, 2 unchanged"));
    BOOST_TEST(has(index(folder.write("in.jsonl", first + R"({"id": "b", "caption": "charlie"})")).err,
                   "0 added, 1 replaced, 1 unchanged"));
    BOOST_TEST(total("bravo") == 0);
    BOOST_TEST(Searcher(target).search({"brave"}).suggestion.empty());

    const std::string thumbnail = Searcher(target).thumbnail("a");
    folder.write("a.jpg", read_file(example.collection / "images/brain-1.jpg"));
    BOOST_TEST(has(index(folder / "in.jsonl").err, "1 replaced"));
    BOOST_TEST((Searcher(target).thumbnail("a") != thumbnail));

    fs::remove(folder / "a.jpg");
    BOOST_TEST(index(folder / "in.jsonl").status == 3);
    BOOST_TEST(Searcher(target).thumbnail("a").starts_with("\xFF\xD8"));
    output_of({"fovea", "check", target});
}

BOOST_AUTO_TEST_CASE(a_figure_that_its_article_no_longer_has_is_removed) {
    const std::string kept = "<fig id='f1'><caption><p>alpha</p></caption></fig>";
    index(folder.write("a.xml", article(kept + "<fig id='f2'><caption><p>bravo</p></caption></fig>")));
    index(folder.write("extra.jsonl", R"({"id": "extra", "article": "PMC77", "caption": "charlie"})"));
    BOOST_TEST(has(index(folder.write("a.xml", article(kept))).err, "1 removed"));
    BOOST_TEST(total("alpha bravo charlie") == 2);
    BOOST_TEST(run({"fovea", "remove", target, "PMC77", "nobody"}).status == 3);
    BOOST_TEST(figure_count(target) == 0);
    output_of({"fovea", "check", target});
}

BOOST_AUTO_TEST_CASE(figures_without_an_image_are_counted_listed_last_and_can_be_filtered) {
    fs::copy(example.collection / "images/liver-1.jpg", folder / "b.jpg");
    const Outcome outcome = index(folder.write("in.jsonl", R"({"id": "a", "caption": "cyst"}
{"id": "b", "image": "b.jpg", "caption": "cyst"}
{"id": "c", "abstract": "cyst"})"));
    BOOST_TEST(has(outcome.err, "2 of them came without an image"));
    const Searcher searcher(target);
    BOOST_TEST(searcher.summary().with_image == 1);
    std::string listed;
    for (const Hit& hit : searcher.search({}).hits) listed += hit.id;
    BOOST_TEST(listed == "bac");
    BOOST_TEST(total("cyst has_image:yes") == 1);
    BOOST_TEST(
        has(output_of({"fovea", "search", target, "cyst has_image:no", "--facets"}), "abstract: [cyst]\n"));
}

BOOST_AUTO_TEST_CASE(a_mistyped_command_is_named) {
    const Outcome outcome = run({"fovea", "indx", target, example.figures});
    BOOST_TEST(outcome.status == 2);
    BOOST_TEST(has(outcome.err, "no command 'indx'"));
}

BOOST_AUTO_TEST_CASE(a_mistyped_input_makes_no_index) {
    BOOST_TEST(has(index(folder / "artciles").err, "artciles: there is no such file"));
    BOOST_TEST(!fs::exists(target));
}

BOOST_AUTO_TEST_CASE(an_image_whose_name_is_not_utf8_is_refused_and_harms_no_search) {
    for (const char* name : {"scans/caf\xE9.jpg", "scans/plain.jpg"})
        folder.write(name, read_file(example.collection / "images/liver-1.jpg"));
    BOOST_TEST(has(index(folder / "scans").err, "not UTF-8"));
    BOOST_TEST(Searcher(target).search({}).hits.size() == 1);
}

BOOST_AUTO_TEST_CASE(a_figure_over_the_limit_on_text_keeps_what_the_index_had) {
    index(folder.write("a.xml", article("<fig id='f1'><caption>alpha</caption></fig>")));
    std::string huge;
    huge.resize(10'000'001, 'x');
    BOOST_TEST(
        has(index(folder.write("a.xml", article("<fig id='f1'><caption>" + huge + "</caption></fig>"))).err,
            "limit of 10 MB"));
    BOOST_TEST(total("alpha") == 1);
}

BOOST_AUTO_TEST_CASE(a_vocabulary_is_kept_and_applies_to_figures_already_there) {
    index(folder.write("a.jsonl", R"({"id": "a", "caption": "quagga"})"));
    const fs::path vocabulary = folder.write("v.tsv", "id\tname\tsynonyms\nZ1\tzebra\tquagga\n");
    output_of({"fovea", "refresh", target, "--vocab", vocabulary});
    fs::remove(vocabulary);
    index(folder.write("b.jsonl", R"({"id": "b", "caption": "quagga"})"));
    BOOST_TEST(total("zebra") == 2);
    BOOST_TEST(run({"fovea", "refresh", target, "--vocab", vocabulary}).status == 1);
    BOOST_TEST(total("zebra") == 2);
}

BOOST_AUTO_TEST_CASE(the_collection_pass_gives_pointers_a_segment_until_another_selector_is_chosen) {
    output_of({"fovea", "index", target, example.figures, "--selector", "kim"});
    const Analysis clustered = Searcher(target).find("liver-1").value().analysis;
    BOOST_TEST(std::ranges::count(clustered.regions, clustered.pointers.at(0).roi.box, &Region::box) > 0);
    output_of({"fovea", "refresh", target, "--selector", "square"});
    BOOST_CHECK_CLOSE(Searcher(target).find("liver-1").value().analysis.pointers.at(0).roi.box.height(),
                      200.F, 2);
    output_of({"fovea", "check", target});
}

BOOST_AUTO_TEST_CASE(a_folder_that_is_not_ours_is_left_alone) {
    folder.write("index/notes.txt", "mine");
    Xapian::WritableDatabase((folder / "other").string()).commit();
    for (const fs::path& place : {target, target / "notes.txt", folder / "other"}) {
        const Outcome outcome = run({"fovea", "index", place, example.figures});
        BOOST_TEST(outcome.status == 1);
        BOOST_TEST(has(outcome.err, "not a Fovea index"), outcome.err);
    }
    BOOST_TEST(std::distance(fs::directory_iterator(target), {}) == 1);
    BOOST_TEST(read_file(target / "notes.txt") == "mine");
}

BOOST_AUTO_TEST_CASE(an_empty_folder_is_filled_and_a_second_writer_is_told) {
    fs::create_directory(target);
    const IndexWriter first(target);
    const Outcome second = index(example.figures);
    BOOST_TEST(second.status == 1);
    BOOST_TEST(has(second.err, "being written by another process"), second.err);
    BOOST_TEST(figure_count(target) == 0);
}

BOOST_AUTO_TEST_CASE(shards_divide_the_articles_between_them) {
    for (const char* shard : {"1", "2", "3"})
        output_of({"fovea", "index", folder / shard, example.figures, "--shard", shard + std::string("/3")});
    output_of({"fovea", "merge", target, folder / "1", folder / "2", folder / "3"});
    BOOST_TEST(figure_count(folder / "1") < 24);
    const auto run_of = [&](const fs::path& index) {
        return output_of({"fovea", "run", index, example.collection / "topics.jsonl"});
    };
    BOOST_TEST(run_of(target) == run_of(example.index));
    BOOST_TEST(run({"fovea", "index", folder / "4", example.figures, "--shard", "4/3"}).status == 1);
}

BOOST_AUTO_TEST_CASE(a_merge_that_fills_the_disk_leaves_nothing_behind) {
    const Outcome full = run({"bash", "-c", R"(trap '' XFSZ; ulimit -f 100; exec "$@")", "-", program_path(),
                              "merge", target, example.index});
    BOOST_TEST(full.status == 1);
    BOOST_TEST(fs::is_empty(folder.path));
}

BOOST_AUTO_TEST_CASE(an_index_that_may_not_be_written_passes_its_check_and_says_why_it_takes_no_update) {
    fs::copy(example.index, target);
    output_of({"chmod", "-R", "a-w", target});
    const auto without_privileges = [](std::vector<std::string> words) {
        words.insert(words.begin(), program_path());
        if (geteuid() == 0)
            words.insert(words.begin(),
                         {"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"});
        return run(words);
    };
    BOOST_TEST(has(without_privileges({"check", target}).out, "is sound"));
    const Outcome update = without_privileges({"index", target, example.figures});
    BOOST_TEST(has(update.err, "cannot write to " + target.string() + ": Permission denied"), update.err);
    output_of({"chmod", "-R", "u+w", target});
}

BOOST_AUTO_TEST_CASE(the_upkeep_commands_report_what_they_did) {
    fs::copy(example.collection, folder / "old", fs::copy_options::recursive);
    BOOST_TEST(has(index(folder / "old/figures.jsonl").err,
                   "24 added, 0 replaced, 0 unchanged, 0 removed, 0 refused, 0 passed over"));
    fs::rename(folder / "old", folder / "new");
    BOOST_TEST(has(output_of({"fovea", "check", target}),
                   "24 images are missing from " + (folder / "old/images").string()));
    output_of({"fovea", "relocate", target, folder / "old", folder / "new"});
    BOOST_TEST(nlohmann::json::parse(output_of({"fovea", "info", target, "--json"}))["missing_images"] == 0);

    output_of({"fovea", "remove", target, "liver-1"});
    BOOST_TEST(output_of({"fovea", "restore", target, "--list"}) == "liver-1\n");
    BOOST_TEST(has(index(folder / "new/figures.jsonl").err, "1 passed over (1 removed earlier)"));
    output_of({"fovea", "restore", target, "liver-1"});
    BOOST_TEST(has(index(folder / "new/figures.jsonl").err, "1 added"));

    const fs::path emptied =
        folder.write("new/figures.jsonl", R"({"id": "other", "caption": "a", "date": "03/09/2024"})");
    const Outcome dry = run({"fovea", "index", target, emptied, "--prune-up-to", "24", "--dry-run"});
    BOOST_TEST((dry.status == 0 && has(dry.out, "liver-1\n") && has(dry.err, "warning")), dry.err);
    BOOST_TEST(has(run({"fovea", "index", target, emptied, "--prune"}).err, "--prune-up-to 24"));
    BOOST_TEST(figure_count(target) == 25);
}

BOOST_AUTO_TEST_CASE(a_kill_an_interrupt_or_a_full_disk_loses_nothing_committed) {
    const fs::path input = write_many(400);
    unsigned committed = 0;
    const auto check_and_count = [&] {
        output_of({"fovea", "check", target});
        BOOST_TEST(figure_count(target) >= committed);
        committed = figure_count(target);
    };
    // A limit on file size fails writes as a full disk does.
    const Outcome full = run({"bash", "-c", R"(trap '' XFSZ; ulimit -f 1500; exec "$@")", "-", program_path(),
                              "index", target, input});
    BOOST_TEST(full.status == 1);
    BOOST_TEST(has(full.err, "File too large"), full.err);
    check_and_count();
    for (const int signal : {SIGKILL, SIGINT}) {
        Process writer({"fovea", "index", target, input});
        for (int waits = 0;
             waits < 5000 && Searcher(target).summary().figures == committed && writer.err().empty();
             ++waits) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
        writer.signal(signal);
        writer.wait();
        check_and_count();
    }
    BOOST_TEST(committed > 0);
    BOOST_TEST(index(input).status == 0);
    BOOST_TEST(figure_count(target) == 400);
    output_of({"fovea", "check", target});
}

BOOST_AUTO_TEST_SUITE_END()
