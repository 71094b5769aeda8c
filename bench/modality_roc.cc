// Kim et al. section 3.1: each figure is a query, and the figures of its modality are the relevant ones.
// It uses the figures that no model has learned from, labelled as in modality/ or else by their captions.
#include <fmt/format.h>

#include <functional>
#include <map>
#include <numeric>

#include "fovea/analyze.h"
#include "fovea/bytes.h"
#include "fovea/distance.h"
#include "learning/measures.h"
#include "learning/study_set.h"

namespace fovea {
namespace {

constexpr std::array<const char*, 4> modalities{"ct", "mr", "radiograph", "ultrasound"};
constexpr int curve_steps = 50;

struct Query {
    std::string modality;
    Example example;
};

struct Method {
    std::string name;
    std::function<float(const Example&, const Example&)> distance;
};

std::vector<Method> methods(const std::vector<std::string>& extras) {
    const auto whole = [](DistanceWeights weights) {
        return [=](const Example& a, const Example& b) {
            return chi_square(a.whole.bins, b.whole.bins, weights);
        };
    };
    const auto with_regions = [](DistanceWeights weights) {
        return [=](const Example& a, const Example& b) {
            return characteristic_distance(a.whole, a.characteristic, b.whole, b.characteristic, weights);
        };
    };
    std::vector<Method> all{{"signature",
                             [](const Example& a, const Example& b) {
                                 const Vector &x = a.whole.signature, &y = b.whole.signature;
                                 return -std::inner_product(x.values.begin(), x.values.end(),
                                                            y.values.begin(), 0.F) /
                                        (x.scale * y.scale);
                             }},
                            {"lab", whole(lab_only)},
                            {"gist", whole(gist_only)},
                            {"phog", whole(phog_only)},
                            {"gist+r", with_regions(gist_only)},
                            {"phog+r", with_regions(phog_only)}};
    for (const std::string& name : extras) {
        all.push_back({name, [=](const Example& a, const Example& b) {
                           return extra_distance(a.whole.extras.at(name), b.whole.extras.at(name));
                       }});
    }
    return all;
}

/// Means over the queries of one modality.
struct Curve {
    double area = 0;
    std::array<double, curve_steps + 1> recall{};  ///< At even steps of the false positive rate.
};

Curve curve_of(const Method& method, const std::vector<Query>& queries, const std::string& modality) {
    const double relevant = std::ranges::count(queries, modality, &Query::modality);
    if (relevant < 2) throw Error("too few figures of " + modality);
    Curve curve;
    for (const Query& query : queries) {
        if (query.modality != modality) continue;
        std::vector<std::pair<float, bool>> scored;
        for (const Query& other : queries) {
            if (&other != &query)
                scored.emplace_back(-method.distance(query.example, other.example),
                                    other.modality == modality);
        }
        curve.area += roc_area(scored) / relevant;
        std::ranges::stable_sort(scored, std::greater{}, &std::pair<float, bool>::first);
        int wrong = 0;
        for (const auto& [score, is_relevant] : scored) {
            wrong += static_cast<int>(!is_relevant);
            if (is_relevant)
                curve.recall[std::ceil(wrong * curve_steps / (queries.size() - relevant))] +=
                    1 / (relevant * (relevant - 1));
        }
    }
    std::partial_sum(curve.recall.begin(), curve.recall.end(), curve.recall.begin());
    return curve;
}

class Plot {
  public:
    Plot() {
        for (size_t i = 0; i < modalities.size(); ++i) {
            svg_ += fmt::format(
                R"x(<g transform="translate({},30)"><rect width="200" height="200" fill="none" stroke="#888"/>)x"
                R"(<path d="M0 200 200 0" stroke="#ddd"/><g text-anchor="middle"><text x="100" y="-10">{}</text>)"
                R"(<text y="216">0</text><text x="200" y="216">1</text><text x="-8" y="8">1</text>)"
                R"(<text x="100" y="216">false positive rate</text></g></g>)"
                "\n",
                left_of(i), modalities[i]);
        }
    }

    void add(const std::string& name, double area, const std::vector<Curve>& curves) {
        constexpr std::array colours{"#000",    "#e69f00", "#56b4e9", "#009e73",
                                     "#0072b2", "#d55e00", "#cc79a7"};
        const std::string pen =
            fmt::format(R"(fill="none" stroke="{}" stroke-dasharray="{}")", colours[count_ % colours.size()],
                        count_ < colours.size() ? "none" : "3");
        for (size_t i = 0; i < curves.size(); ++i) {
            svg_ += fmt::format(R"(<path {} d="M{} 230)", pen, left_of(i));
            for (int step = 0; step <= curve_steps; ++step)
                svg_ += fmt::format(" {} {:.0f}", left_of(i) + step * 200 / curve_steps,
                                    230 - 200 * curves[i].recall[step]);
            svg_ += "\"/>\n";
        }
        const size_t y = 34 + 16 * count_++;
        svg_ += fmt::format("<path {} d=\"M960 {}h24\"/><text x=\"990\" y=\"{}\">{:.3f} {}</text>\n", pen, y,
                            y + 4, area, name);
    }

    std::string finished() const {
        return R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1160 260" font-family="sans-serif" font-size="12">)"
               R"(<rect width="1160" height="260" fill="#fff"/><text x="960" y="20">mean area</text>)"
               R"x(<text transform="translate(24,130) rotate(-90)" text-anchor="middle">true positive rate</text>)x" +
               svg_ + "</svg>\n";
    }

  private:
    static size_t left_of(size_t modality) { return 40 + 230 * modality; }

    std::string svg_;
    size_t count_ = 0;
};

}  // namespace
}  // namespace fovea

int main(int argc, char** argv) try {
    using namespace fovea;
    if (argc != 2 && argc != 3) throw Error("usage: bench_modality_roc $DATA [PLOT.svg]");
    const AnalysisOptions options{.extras = optional_descriptor_names()};
    std::vector<Query> queries;
    for (const StudyFigure& study : read_study_set(argv[1])) {
        const std::string& modality = study.modality.empty() ? study.named_modality : study.modality;
        if (study.judged && !modality.empty())
            queries.push_back({modality, describe_example(read_file(study.figure.image), {}, options)});
    }
    fmt::print("{:<18}{:>12}", fmt::format("{} figures", queries.size()), "mean");
    for (const char* modality : modalities) fmt::print("{:>12}", modality);
    Plot plot;
    for (const Method& method : methods(options.extras)) {
        std::vector<Curve> curves;
        double mean = 0;
        for (const char* modality : modalities)
            mean += curves.emplace_back(curve_of(method, queries, modality)).area / modalities.size();
        fmt::print("\n{:<18}{:>12.3f}", method.name, mean);
        for (const Curve& curve : curves) fmt::print("{:>12.3f}", curve.area);
        plot.add(method.name, mean, curves);
    }
    fmt::print("\n");
    if (argc == 3) write_file(argv[2], plot.finished());
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
