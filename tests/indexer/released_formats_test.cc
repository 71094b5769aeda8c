// tests/format/N is an index as released in format N. Never regenerate one: add the next beside it.
// Format 2 has six figures of the synthetic collection, and a vocabulary in which "venous timing" means
// portal phase.
#include <xapian.h>

#include "fovea/add_example.h"
#include "fovea/bytes.h"
#include "fovea/index_condition.h"
#include "fovea/index_figures.h"
#include "fovea/index_upkeep.h"
#include "fovea/searcher.h"
#include "support/files.h"

using namespace fovea;

namespace {

std::string leaders(const Searcher& searcher, const SearchRequest& request) {
    std::string ids;
    for (const Hit& hit : searcher.search(request).hits) ids += hit.id + ' ';
    return ids;
}

}  // namespace

BOOST_AUTO_TEST_CASE(format_2_migrates_whole_without_its_images_sources_or_vocabulary) {
    const test::ScratchFolder folder;
    const std::filesystem::path index = folder / "index";
    std::filesystem::copy(test::source_path("tests/format/2"), index);
    const Xapian::Database released(test::source_path("tests/format/2"));
    BOOST_TEST(condition_of(index).needs_refresh);
    BOOST_CHECK_EXCEPTION(Searcher{index}, Error, [](const Error& error) {
        return std::string_view(error.what()).find("fovea refresh") != std::string_view::npos;
    });

    std::atomic<bool> stop = true;
    BOOST_TEST(index_figures(index, {}, {.stop = &stop}).was_stopped);
    BOOST_TEST(condition_of(index).format == 2);

    BOOST_TEST(index_figures(index, {}).migrated == 6);
    BOOST_TEST(check_index(index).empty());
    const IndexCondition condition = condition_of(index);
    BOOST_TEST((!condition.needs_refresh && condition.outdated == 6 && condition.without_source == 6));
    const Searcher searcher(index);
    BOOST_TEST(searcher.summary().figures == 6);
    BOOST_TEST(searcher.summary().with_pointer == 5);
    for (Xapian::docid number = 1; number <= 6; ++number) {
        const Xapian::Document document = released.get_document(number);
        const StoredFigure stored = searcher.find(document.get_value(0)).value_or(StoredFigure());
        BOOST_TEST((stored.figure == figure_from_json(document.get_data())));
        BOOST_TEST((stored.analysis.thumbnail == unseal(released.get_metadata(document.get_value(7) + 't'))));
        BOOST_TEST(!stored.analysis.regions.empty());
    }
    BOOST_TEST(leaders(searcher, {.text = "synthetic", .image = {Ranking::paper}, .like = {"liver-2"}}) ==
               "liver-2 liver-3 liver-1 lung-1 aorta-1 liver-4 ");
    BOOST_TEST(leaders(searcher, {.text = "hepatic metastasis", .limit = 1}) == "liver-2 ");
    BOOST_TEST(leaders(searcher, {"venous timing"}) == "liver-2 ");
    BOOST_TEST(leaders(searcher, {"pointed:aneurysm"}) == "aorta-1 ");
    SearchRequest by_image{.limit = 1};
    add_example(by_image, searcher.thumbnail("lung-1"));
    BOOST_TEST(leaders(searcher, by_image) == "lung-1 ");
}
