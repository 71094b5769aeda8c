#pragma once

#include <opencv2/core.hpp>
#include <string>
#include <string_view>

#include "fovea/geometry.h"

namespace fovea {

struct DecodedImage {
    cv::Mat pixels;             ///< 8-bit BGR, upright, over white where the file is transparent.
    int width = 0, height = 0;  ///< Of the upright original, of which `pixels` may be a reduction.

    Box frame() const { return {0, 0, static_cast<float>(width), static_cast<float>(height)}; }
    Point to_original(Point p) const {
        return {p.x * (static_cast<float>(width) / pixels.cols),
                p.y * (static_cast<float>(height) / pixels.rows)};
    }
    Point to_pixels(Point p) const {
        return {p.x * (static_cast<float>(pixels.cols) / width),
                p.y * (static_cast<float>(pixels.rows) / height)};
    }
    Box to_original(const Box& box) const {
        const Point a = to_original(Point{box.x0, box.y0}), b = to_original(Point{box.x1, box.y1});
        return {a.x, a.y, std::min<float>(b.x, width), std::min<float>(b.y, height)};
    }
    Box to_pixels(const Box& box) const {
        const Point a = to_pixels(Point{box.x0, box.y0}), b = to_pixels(Point{box.x1, box.y1});
        return {a.x, a.y, b.x, b.y};
    }
};

/// Raise the number when some file decodes to other pixels, so that stored analyses are made again.
constexpr std::string_view decoder_version = "decoder-2";

/// Figures are analysed at no more than this many pixels a side.
constexpr int analysis_side = 1100;

/// Decodes JPEG, PNG, TIFF, GIF, WebP, JPEG 2000, BMP, SVG or PDF (the first page or frame), reduced to at
/// most `longer_side`. Throws Error for an image that is damaged, of an unknown format or past the limits;
/// prints nothing. The first call also turns off OpenCV's own threads, since figures are the unit of parallel
/// work.
DecodedImage decode_image(std::string_view bytes, int longer_side = analysis_side);

/// From 8-bit grey or BGR.
std::string encode_jpeg(const cv::Mat& pixels, int quality);
/// `quickly` takes a third of the time, for a larger file.
std::string encode_png(const cv::Mat& pixels, bool quickly = false);

/// Resamples without aliasing, several times faster than cv::INTER_AREA at fractional ratios.
cv::Mat resample(const cv::Mat& pixels, cv::Size size);

/// Faster again, at the price of slight aliasing.
cv::Mat resample_quickly(const cv::Mat& pixels, cv::Size size);

/// `size` with its shape kept and its longer side at most `longer_side`.
cv::Size fit_within(cv::Size size, int longer_side);

}  // namespace fovea
