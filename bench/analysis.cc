// The whole analysis of a figure against cv::imread of the same file, on one core, and where the time goes.
#include <fmt/format.h>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "figure_view.h"
#include "fovea/bytes.h"
#include "fovea/read_figures.h"
#include "learning/caption_terms.h"
#include "learning/type_cues.h"
#include "learning/utility.h"
#include "panels/panels.h"
#include "segmentation/salient_segments.h"
#include "timing.h"

namespace fovea {
namespace {

template <class Work>
double milliseconds(Work work) {
    const double start = bench::thread_milliseconds();
    work();
    return bench::thread_milliseconds() - start;
}

class Stages {
  public:
    template <class Work>
    void time(const std::string& name, Work work) {
        auto stage = std::ranges::find(totals_, name, &Total::first);
        if (stage == totals_.end()) stage = totals_.insert(stage, {name, 0});
        stage->second += milliseconds(work);
    }
    /// The first stage is the baseline.
    void print(size_t figures) const {
        fmt::print("{:<34}{:>10}{:>10}\n", fmt::format("{} figures", figures), "ms each", "x imread");
        for (const auto& [name, total] : totals_)
            fmt::print("{:<34}{:>10.2f}{:>10.2f}\n", name, total / figures, total / totals_[0].second);
    }

  private:
    using Total = std::pair<std::string, double>;
    std::vector<Total> totals_;
};

void time_stages(const Figure& figure, Stages& stages) {
    DecodedImage image;
    stages.time("  reading and decoding", [&] { image = decode_image(read_file(figure.image)); });
    stages.time("  pointers and letters", [&] { find_pointers(image.pixels, figure); });
    stages.time("  panels", [&] { split_panels(image.pixels, split_caption(figure.caption)); });
    stages.time("  filter responses", [&] { PanelView(image.pixels, cv::Rect({}, image.pixels.size())); });
    FigureView view(image, figure);
    std::vector<TypeEvidence> evidence;
    stages.time("  picture network", [&] {
        for (const PanelView& panel : view.panels) evidence.push_back({panel.reading().types});
    });
    stages.time("  segmentation", [&] {
        for (PanelView& panel : view.panels) panel.hierarchy();
    });
    stages.time("  segments' descriptors", [&] {
        const Hierarchy& hierarchy = view.panels[0].hierarchy();
        for (const SalientSegment& s : salient_segments(hierarchy, 24))
            view.panels[0].describe(Footprint::of_segment(hierarchy, s.segment));
    });
    stages.time("  pointers' regions", [&] { view.described_pointers({}); });
    stages.time("  types and utility", [&] {
        weigh_types(evidence, figure.caption);
        classify_utility(caption_terms(figure.caption));
    });
}

void time_collection(const std::vector<Figure>& figures) {
    analyze_figure(figures[0], read_file(figures[0].image));  // Loads the models.
    Stages stages;
    // Each is timed over a run of figures, as it would be used, and the runs alternate to share any drift.
    constexpr int rounds = 3;
    for (int round = 0; round < rounds; ++round) {
        stages.time("cv::imread", [&] {
            for (const Figure& figure : figures) cv::imread(figure.image);
        });
        stages.time("whole analysis", [&] {
            for (const Figure& figure : figures) analyze_figure(figure, read_file(figure.image));
        });
        for (const Figure& figure : figures) time_stages(figure, stages);
    }
    stages.print(rounds * figures.size());
}

void time_large_figure(const Figure& figure) {
    cv::Mat large;
    cv::resize(cv::imread(figure.image), large, {8165, 6124}, 0, 0, cv::INTER_CUBIC);
    for (const char* format : {".jpg", ".png", ".tif"}) {
        std::vector<uchar> bytes;
        cv::imencode(format, large, bytes);
        const double decoding = milliseconds([&] { cv::imdecode(bytes, cv::IMREAD_COLOR); });
        const double analysis = milliseconds([&] {
            analyze_figure(figure,
                           std::string_view(reinterpret_cast<const char*>(bytes.data()), bytes.size()));
        });
        fmt::print("50 megapixels as {}: analysis {:.0f} ms, cv::imdecode {:.0f} ms\n", format, analysis,
                   decoding);
    }
}

}  // namespace
}  // namespace fovea

int main(int argc, char** argv) try {
    using namespace fovea;
    if (argc != 2) throw Error("usage: bench_analysis $DATA/radiology/pointers-test.jsonl");
    std::vector<Figure> figures;
    read_figures({argv[1]},
                 {.figure =
                      [&](SourceFigure&& source) {
                          if (source.load_image) figures.push_back(source.figure);
                      },
                  .refusal = [](const std::string& origin,
                                const std::string& cause) { throw Error(origin + ": " + cause); }});
    if (figures.empty()) throw Error("no figure has an image");
    time_collection(figures);
    time_large_figure(figures[0]);
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
