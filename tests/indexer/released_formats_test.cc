// tests/format/N is an index as released in format N. Never regenerate one: add the next beside it.
// Format 2 has six figures of the synthetic collection, and a vocabulary in which "venous timing" means
// portal phase.
#include "fovea/add_example.h"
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

BOOST_AUTO_TEST_CASE(format_2_opens_whole_and_survives_a_refresh) {
    const test::ScratchFolder folder;
    const std::filesystem::path index = folder / "index";
    std::filesystem::copy(test::source_path("tests/format/2"), index);
    const Searcher searcher(index);
    BOOST_TEST(leaders(searcher, {.text = "synthetic", .image = {Ranking::paper}, .like = {"liver-2"}}) ==
               "liver-2 liver-3 liver-1 lung-1 aorta-1 liver-4 ");
    const std::string thumbnail = searcher.thumbnail("lung-1");
    BOOST_TEST(thumbnail.starts_with("\xFF\xD8"));

    for (const bool is_refreshed : {false, true}) {
        if (is_refreshed) index_figures(index, {});
        BOOST_TEST(check_index(index).empty());
        BOOST_TEST(searcher.summary().figures == 6);
        BOOST_TEST(searcher.summary().with_pointer == 5);
        BOOST_TEST(leaders(searcher, {.text = "hepatic metastasis", .limit = 1}) == "liver-2 ");
        BOOST_TEST(leaders(searcher, {"venous timing"}) == "liver-2 ");
        BOOST_TEST(leaders(searcher, {"pointed:aneurysm"}) == "aorta-1 ");
    }
    SearchRequest by_image{.limit = 1};
    add_example(by_image, thumbnail);
    BOOST_TEST(leaders(searcher, by_image) == "lung-1 ");
}
