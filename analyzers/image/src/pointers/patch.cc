#include "pointers/patch.h"

#include <opencv2/imgproc.hpp>

namespace fovea {

cv::Mat Patch::cut(const cv::Mat& picture) const {
    const int fineness = pitch() > 1.5F ? 2 : 1;
    const cv::Point2f x = across / fineness, y = down / fineness;
    const cv::Point2f first = to_picture(cv::Point2f(0.5F, 0.5F) / fineness) - cv::Point2f(0.5F, 0.5F);
    cv::Mat pixels;
    cv::warpAffine(picture, pixels, cv::Matx23f(x.x, y.x, first.x, x.y, y.y, first.y), size * fineness,
                   cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
    if (fineness > 1) cv::resize(pixels, pixels, size, 0, 0, cv::INTER_AREA);
    return pixels;
}

cv::Mat grey_if_possible(const cv::Mat& picture) {
    if (picture.channels() == 1) return picture;
    cv::Mat grey(picture.size(), CV_8U);
    constexpr int band = 16;  // Rows that stay in the first cache.
    std::vector<cv::Mat> planes(3);
    for (int y = 0; y < picture.rows; y += band) {
        const cv::Range rows(y, std::min(picture.rows, y + band));
        planes[1] = grey.rowRange(rows);
        cv::split(picture.rowRange(rows), planes.data());
        const auto is_green = [&](const cv::Mat& plane) {
            return std::equal(plane.data, plane.data + plane.total(), planes[1].data);
        };
        if (!is_green(planes[0]) || !is_green(planes[2])) return picture;
    }
    return grey;
}

cv::Vec3f colour_at(const cv::Mat& picture, cv::Point2f point) {
    const int x = std::clamp(cvFloor(point.x), 0, picture.cols - 1),
              y = std::clamp(cvFloor(point.y), 0, picture.rows - 1);
    return picture.channels() == 1 ? cv::Vec3f::all(picture.at<uchar>(y, x))
                                   : cv::Vec3f(picture.at<cv::Vec3b>(y, x));
}

}  // namespace fovea
