// The distance kernel and the re-ranking pass, beside their peers. Google Benchmark's options apply.
// usage: bench_rerank INDEX TOPICS
//
// Fovea's times include finding and reading each hit's value, scoring and sorting. The peers are given the
// same descriptors as rows of floats, already gathered in memory, and only compute the distances.
#include <benchmark/benchmark.h>
#include <faiss/utils/distances.h>
#include <fmt/format.h>

#include <opencv2/imgproc.hpp>

#include "fovea/distance.h"
#include "fovea/index_layout.h"
#include "rank/fusion.h"
#include "topic_requests.h"

using namespace fovea;

namespace {

void append_shares(const Descriptor& descriptor, std::vector<float>& rows) {
    for (const float root : descriptor.bins) rows.push_back(root * root / (255 * 255));
}

float scalar_chi_square(const float* p, const float* q) {
    float sum = 0;
    for (int i = 0; i < descriptor_bins; ++i) {
        if (p[i] + q[i] > 0) sum += (p[i] - q[i]) * (p[i] - q[i]) / (p[i] + q[i]);
    }
    return sum / 2;
}

template <class Work>
void add(const std::string& name, const Work& work) {
    benchmark::RegisterBenchmark(name.c_str(), [work](benchmark::State& state) {
        for ([[maybe_unused]] const auto round : state) benchmark::DoNotOptimize(work());
    })->Unit(benchmark::kMicrosecond);
}

// `pairs` holds each example's descriptor with the rows that the ranking compares it to.
using Pairs = std::vector<std::pair<std::vector<float>, std::vector<float>>>;

void add_peers(const std::string& ranking, const Pairs& pairs) {
    add(ranking + "/faiss_flat_l2", [pairs] {
        std::vector<float> distances;
        for (const auto& [example, rows] : pairs) {
            distances.resize(rows.size() / descriptor_bins);
            faiss::fvec_L2sqr_ny(distances.data(), example.data(), rows.data(), descriptor_bins,
                                 distances.size());
        }
        return distances;
    });
    add(ranking + "/cv_compareHist", [pairs] {
        double sum = 0;
        for (const auto& [example, rows] : pairs) {
            const cv::Mat all = cv::Mat(rows).reshape(1, static_cast<int>(rows.size() / descriptor_bins));
            const cv::Mat wanted = cv::Mat(example).reshape(1, 1);
            for (int row = 0; row < all.rows; ++row)
                sum += cv::compareHist(wanted, all.row(row), cv::HISTCMP_CHISQR_ALT);
        }
        return sum;
    });
}

}  // namespace

int main(int argc, char** argv) {
    benchmark::Initialize(&argc, argv);
    if (argc != 3) {
        fmt::print(stderr, "usage: bench_rerank INDEX TOPICS\n");
        return 2;
    }
    const Xapian::Database database(argv[1]);
    Xapian::Enquire enquire(database);
    enquire.set_query(Xapian::Query("the") | Xapian::Query("of"));
    const std::vector<RankedDocument> hits = by_text(enquire.get_mset(0, 1000));
    const ImageQuery query = bench::topic_requests(argv[2]).at(0).second.image;

    std::vector<Descriptor> wholes;
    std::vector<float> pictures;
    std::vector<float> pointed;
    std::vector<float> pointed_or_segments;
    for (const RankedDocument& hit : hits) {
        const Analysis analysis = index_format::load_figure(database, hit.docid).analysis;
        wholes.push_back(analysis.whole);
        append_shares(analysis.whole, pictures);
        for (const Pointer& pointer : analysis.pointers) append_shares(pointer.roi.descriptor, pointed);
        for (const Pointer& pointer : analysis.pointers)
            append_shares(pointer.roi.descriptor, pointed_or_segments);
        for (size_t i = 0; analysis.pointers.empty() && i < std::min<size_t>(12, analysis.regions.size());
             ++i) {
            append_shares(analysis.regions[i].descriptor, pointed_or_segments);
        }
    }
    add("chi_square_x1000/fovea", [&] {
        float sum = 0;
        for (const Descriptor& whole : wholes) sum += chi_square(wholes[0].bins, whole.bins, {});
        return sum;
    });
    add("chi_square_x1000/scalar_float", [&] {
        float sum = 0;
        for (size_t row = 0; row < wholes.size(); ++row)
            sum += scalar_chi_square(pictures.data(), &pictures[row * descriptor_bins]);
        return sum;
    });

    ValueCache cache(size_t{1} << 30);
    for (const Ranking ranking : {Ranking::fused, Ranking::paper}) {
        const std::string name(ranking_names[static_cast<int>(ranking)]);
        for (ValueCache* used : {&cache, static_cast<ValueCache*>(nullptr)}) {
            add(name + (used != nullptr ? "/fovea" : "/fovea_without_cache"), [&, ranking, used] {
                std::vector<RankedDocument> ranked = hits;
                ValueReader values({&database, 1}, used);
                rank_by_image(ranked, {ranking, query.examples}, values, Schema());
                return ranked;
            });
        }
        Pairs pairs;
        for (const Example& example : query.examples) {
            if (ranking == Ranking::fused)
                append_shares(example.whole, pairs.emplace_back(std::vector<float>(), pictures).first);
            append_shares(example.regions.at(0),
                          pairs
                              .emplace_back(std::vector<float>(),
                                            ranking == Ranking::fused ? pointed_or_segments : pointed)
                              .first);
        }
        add_peers(name, pairs);
    }
    benchmark::RunSpecifiedBenchmarks();
}
