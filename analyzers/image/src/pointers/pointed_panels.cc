#include "pointers/pointed_panels.h"

#include <algorithm>

#include "learning/content_box.h"
#include "learning/picture_model.h"

namespace fovea {
namespace {

float share_of_paper(const cv::Mat3b& pixels) {
    constexpr int step = 6, paper = 235;
    int all = 0, white = 0;
    for (int y = 0; y < pixels.rows; y += step) {
        for (int x = 0; x < pixels.cols; x += step, ++all)
            white += std::min({pixels(y, x)[0], pixels(y, x)[1], pixels(y, x)[2]}) >= paper ? 1 : 0;
    }
    return static_cast<float>(white) / static_cast<float>(all);
}

}  // namespace

PointedPanels::Kind PointedPanels::kind_of(const cv::Rect& frame) const {
    const cv::Mat pixels = picture_(frame);
    // Most scans are single and dark, and a second pass of the network would be a quarter of their time.
    if (frames_.size() == 1 && share_of_paper(pixels) < 0.15F) return Kind::picture;
    const std::vector<LabelProbability> types = likely_types(read_picture(pixels(content_box(pixels))).types);
    if (is_pointed_into(types)) return Kind::picture;
    constexpr std::array flows{"flowchart", "schematic", "sequence", "chemical_structure"};
    return std::ranges::count(flows, likeliest(types)) > 0 ? Kind::flow : Kind::plot;
}

bool PointedPanels::accepts(cv::Point2f tip, bool is_named_arrow) {
    if (frames_.empty()) return true;
    const auto frame = std::ranges::min_element(frames_, {}, [&](const cv::Rect2f& box) {
        return std::hypot(tip.x - std::clamp(tip.x, box.x, box.br().x),
                          tip.y - std::clamp(tip.y, box.y, box.br().y));
    });
    std::optional<Kind>& kind = kinds_[frame - frames_.begin()];
    if (!kind) kind = kind_of(*frame);
    return kind == Kind::picture || (kind == Kind::plot && is_named_arrow);
}

std::vector<cv::Rect> PointedPanels::close_ups() const {
    std::vector<cv::Rect> pictures;
    std::ranges::copy_if(frames_, std::back_inserter(pictures), [&](const cv::Rect& frame) {
        return frames_.size() > 1 && share_of_paper(picture_(frame)) < 0.4F;
    });
    return pictures;
}

}  // namespace fovea
