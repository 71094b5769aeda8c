// Compares the MRF-HMM recogniser with the template matcher that it replaced in You et al. (section 2),
// on the boundaries around the detector's candidates in labelled figures.
//
// usage: bench_pointer_templates LABELS.jsonl

#include <fmt/format.h>

#include <numbers>

#include "pointers/corpus.h"
#include "pointers/evidence.h"
#include "pointers/trace_boundaries.h"
#include "timing.h"

namespace fovea {
namespace {

struct Step {
    float angle, share;  ///< Its direction from the axis, and its part of the perimeter.
};

/// The segments of a boundary from vertex `tip` on, turned so that the tip points away from the middle.
std::vector<Step> steps_from(const Boundary& boundary, size_t tip) {
    const auto edge = [&](size_t i) {
        return boundary[(i + 1) % boundary.size()] - boundary[i % boundary.size()];
    };
    const cv::Point2f out = edge(tip), back = edge(tip + boundary.size() - 1);
    const float axis = angle_of(back / (length_of(back) + 1e-6F) - out / (length_of(out) + 1e-6F));
    float perimeter = 1e-6F;
    for (size_t i = 0; i < boundary.size(); ++i) perimeter += length_of(edge(i));
    std::vector<Step> steps;
    for (size_t i = tip; i < tip + boundary.size(); ++i)
        steps.push_back({angle_of(edge(i)) - axis, length_of(edge(i)) / perimeter});
    return steps;
}

/// Dynamic time warping, with the cost of a pair from their difference in direction and in length.
float warping_distance(const std::vector<Step>& a, const std::vector<Step>& b) {
    cv::Mat1f table(int(a.size()) + 1, int(b.size()) + 1, 1e9F);
    table(0, 0) = 0;
    for (int i = 1; i < table.rows; ++i) {
        for (int j = 1; j < table.cols; ++j) {
            const float turn =
                std::abs(std::remainder(a[i - 1].angle - b[j - 1].angle, 2 * std::numbers::pi_v<float>));
            const float cost =
                turn * std::sqrt(a[i - 1].share + b[j - 1].share) + std::abs(a[i - 1].share - b[j - 1].share);
            table(i, j) = cost + std::min({table(i - 1, j - 1), table(i - 1, j), table(i, j - 1)});
        }
    }
    return table(table.rows - 1, table.cols - 1);
}

class TemplateMatcher {
  public:
    TemplateMatcher() {
        using enum PointerKind;
        for (const float head : {10.F, 18.F}) {
            for (const float notch : {0.F, 0.3F}) add({arrowhead, head + 4, 14, head + 4, 0, notch});
            for (const float length : {30.F, 70.F}) {
                add({arrow, head, 14, length, 7});
                add({arrow, head, 14, length, 3, 0.2F});
                add({arrow, head, 14, length, 2, 0, 0, 2});
            }
            for (const float bend : {-1.6F, 1.6F}) add({curved_arrow, head, 14, 55, 4, 0, 0, 0, 1, bend});
        }
    }

    std::optional<Recognition> operator()(const Boundary& boundary) const {
        std::optional<Recognition> best;
        for (size_t tip = 0; tip < boundary.size(); ++tip) {
            const std::vector<Step> steps = steps_from(boundary, tip);
            for (const auto& [kind, pattern] : templates_) {
                const float score = -warping_distance(steps, pattern);
                if (!best || score > best->score) best = {.kind = kind, .tip = boundary[tip], .score = score};
            }
        }
        return best;
    }

  private:
    void add(const PointerDesign& design) {
        std::vector<cv::Point2f> polygon = place_pointer(design, {}, 0).outline;
        // Traced boundaries have no vertices along their straight stretches.
        for (size_t i = 1; i + 1 < polygon.size();) {
            const cv::Point2f a = polygon[i] - polygon[i - 1], b = polygon[i + 1] - polygon[i];
            a.dot(b) > 0.96F * length_of(a) * length_of(b) ? void(polygon.erase(polygon.begin() + i))
                                                           : void(++i);
        }
        templates_.emplace_back(design.kind, steps_from(polygon, 0));
    }

    std::vector<std::pair<PointerKind, std::vector<Step>>> templates_;
};

struct Trial {
    std::vector<Boundary> boundaries;
    std::optional<Mark> mark;
    float reach;
};

std::vector<Trial> collect_trials(const char* labels) {
    const OverlayModels& models = OverlayModels::shipped();
    std::vector<Trial> trials;
    for (const Scene& scene : read_labelled_scenes(labels)) {
        std::vector<DetectedCandidate> candidates = detect(models.detector, scene.pixels, -1).pointers;
        std::vector<bool> met(scene.marks.size());
        for (const VerifiedCandidate& verified : verify(models.verifier, scene.pixels, candidates)) {
            const PointerShape& shape = verified.shape;
            const auto mark = std::ranges::find_if(scene.marks, [&](const Mark& m) {
                return matches(m, shape.tip, shape.direction, scene.pixels.size());
            });
            Trial trial{trace_boundaries(scene.pixels, shape, verified.paint),
                        {},
                        std::max(6.F, 0.5F * shape.design.head_size())};
            if (mark != scene.marks.end()) {
                if (mark->doubtful || mark->kind == PointerKind::asterisk || met[mark - scene.marks.begin()])
                    continue;
                met[mark - scene.marks.begin()] = true;
                trial.mark = *mark;
            } else if (verified.verifier_logit > -2) {
                continue;  // Perhaps a pointer seen from a wrong pose.
            }
            trials.push_back(std::move(trial));
        }
    }
    return trials;
}

/// Neither method is told where the tip is.
void measure(const char* name, const std::vector<Trial>& trials, const auto& recognise) {
    std::vector<float> right, others;
    int pointers = 0, boundaries = 0;
    const double start = bench::thread_milliseconds();
    for (const Trial& trial : trials) {
        Recognition best{.score = -1e9F};
        for (const Boundary& boundary : trial.boundaries) {
            if (const auto found = recognise(boundary); found && found->score > best.score) best = *found;
            ++boundaries;
        }
        pointers += int(trial.mark.has_value());
        if (!trial.mark) {
            others.push_back(best.score);
        } else if (best.kind == trial.mark->kind && length_of(best.tip - trial.mark->tip) <= trial.reach) {
            right.push_back(best.score);
        }
    }
    const double microseconds = 1e3 * (bench::thread_milliseconds() - start) / std::max(1, boundaries);
    std::ranges::sort(others, std::greater());
    const float threshold = others.empty() ? -1e9F : others[others.size() / 20];
    const auto accepted = std::ranges::count_if(right, [&](float score) { return score > threshold; });
    fmt::print(
        "{:<10} right kind and tip {:.3f} of {}; and accepted while 95% of {} others are rejected {:.3f}; "
        "{:.0f} us a boundary\n",
        name, double(right.size()) / pointers, pointers, others.size(), double(accepted) / pointers,
        microseconds);
}

}  // namespace
}  // namespace fovea

int main(int argc, char** argv) try {
    using namespace fovea;
    if (argc != 2) throw std::runtime_error("usage: bench_pointer_templates LABELS.jsonl");
    const std::vector<Trial> trials = collect_trials(argv[1]);
    measure("templates", trials, TemplateMatcher());
    measure("MRF-HMM", trials, [](const Boundary& boundary) {
        return recognise_boundary(OverlayModels::shipped().boundaries, boundary);
    });
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}
