#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "fovea/geometry.h"
#include "segmentation/working_picture.h"

namespace fovea {

/// Sums over a region's pixels, whose centres lie at (column + 0.5, row + 0.5).
struct Moments {
    double area = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;

    cv::Point2f centroid() const { return {static_cast<float>(x / area), static_cast<float>(y / area)}; }
    /// Adds the pixels from column `begin` up to `end`.
    void add_run(int row, int begin, int end);
    Moments operator+(const Moments& m) const {
        return {area + m.area, x + m.x, y + m.y, xx + m.xx, xy + m.xy, yy + m.yy};
    }
};

/// A node of the merge tree. Lengths and areas are in pixels of Hierarchy::labels.
struct Segment {
    int parent = -1;                   ///< The root has none.
    int left = -1, right = -1;         ///< A leaf has none.
    int first_leaf = 0, end_leaf = 0;  ///< It covers the labels from the first up to the end.
    float strength = 0;  ///< The height, 0 to 1, at which its children merge. Never above its parent's.
    Moments moments;
    cv::Rect box;
    cv::Vec3f colour;     ///< Mean L* (0 to 100), a* and b*.
    float perimeter = 0;  ///< Pixel sides shared with other segments, so without the picture's edge.
    float contrast = 0;   ///< The mean boundary gradient along them, 0 to about 1.
};

/// The nested segmentations of one panel: an ultrametric contour map as a binary tree.
struct Hierarchy {
    cv::Rect frame;  ///< The panel, in the pixels that were segmented.
    cv::Mat labels;  ///< CV_32S, the leaf of each pixel of a reduction of `frame`.
    /// The leaves, whose indices are their labels, then the merges by rising strength. The root is last.
    std::vector<Segment> segments;

    int leaf_count() const { return static_cast<int>(segments.size() + 1) / 2; }
    int root() const { return static_cast<int>(segments.size()) - 1; }

    /// From the coordinates of `labels` to those of the pixels that were segmented.
    Point to_pixels(cv::Point2f p) const {
        return {frame.x + p.x * frame.width / labels.cols, frame.y + p.y * frame.height / labels.rows};
    }
    /// In the pixels that were segmented.
    Box box_of(int segment) const;
    /// The size of `labels`: 255 inside the segment and 0 outside.
    cv::Mat mask(int segment) const;
    /// The partition into `count` segments, or into the leaves if they are fewer.
    std::vector<int> cut(int count) const;
};

/// A hierarchy has no more leaves than this.
constexpr int most_leaves = 500;

Hierarchy segment_picture(const WorkingPicture& picture);

/// Segments the part `frame` of 8-bit BGR pixels, as analysis does a figure of one panel.
Hierarchy segment_image(const cv::Mat& pixels, cv::Rect frame);

}  // namespace fovea
