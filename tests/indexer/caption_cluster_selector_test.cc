#include "caption_cluster_selector.h"

#include <boost/test/unit_test.hpp>

using namespace fovea;

namespace {

/// A region whose PHOG has all its weight in one bin, in a picture 1,000 pixels square.
Region region_at(Point centre, int bin) {
    Region region{{centre.x - 10, centre.y - 10, centre.x + 10, centre.y + 10}};
    region.descriptor.shape.centroid = {centre.x / 1000, centre.y / 1000};
    region.descriptor.bins.at(phog_bins.first + bin) = 255;
    region.level = bin;
    return region;
}

/// Its pointer's square is centred on (500, 500).
Analysis pointing_at(std::vector<Region> regions) {
    return {.width = 1000,
            .height = 1000,
            .regions = std::move(regions),
            .pointers = {{.tip = {450, 500}, .tail = Point{400, 500}}}};
}

}  // namespace

BOOST_AUTO_TEST_CASE(similar_captions_choose_among_the_regions_ahead) {
    std::vector<Figure> figures;
    std::vector<Analysis> analyses;
    const auto add = [&](const std::string& caption, std::vector<Region> regions) {
        figures.push_back({.caption = caption});
        analyses.push_back(pointing_at(std::move(regions)));
    };
    const std::vector both{region_at({500, 500}, 1), region_at({530, 510}, 2)};
    add("An intimal flap", both);
    add("A renal stone", both);
    // The region that is like the other flaps is more than 50 pixels away.
    add("An intimal flap", {region_at({500, 500}, 3), region_at({560, 500}, 2)});
    add("", {region_at({900, 500}, 4), region_at({600, 500}, 5)});
    add("An intimal flap", {});
    for (int i = 0; i < 6; ++i) {
        add("Intimal flaps in the aorta", {region_at({510, 500}, 2), region_at({490, 490}, 10 + i % 2)});
        add("Stones in the renal pelvis", {region_at({510, 500}, 1)});
    }
    select_by_caption_clusters(figures, analyses);
    const std::array expected{2, 1, 3, 5, 0};
    for (size_t i = 0; i < expected.size(); ++i)
        BOOST_TEST(analyses[i].pointers[0].roi.level == expected.at(i));
}
