#include "words/privacy.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "fovea/plain_text.h"
#include "learning/panel_types.h"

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

/// How the tone of an area changes from each sample to those on its left and above it. In a drawing it mostly
/// stays the same one way, as along a bar or a gradient, or else jumps. In a picture it changes a little both
/// ways.
class Shading {
  public:
    void add(int tone, int left, int above) {
        const int across = std::abs(tone - left), down = std::abs(tone - above);
        const int least = std::min(across, down), most = std::max(across, down);
        ++all_;
        dark_ += int(tone < 48);
        lit_ += int(tone >= 16);
        flat_ += int(tone >= 16 && least <= 1);
        gentle_ += int(least > 1 && most <= 30);
        sharp_ += int(most > 50);
    }
    bool is_dark() const { return 2 * dark_ > all_; }
    bool is_continuous() const { return flat_ < 0.72 * lit_ && gentle_ > 0.6 * sharp_; }

  private:
    int all_ = 0, dark_ = 0, lit_ = 0, flat_ = 0, gentle_ = 0, sharp_ = 0;
};

}  // namespace

Exposure exposure_of(const std::vector<LabelProbability>& types) {
    const auto probability_of = [&](std::initializer_list<std::string_view> names) {
        float sum = 0;
        for (const auto& [label, probability] : types)
            sum += std::ranges::count(names, label) > 0 ? probability : 0;
        return sum;
    };
    const float scan = probability_of({"ct", "mr", "radiograph", "ultrasound", "angiography", "nuclear"});
    if (scan > 0.5F) return Exposure::scan;
    if (might_be_scan_or_photograph(types)) {
        // Where no type stands out, the picture is unlike those that the network learned, so less is risked.
        const float limit = types.empty() ? 0 : (types[0].probability < 0.4F ? 0.05F : 0.15F);
        return scan + probability_of({"photograph"}) < limit ? Exposure::unsure : Exposure::personal;
    }
    const float specimen = probability_of(
        {"light_micrograph", "fluorescence", "electron_micrograph", "gel", "heat_map", "molecule", "map"});
    return specimen > 0.7F ? Exposure::specimen : Exposure::drawing;
}

std::vector<PictureArea> picture_areas(const cv::Mat1b& grey) {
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
    std::vector<Shading> shadings(cv::connectedComponentsWithStats(inked, labels, bounds, centres));
    for (int y = 1; y < samples.rows; ++y) {
        for (int x = 1; x < samples.cols; ++x)
            shadings[labels(y, x)].add(samples(y, x), samples(y, x - 1), samples(y - 1, x));
    }
    std::vector<PictureArea> areas;
    for (int i = 1; i < bounds.rows; ++i) {
        const cv::Rect2f cells(bounds(i, 0), bounds(i, 1), bounds(i, 2), bounds(i, 3));
        const Box box = Box{cells.x, cells.y, cells.br().x, cells.br().y}.scaled(
            static_cast<float>(grey.cols) / samples.cols, static_cast<float>(grey.rows) / samples.rows);
        if (shadings[i].is_continuous() || shadings[i].is_dark())
            areas.push_back({box, shadings[i].is_continuous()});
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
    const auto is_personal = [&](const ExposedPanel& panel) {
        const auto is_in_it = [&](const PictureArea& area) {
            return intersection(area.box, panel.box).area() > 0;
        };
        return panel.exposure >= Exposure::personal ||
               (panel.exposure == Exposure::unsure && std::ranges::any_of(pictures, is_in_it));
    };
    // In a figure that is mostly such pictures, a panel of another type may be only their lettering.
    float balance = 0;
    for (const ExposedPanel& panel : panels) balance += (is_personal(panel) ? 1.F : -2.F) * panel.box.area();
    if (balance > 0) return true;

    const bool is_between_panels = !panels[panel_of(text)].box.contains(text.centre());
    const auto is_near = [&](const Box& box) { return gap_between(box, text) <= reach * height; };
    const auto is_specimen = [&](const Box& picture) {
        float covered = 0;
        for (const auto& [box, exposure] : panels)
            covered += exposure == Exposure::specimen ? intersection(box, picture).area() : 0;
        return covered >= 0.9F * picture.area();
    };
    const auto panel_guards = [&](const ExposedPanel& panel) {
        return (is_between_panels || is_near(panel.box)) && is_personal(panel);
    };
    const auto picture_guards = [&](const PictureArea& area) {
        return (area.shaded ? is_near(area.box) : gap_between(area.box, text) == 0) && !is_specimen(area.box);
    };
    return std::ranges::any_of(panels, panel_guards) || std::ranges::any_of(pictures, picture_guards);
}

bool may_keep_guarded(std::string_view word, const ArticleWords& article) {
    return std::ranges::any_of(word, is_letter) && article.has(word);
}

}  // namespace fovea
