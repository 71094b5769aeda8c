#include "panels/coarse_map.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace fovea {

CoarseMap::CoarseMap(const cv::Mat& bgr, const Sheet& sheet) {
    constexpr int most_cells = 200;
    // A picture without paper has no blobs to tell apart.
    const bool filled = sheet.ink_share(sheet.bounds()) > 0.95F;
    cell_ = std::max(2, (std::max(bgr.cols, bgr.rows) - 1) / (filled ? most_cells / 4 : most_cells) + 1);
    const cv::Size size((bgr.cols - 1) / cell_ + 1, (bgr.rows - 1) / cell_ + 1);
    cv::Mat4b looks(size);
    cv::Mat1b inked(size);
    for (int y = 0; y < size.height; ++y) {
        const auto* row = bgr.ptr<cv::Vec3b>(y * cell_);
        const int height = std::min(cell_, bgr.rows - y * cell_);
        for (int x = 0; x < size.width; ++x) {
            const cv::Rect cell(x * cell_, y * cell_, std::min(cell_, bgr.cols - x * cell_), height);
            const cv::Vec3b pixel = row[cell.x];
            const auto [least, most] = std::minmax({pixel[0], pixel[1], pixel[2]});
            const int ink = sheet.ink_count(cell), change = std::abs(pixel[1] - row[cell.br().x - 1][1]);
            looks(y, x) = {pixel[1], uchar{most < 30}, uchar{most - least > 40},
                           uchar{ink == cell.area() && change > 1 && change < 60}};
            inked(y, x) = uchar{ink > 1};
        }
    }
    cv::integral(looks, sums_, CV_32S);
    if (filled) {
        blobs_ = {sheet.bounds()};
    } else {
        find_blobs(inked, sheet.bounds());
    }
}

void CoarseMap::find_blobs(const cv::Mat1b& inked, cv::Rect bounds) {
    constexpr size_t most_blobs = 64;
    cv::Mat labels, centres;
    cv::Mat1i stats;
    cv::connectedComponentsWithStats(inked, labels, stats, centres, 4);
    for (int i = 1; i < stats.rows; ++i) {
        const cv::Rect cells(stats(i, cv::CC_STAT_LEFT), stats(i, cv::CC_STAT_TOP),
                             stats(i, cv::CC_STAT_WIDTH), stats(i, cv::CC_STAT_HEIGHT));
        // A frame around the whole figure holds nothing together.
        const bool frame = cells.area() > 0.9 * inked.total() &&
                           stats(i, cv::CC_STAT_AREA) < 4 * (cells.width + cells.height);
        if (!frame) blobs_.push_back(cv::Rect(cells.tl() * cell_, cells.size() * cell_) & bounds);
    }
    std::ranges::stable_sort(blobs_, std::greater{}, &cv::Rect::area);
    blobs_.resize(std::min(blobs_.size(), most_blobs));
}

CoarseMap::Look CoarseMap::look(cv::Rect box) const {
    const int x0 = box.x / cell_, y0 = box.y / cell_;
    const int x1 = (box.br().x - 1) / cell_ + 1, y1 = (box.br().y - 1) / cell_ + 1;
    const cv::Vec4f mean = cv::Vec4f(sums_(y1, x1) - sums_(y0, x1) - sums_(y1, x0) + sums_(y0, x0)) /
                           std::max(1, (x1 - x0) * (y1 - y0));
    return {mean[0] / 255, mean[1], mean[2], mean[3]};
}

}  // namespace fovea
