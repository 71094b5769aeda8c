#include "descriptors/describe_region.h"

#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

namespace fovea {
namespace {

/// Added to each mean response, so that a flat region has even histograms rather than ones of rounding noise.
constexpr float response_floor = 2e-4F;

/// L* has bins of 100/32. Those of a* and b* are 5 wide, and grey lies in the middle of bin 16.
void set_colour_histograms(const WorkingPicture& picture, const Footprint& footprint,
                           Descriptor& descriptor) {
    const cv::Rect rect = covering_rect(to_box(footprint.box), picture.size());
    const int step = footprint.moments.area > 4096 ? 2 : 1;
    constexpr std::array ranges{lightness_bins, green_red_bins, blue_yellow_bins};
    for (size_t c = 0; c < ranges.size(); ++c) {
        std::array<float, 32> counts{};
        const float scale = c == 0 ? 0.32F : 0.2F, offset = c == 0 ? 0 : 16.5F;
        if (c >= picture.lab().size()) counts[16] = 1;
        for (int y = rect.y; c < picture.lab().size() && y < rect.br().y; y += step) {
            const float* value = picture.lab()[c][y];
            const uchar* inside = footprint.mask.empty() ? nullptr : footprint.mask[y];
            for (int x = rect.x; x < rect.br().x; x += step) {
                if (inside != nullptr && inside[x] == 0) continue;
                counts[std::clamp(static_cast<int>(value[x] * scale + offset), 0, 31)] += 1;
            }
        }
        descriptor.set_histogram(ranges[c], counts);
    }
}

}  // namespace

cv::Rect covering_rect(const Box& box, cv::Size size) {
    const int x0 = std::clamp(cvFloor(box.x0), 0, size.width - 1),
              y0 = std::clamp(cvFloor(box.y0), 0, size.height - 1);
    return {cv::Point(x0, y0), cv::Point(std::clamp(cvCeil(box.x1), x0 + 1, size.width),
                                         std::clamp(cvCeil(box.y1), y0 + 1, size.height))};
}

Footprint Footprint::of_box(const WorkingPicture& picture, const Box& box) {
    const auto span = [](float from, float to, int origin, int length, int working) {
        const float scale = static_cast<float>(working) / length;
        const float begin = std::clamp<float>((from - origin) * scale, 0, working - 2);
        return std::pair(begin, std::clamp<float>((to - origin) * scale, begin + 2, working) - begin);
    };
    const cv::Rect& frame = picture.frame;
    const auto [x, width] = span(box.x0, box.x1, frame.x, frame.width, picture.size().width);
    const auto [y, height] = span(box.y0, box.y1, frame.y, frame.height, picture.size().height);
    const double area = double{width} * height, cx = x + width / 2.0, cy = y + height / 2.0;
    return {{x, y, width, height},
            {area, area * cx, area * cy, area * (cx * cx + (width * width - 1) / 12.0), area * cx * cy,
             area * (cy * cy + (height * height - 1) / 12.0)}};
}

Footprint Footprint::of_segment(const Hierarchy& hierarchy, int segment) {
    return {hierarchy.segments[segment].box, hierarchy.segments[segment].moments, hierarchy.mask(segment)};
}

Footprint Footprint::of_mask(const cv::Mat1b& mask) {
    Footprint footprint{cv::boundingRect(mask), {}, mask};
    for (int y = 0; y < mask.rows; ++y) {
        for (int x = 0; x < mask.cols; ++x) {
            if (mask(y, x) != 0) footprint.moments.add_run(y, x, x + 1);
        }
    }
    return footprint;
}

// The axes are those of the ellipse with the region's second moments.
Shape shape_of(const Footprint& footprint, cv::Size size) {
    const Moments& m = footprint.moments;
    const double x = m.x / m.area, y = m.y / m.area;
    // A pixel is a unit square, whose own variance is 1/12.
    const double xx = m.xx / m.area - x * x + 1.0 / 12, yy = m.yy / m.area - y * y + 1.0 / 12;
    const double xy = m.xy / m.area - x * y, spread = std::hypot((xx - yy) / 2, xy);
    const double major = (xx + yy) / 2 + spread, minor = std::max(0.0, (xx + yy) / 2 - spread);
    const double diagonal = std::hypot(size.width, size.height);
    const auto unit = [](double value) { return static_cast<float>(std::clamp(value, 0.0, 1.0)); };
    const Box box = to_box(footprint.box);
    return {
        .area = unit(m.area / size.area()),
        .centroid = {unit(x / size.width), unit(y / size.height)},
        .box = {unit(box.x0 / size.width), unit(box.y0 / size.height), unit(box.x1 / size.width),
                unit(box.y1 / size.height)},
        .eccentricity = unit(std::sqrt(1 - minor / major)),
        .orientation = unit(std::fmod(std::atan2(2 * xy, xx - yy) / (2 * std::numbers::pi) + 1 + 1e-9, 1)),
        .major_axis = unit(4 * std::sqrt(major) / diagonal),
        .minor_axis = unit(4 * std::sqrt(minor) / diagonal)};
}

// Kim, Antani, Huang, Long and Demner-Fushman, "Using relevant regions in image search and query refinement
// for medical CBIR", section 2. GIST is the oriented energy at 3 scales and 4 orientations on a 4 x 4 grid
// over the region's box. PHOG is 8 bins of gradient orientation on grids of 1, 2 x 2 and 4 x 4, each grid
// weighing a third.
Descriptor describe_region(const WorkingPicture& picture, const Responses& responses,
                           const Footprint& footprint) {
    Descriptor descriptor{shape_of(footprint, picture.size())};
    set_colour_histograms(picture, footprint, descriptor);
    const std::vector<Responses::Means> cells = responses.grid(footprint.box, 4);
    std::array<float, gist_bins.count> gist{};
    std::array<float, phog_bins.count> phog{};
    for (int cell = 0; cell < 16; ++cell) {
        const auto mean = [&](int channel) { return std::max(0.F, cells[cell][channel]) + response_floor; };
        for (int filter = 0; filter < 12; ++filter)
            gist[cell * 12 + filter] = mean(Responses::energy + filter);
        const int quarter = cell / 8 * 2 + cell % 4 / 2;
        for (int bin = 0; bin < 8; ++bin) {
            for (const int part : {0, 1 + quarter, 5 + cell})
                phog[part * 8 + bin] += mean(Responses::gradient + bin);
        }
    }
    descriptor.set_histogram(gist_bins, gist);
    descriptor.set_histogram(phog_bins, phog);
    return descriptor;
}

}  // namespace fovea
