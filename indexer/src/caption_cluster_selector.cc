#include "caption_cluster_selector.h"

#include <xapian.h>

#include <opencv2/core.hpp>
#include <utility>

#include "fovea/distance.h"
#include "fovea/pointer_square.h"
#include "fovea/tokens.h"

namespace fovea {
namespace {

constexpr unsigned similar_captions = 25;
constexpr float candidate_radius = 50;
constexpr int cluster_count = 5;

float distance_to(const Region& region, const Analysis& analysis, Point point) {
    // A shape's centroid is relative to its panel.
    const Box panel =
        region.panel < std::ssize(analysis.panels) ? analysis.panels[region.panel].box : analysis.frame();
    const Point centroid = region.descriptor.shape.centroid;
    return std::hypot(panel.x0 + centroid.x * panel.width() - point.x,
                      panel.y0 + centroid.y * panel.height() - point.y);
}

std::vector<const Region*> candidates_of(const Analysis& analysis, const Pointer& pointer) {
    std::vector<const Region*> near;
    for (const Region& region : analysis.regions) {
        if (distance_to(region, analysis, square_ahead(pointer).centre()) <= candidate_radius)
            near.push_back(&region);
    }
    return near;
}

cv::Mat1f phog_of(const Region& region) {
    cv::Mat1f shares(1, phog_bins.count);
    for (int i = 0; i < phog_bins.count; ++i)
        shares(i) = std::pow(region.descriptor.bins[phog_bins.first + i] / 255.F, 2.F);
    return shares;
}

/// The centre of the largest of the k-means clusters of the rows.
cv::Mat1f dominant_centre(const cv::Mat1f& rows) {
    const int count = std::min(cluster_count, rows.rows);
    // OpenCV seeds k-means from a generator that the thread shares.
    const cv::RNG callers = std::exchange(cv::theRNG(), cv::RNG(1));
    std::vector<int> labels, sizes(count);
    cv::Mat1f centres;
    if (count > 1)
        cv::kmeans(rows, count, labels, {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, 30, 1e-4}, 3,
                   cv::KMEANS_PP_CENTERS, centres);
    cv::theRNG() = callers;
    for (const int label : labels) ++sizes[label];
    return count > 1 ? centres.row(int(std::ranges::max_element(sizes) - sizes.begin())) : rows;
}

std::vector<Xapian::docid> with_similar_captions(Xapian::docid figure, const CaptionNeighbours& collection) {
    std::vector<std::string> terms;
    auto term = collection.captions.termlist_begin(figure);
    const auto end = collection.captions.termlist_end(figure);
    for (term.skip_to(collection.prefix); term != end && (*term).starts_with(collection.prefix); ++term)
        terms.push_back(*term);
    Xapian::Enquire enquire(collection.captions);
    enquire.set_query({Xapian::Query::OP_ELITE_SET, terms.begin(), terms.end(), 30});
    const Xapian::MSet found = enquire.get_mset(0, similar_captions + 1);
    std::vector<Xapian::docid> others(found.begin(), found.end());
    std::erase(others, figure);
    others.resize(std::min<size_t>(others.size(), similar_captions));
    return others;
}

std::vector<std::string> terms_of(const Figure& figure) {
    constexpr size_t longest_term = 200;
    std::vector<std::string> terms;
    for (Token& token : tokenize(figure.caption)) {
        if (!is_stop_word(token.word) && token.stem.size() <= longest_term)
            terms.push_back(std::move(token.stem));
    }
    return terms;
}

}  // namespace

// Kim et al. section 2.2. The candidates are the regions whose centroids lie within 50 pixels of the centre
// of a pointer's square, in this figure and in the 25 with the most similar captions. Their PHOG
// histograms are clustered by k-means with k = 5, and each pointer takes its candidate that is nearest,
// by chi-square, to the centre of the largest cluster. A pointer with no candidate takes the nearest region.
void select_by_caption_clusters(Xapian::docid figure, Analysis& analysis,
                                const CaptionNeighbours& collection) {
    if (analysis.pointers.empty() || analysis.regions.empty()) return;
    cv::Mat1f histograms;
    const auto pool = [&](const Analysis& source) {
        for (const Pointer& pointer : source.pointers) {
            for (const Region* region : candidates_of(source, pointer))
                histograms.push_back(phog_of(*region));
        }
    };
    pool(analysis);
    for (const Xapian::docid other : with_similar_captions(figure, collection)) pool(collection.load(other));
    Descriptor dominant;
    if (!histograms.empty()) {
        const cv::Mat1f centre = dominant_centre(histograms);
        dominant.set_histogram(phog_bins, {centre[0], centre.total()});
    }
    for (Pointer& pointer : analysis.pointers) {
        const std::vector<const Region*> candidates = candidates_of(analysis, pointer);
        if (candidates.empty()) {
            pointer.roi = *std::ranges::min_element(analysis.regions, {}, [&](const Region& region) {
                return distance_to(region, analysis, square_ahead(pointer).centre());
            });
        } else {
            pointer.roi = *std::ranges::min(candidates, {}, [&](const Region* region) {
                return chi_square(dominant.bins, region->descriptor.bins, phog_only);
            });
        }
    }
}

void select_by_caption_clusters(std::span<const Figure> figures, std::span<Analysis> analyses) {
    Xapian::WritableDatabase captions("", Xapian::DB_BACKEND_INMEMORY);
    for (const Figure& figure : figures) {
        Xapian::Document document;
        for (const std::string& term : terms_of(figure)) document.add_term(term);
        captions.add_document(document);
    }
    const CaptionNeighbours collection{captions, "",
                                       [&](Xapian::docid figure) { return analyses[figure - 1]; }};
    for (Xapian::docid figure = 1; figure <= figures.size(); ++figure)
        select_by_caption_clusters(figure, analyses[figure - 1], collection);
}

}  // namespace fovea
