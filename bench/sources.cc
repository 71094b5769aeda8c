// Local features against OpenCV's SIFT, in processor time, and how often a picture that an index lacks gets a
// verified source from it.
#include <fmt/format.h>

#include <opencv2/features2d.hpp>

#include "copies/extract_features.h"
#include "every_nth_figure.h"
#include "fovea/add_example.h"
#include "fovea/bytes.h"
#include "fovea/searcher.h"
#include "panels/panels.h"
#include "timing.h"

namespace fovea {
namespace {

void measure(const Searcher& searcher, const std::vector<Figure>& figures) {
    const cv::Ptr<cv::SIFT> sift = cv::SIFT::create(300);
    double extracting = 0, with_sift = 0, searching = 0;
    size_t absent = 0, verified = 0;
    for (const Figure& figure : figures) {
        const std::string bytes = read_file(figure.image);
        const DecodedImage image = decode_image(bytes);
        const size_t panels = split_panels(image.pixels, {}).frames.size();
        double start = bench::thread_milliseconds();
        extract_features(image, panels);
        extracting += bench::thread_milliseconds() - start;

        std::vector<cv::KeyPoint> points;
        cv::Mat descriptors;
        start = bench::thread_milliseconds();
        sift->detectAndCompute(image.pixels, cv::noArray(), points, descriptors);
        with_sift += bench::thread_milliseconds() - start;

        SearchRequest request{.sources_only = true};
        add_example(request, bytes);
        start = bench::thread_milliseconds();
        const SearchResult result = searcher.search(request);
        searching += bench::thread_milliseconds() - start;
        if (searcher.find(figure.id)) continue;
        ++absent;
        verified += result.hits.empty() ? 0 : 1;
        for (const Hit& hit : result.hits) fmt::print("{} is taken for {}\n", figure.id, hit.id);
    }
    const auto count = static_cast<double>(figures.size());
    fmt::print(
        "{} figures: extraction {:.2f} ms, {:.3f} of SIFT's {:.1f} ms; nomination and verification {:.1f} "
        "ms\n",
        figures.size(), extracting / count, extracting / with_sift, with_sift / count, searching / count);
    fmt::print("{} of the {} that are not in the index get a verified source\n", verified, absent);
}

}  // namespace
}  // namespace fovea

int main(int argc, char** argv) try {
    using namespace fovea;
    if (argc != 4 || std::stoi(argv[3]) < 1)
        throw Error("usage: bench_sources INDEX RECORDS.jsonl N     (takes every Nth figure)");
    measure(Searcher(argv[1]), bench::every_nth_figure(argv[2], std::stoi(argv[3])));
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
