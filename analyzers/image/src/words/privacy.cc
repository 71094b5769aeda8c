#include "words/privacy.h"

#include <algorithm>
#include <numeric>
#include <opencv2/imgproc.hpp>

#include "fovea/plain_text.h"

namespace fovea {
namespace {

/// Text is beside a picture within this many times its own height.
constexpr float reach = 6;

float gap_between(const Box& a, const Box& b) {
    const Box both = intersection(a, b);
    return std::hypot(std::max(0.F, -both.width()), std::max(0.F, -both.height()));
}

Box point_at_centre(const Box& box) {
    const auto [x, y] = box.centre();
    return {x, y, x, y};
}

using Tones = std::array<int, 32>;

/// A filled bar or box has one tone, apart from its lettering. A scanner's screen may be nearly all black.
bool is_dark_or_shaded(const Tones& tones) {
    const int all = std::accumulate(tones.begin(), tones.end(), 0);
    if (2 * std::accumulate(tones.begin(), tones.begin() + 5, 0) > all) return true;
    return std::ranges::count_if(tones.begin(), tones.end() - 4,
                                 [&](int count) { return 50 * count > all; }) >= 7;
}

}  // namespace

std::vector<Box> picture_areas(const cv::Mat1b& grey) {
    constexpr int cells_a_side = 200, least_cells = 11, paper = 215;
    const int step = std::max(4, std::max(grey.cols, grey.rows) / cells_a_side);
    if (std::min(grey.cols, grey.rows) < least_cells * step) return {};
    cv::Mat1b samples, inked;
    cv::resize(grey, samples, grey.size() / step, 0, 0, cv::INTER_NEAREST);
    cv::medianBlur(samples < paper, inked, 3);
    cv::morphologyEx(inked, inked, cv::MORPH_OPEN, cv::Mat::ones(least_cells, least_cells, CV_8U), {-1, -1},
                     1, cv::BORDER_CONSTANT, 0);
    cv::Mat1i labels, bounds;
    cv::Mat centres;
    std::vector<Tones> tones(cv::connectedComponentsWithStats(inked, labels, bounds, centres));
    for (int y = 0; y < samples.rows; ++y) {
        for (int x = 0; x < samples.cols; ++x) ++tones[labels(y, x)][samples(y, x) / 8];
    }
    std::vector<Box> areas;
    for (int i = 1; i < bounds.rows; ++i) {
        const cv::Rect2f cells(bounds(i, 0), bounds(i, 1), bounds(i, 2), bounds(i, 3));
        if (!is_dark_or_shaded(tones[i])) continue;
        areas.push_back(Box{cells.x, cells.y, cells.br().x, cells.br().y}.scaled(
            static_cast<float>(grey.cols) / samples.cols, static_cast<float>(grey.rows) / samples.rows));
    }
    return areas;
}

int PrivacyMap::panel_of(const Box& text) const {
    const auto distance = [&](const ExposedPanel& panel) {
        return gap_between(panel.box, point_at_centre(text));
    };
    return static_cast<int>(std::ranges::min_element(panels, {}, distance) - panels.begin());
}

bool PrivacyMap::guards(const Box& text, float height) const {
    const bool is_between_panels = !panels[panel_of(text)].box.contains(text.centre());
    const auto is_near = [&](const Box& box) { return gap_between(box, text) <= reach * height; };
    const auto is_specimen = [&](const Box& picture) {
        float covered = 0;
        for (const auto& [box, exposure] : panels)
            covered += exposure == Exposure::specimen ? intersection(box, picture).area() : 0;
        return covered >= 0.9F * picture.area();
    };
    return std::ranges::any_of(panels,
                               [&](const ExposedPanel& panel) {
                                   return panel.exposure >= Exposure::personal &&
                                          (is_between_panels || is_near(panel.box));
                               }) ||
           std::ranges::any_of(pictures,
                               [&](const Box& picture) { return is_near(picture) && !is_specimen(picture); });
}

bool may_keep_guarded(std::string_view word, const ArticleWords& article) {
    return std::ranges::any_of(word, is_letter) && article.has(word);
}

}  // namespace fovea
