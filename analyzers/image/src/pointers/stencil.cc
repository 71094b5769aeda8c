#include "pointers/stencil.h"

#include <opencv2/imgproc.hpp>

namespace fovea {
namespace {

constexpr int zoom = 4;
constexpr int fraction_bits = 4;

int thickness(float width) {
    return std::max(1, cvRound(width * zoom) - 1);
}

}  // namespace

Stencil::Stencil(const std::vector<cv::Point2f>& points, float margin, cv::Size size) {
    const int reach = cvCeil(margin) + 1;
    area_ = (cv::boundingRect(points) - cv::Point(reach, reach) + cv::Size(2 * reach, 2 * reach)) &
            cv::Rect({}, size);
    if (area_.empty()) area_ = {0, 0, 1, 1};
    fine_ = cv::Mat1b(area_.size() * zoom, 0);
}

std::vector<cv::Point> Stencil::magnified(const std::vector<cv::Point2f>& points) const {
    std::vector<cv::Point> fine;
    fine.reserve(points.size());
    for (const cv::Point2f point : points)
        fine.emplace_back(((point - cv::Point2f(area_.tl())) * zoom - cv::Point2f(0.5F, 0.5F)) *
                          (1 << fraction_bits));
    return fine;
}

void Stencil::fill(const std::vector<cv::Point2f>& polygon) {
    cv::fillPoly(fine_, std::vector{magnified(polygon)}, 255, cv::LINE_8, fraction_bits);
}

void Stencil::stroke(const std::vector<cv::Point2f>& path, float width, bool closed) {
    cv::polylines(fine_, magnified(path), closed, 255, thickness(width), cv::LINE_8, fraction_bits);
}

void Stencil::cut(cv::Point2f from, cv::Point2f to, float width) {
    cv::polylines(fine_, magnified({from, to}), false, 0, thickness(width), cv::LINE_8, fraction_bits);
}

void Stencil::write(const std::string& text, int font, cv::Rect2f box, float stroke_width) {
    constexpr float capital_height = 21;  // At a font scale of 1.
    const float scale = box.height * zoom / capital_height;
    const int weight = thickness(stroke_width);
    int descent = 0;
    const cv::Size size = cv::getTextSize(text, font, scale, weight, &descent);
    cv::Mat1b sheet(2 * size.height + descent + 2 * weight, size.width + 4 * weight + size.height, uchar{0});
    cv::putText(sheet, text, {2 * weight, size.height * 3 / 2}, font, scale, 255, weight);
    const cv::Rect written = cv::boundingRect(sheet);
    const cv::Rect place(cv::Point((box.tl() - cv::Point2f(area_.tl())) * zoom),
                         cv::Size(box.size() * float(zoom)));
    const cv::Rect visible = place & cv::Rect({}, fine_.size());
    if (written.empty() || visible.empty()) return;
    cv::Mat1b fitted;
    cv::resize(sheet(written), fitted, place.size(), 0, 0, cv::INTER_NEAREST);
    fitted(visible - place.tl()).copyTo(fine_(visible));
}

cv::Mat1b Stencil::coverage() const {
    // Two halvings, since OpenCV has vector code for that ratio only.
    cv::Mat1b half, shares;
    cv::resize(fine_, half, area_.size() * 2, 0, 0, cv::INTER_AREA);
    cv::resize(half, shares, area_.size(), 0, 0, cv::INTER_AREA);
    if (jagged) shares = shares > 100;
    return shares;
}

void Stencil::paint(cv::Mat& picture, const cv::Scalar& colour, float opacity) const {
    const cv::Mat1b shares = coverage();
    for (int y = 0; y < shares.rows; ++y) {
        auto* row = picture.ptr<cv::Vec3b>(area_.y + y) + area_.x;
        for (int x = 0; x < shares.cols; ++x) {
            if (shares(y, x) == 0) continue;
            const float share = opacity * shares(y, x) / 255;
            for (int c = 0; c < 3; ++c)
                row[x][c] = cv::saturate_cast<uchar>(row[x][c] + share * (colour[c] - row[x][c]));
        }
    }
}

}  // namespace fovea
