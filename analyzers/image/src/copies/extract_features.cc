#include "copies/extract_features.h"

#include "copies/blobs.h"
#include "words/text_lines.h"

namespace fovea {
namespace {

LocalFeature stored_feature(const Pyramid& pyramid, const Affine& patch) {
    LocalFeature feature = feature_at(patch, pyramid.frame);
    feature.signs = signs_of(pattern_of(pyramid, patch_of(feature, pyramid.frame)));
    return feature;
}

bool lies_within(const Spot& spot, const Box& frame) {
    const auto [x, y] = spot.centre;
    return std::min({x - frame.x0, y - frame.y0, frame.x1 - x, frame.y1 - y}) >= spot.half_side;
}

// Poses several times as many blobs as are wanted, and keeps those most likely to have the same word in a
// copy.
std::vector<PosedPatch> steadiest_patches(const Pyramid& pyramid, size_t level, size_t wanted) {
    constexpr float least_steadiness = 0.2F;
    // In a copy, what surrounds the picture is blurred into its rim.
    constexpr Box with_blur{-1.05F, -1.05F, 1.05F, 1.05F};
    std::vector<Spot> blobs = find_blobs(pyramid, level);
    std::erase_if(blobs, [&](const Spot& blob) { return !lies_within(blob, pyramid.frame); });
    std::vector<PosedPatch> posed, chosen;
    std::vector<Spot> spots;
    for (const size_t i : choose_evenly(blobs, pyramid.frame, wanted, 3 * wanted)) {
        const PosedPatch patch = posed_patch(pyramid, blobs[i].centre, blobs[i].half_side);
        if (patch.steadiness < least_steadiness || !pyramid.frame.holds(patch.patch(with_blur))) continue;
        posed.push_back(patch);
        spots.emplace_back(blobs[i]).strength *= patch.steadiness;
    }
    for (const size_t i : choose_evenly(spots, pyramid.frame, wanted / 3, wanted)) chosen.push_back(posed[i]);
    return chosen;
}

// From three octaves, the coarsest first. Each takes over the share that the one before could not fill.
std::vector<LocalFeature> choose_anchors(const Pyramid& pyramid, size_t wanted) {
    constexpr float share_of_coarser = 0.35F;
    std::vector<LocalFeature> anchors;
    for (size_t level = std::min<size_t>(3, pyramid.levels.size() - 1); level >= 1; --level) {
        const size_t until = wanted * std::pow(share_of_coarser, level - 1);
        for (const PosedPatch& posed : steadiest_patches(pyramid, level, until - anchors.size()))
            anchors.push_back(stored_feature(pyramid, posed.patch));
    }
    return anchors;
}

// Where the mixed derivative is largest, as it is on lettering and data but not on rules.
std::vector<LocalFeature> choose_witnesses(const Pyramid& pyramid, float grain, size_t wanted) {
    constexpr int cell = 4;
    constexpr int faintest = 60;
    const Point pixel = pyramid.pixel();
    const float half_side = std::max(8 * grain, 7 * pixel.x);
    const cv::Mat1b level = pixels_of(pyramid.levels[1]);
    std::vector<Spot> spots;
    for (int top = 0; top + cell < level.rows; top += cell) {
        for (int left = 0; left + cell < level.cols; left += cell) {
            int sum = 0;
            for (int y = top; y < top + cell; ++y) {
                const uchar *row = level[y] + left, *next = level[y + 1] + left;
                for (int x = 0; x < cell; ++x) sum += std::abs(row[x] - row[x + 1] - next[x] + next[x + 1]);
            }
            const Point centre{(2 * left + cell + 0.5F) * pixel.x, (2 * top + cell + 0.5F) * pixel.y};
            const Spot spot{centre, half_side, static_cast<float>(sum)};
            if (sum >= faintest && lies_within(spot, pyramid.frame)) spots.push_back(spot);
        }
    }
    std::vector<LocalFeature> witnesses;
    for (const size_t i : choose_evenly(spots, pyramid.frame, 2 * wanted, wanted))
        witnesses.push_back(stored_feature(pyramid, turned_patch(spots[i].centre, half_side, 0, false)));
    return witnesses;
}

void mark_blank_cells(const Pyramid& pyramid, LocalFeatures& features) {
    constexpr int side = LocalFeatures::grid_side, plain = 8;
    const cv::Mat1b level = pixels_of(pyramid.levels[1]);
    // With a pixel of the next cell, so that an edge between two belongs to one.
    const auto span = [](int cell, int pixels) {
        return cv::Range(cell * pixels / side, std::min(pixels, (cell + 1) * pixels / side + 1));
    };
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const cv::Range rows = span(y, level.rows), columns = span(x, level.cols);
            uchar darkest = 255, lightest = 0;
            for (int row = rows.start; row < rows.end && lightest - darkest < plain; ++row) {
                for (const uchar tone : std::span(level[row] + columns.start, columns.size())) {
                    darkest = std::min(darkest, tone);
                    lightest = std::max(lightest, tone);
                }
            }
            if (lightest - darkest < plain) features.blank[y] |= 1U << x;
        }
    }
}

}  // namespace

LocalFeatures extract_features(const DecodedImage& image, size_t panels) {
    const cv::Mat1b grey = grey_of(image.pixels);
    const bool has_fine_parts = panels > 2 || cv::countNonZero(grey > 235) > 0.4 * grey.total();
    const int side = has_fine_parts ? 600 : 420;
    const Pyramid pyramid = make_pyramid(grey, image.frame(), side * side);
    LocalFeatures features{
        choose_anchors(pyramid, std::clamp<size_t>(20 * panels, has_fine_parts ? 112 : 96, 192)),
        choose_witnesses(pyramid, image.frame().x1 / grey.cols,
                         std::clamp<size_t>(20 * panels, has_fine_parts ? 128 : 48, 192))};
    mark_blank_cells(pyramid, features);
    return features;
}

SoughtPicture make_sought_picture(const cv::Mat& pixels, const Box& frame) {
    constexpr int least_side = 600, most_side = 1000;
    constexpr size_t blobs_an_octave = 250;
    Pyramid pyramid =
        make_pyramid(grey_of(pixels), frame,
                     std::clamp<int>(pixels.total() * 6 / 5, least_side * least_side, most_side * most_side));
    std::vector<PosedPatch> posed;
    for (size_t level = 1; level < pyramid.levels.size(); ++level)
        std::ranges::copy(steadiest_patches(pyramid, level, blobs_an_octave), back_inserter(posed));
    SoughtPicture picture(std::move(pyramid), posed);
    picture.grain = frame.width() / pixels.cols;
    return picture;
}

}  // namespace fovea
