#include "descriptors/responses.h"

#include <cmath>

#include "decode/decode_image.h"

namespace fovea {
namespace {

/// The energy of the first and second differences along a direction, which are roughly in quadrature.
cv::Mat1f oriented_energy(const cv::Mat1f& padded, cv::Point direction) {
    cv::Mat1f energy(padded.rows - 2, padded.cols - 2);
    const float scale = 0.01F / std::hypot(direction.x, direction.y);
    for (int y = 0; y < energy.rows; ++y) {
        const float* centre = padded[y + 1] + 1;
        const float* ahead = padded[y + 1 + direction.y] + 1 + direction.x;
        const float* behind = padded[y + 1 - direction.y] + 1 - direction.x;
        float* __restrict out = energy[y];
        for (int x = 0, end = energy.cols; x < end; ++x) {
            const float odd = ahead[x] - behind[x], even = 2 * centre[x] - ahead[x] - behind[x];
            out[x] = std::sqrt(odd * odd + even * even) * scale;
        }
    }
    return energy;
}

/// The gradient's magnitude, and its direction in eighths of a half turn, from 0 to 16.
std::pair<cv::Mat1f, cv::Mat1f> polar_gradient(const cv::Mat1f& padded) {
    const cv::Rect inner(1, 1, padded.cols - 2, padded.rows - 2);
    const auto difference = [&](cv::Point step) {
        return cv::Mat1f(padded(inner + step) - padded(inner - step));
    };
    cv::Mat1f magnitude, angle;
    cv::cartToPolar(difference({1, 0}), difference({0, 1}), magnitude, angle, true);
    angle *= 8.0 / 180;
    return {magnitude, angle};
}

}  // namespace

Responses::Responses(const WorkingPicture& picture)
    : cells_(picture.size() / 2), sums_(new Means[(cells_.width + 1) * (cells_.height + 1)]) {
    std::vector<cv::Mat1f> energies;
    for (const std::vector<cv::Mat1f>& level : picture.pyramid) {
        const cv::Mat1f padded = with_margin(level[0]);
        for (const cv::Point direction : {cv::Point{1, 0}, {1, 1}, {0, 1}, {-1, 1}}) {
            energies.emplace_back(resample(oriented_energy(padded, direction), cells_));
        }
    }
    const auto [magnitudes, angles] = polar_gradient(with_margin(picture.lab()[0]));

    const int stride = cells_.width + 1;
    std::fill_n(sums_.get(), stride, Means{});
    std::vector<Means> row(cells_.width);
    for (int y = 0; y < cells_.height; ++y) {
        std::fill(row.begin(), row.end(), Means{});
        const auto copy = [&](const float* from, int channel, float scale) {
            for (int x = 0; x < cells_.width; ++x) row[x][channel] = from[x] * scale;
        };
        for (size_t c = 0; c < energies.size(); ++c) copy(energies[c][y], energy + c, 1);
        for (size_t c = 0; c < picture.lab().size(); ++c) copy(picture.pyramid[1][c][y], colour + c, 0.01F);
        for (int fine_y = 2 * y; fine_y < 2 * y + 2; ++fine_y) {
            const float *magnitude = magnitudes[fine_y], *angle = angles[fine_y];
            for (int x = 0; x < magnitudes.cols; ++x) {
                row[x / 2][gradient + (cvRound(angle[x]) & 7)] += magnitude[x] * 0.0025F;
            }
        }
        for (int x = 0; x < cells_.width; ++x) {
            const float place = std::clamp(row[x][colour] * 7, 0.F, 6.999F);
            const int bin = static_cast<int>(place);
            row[x][tone + bin] = 1 - (place - bin);
            row[x][tone + bin + 1] = place - bin;
        }
        const Means* __restrict above = &sums_[y * stride];
        Means* __restrict here = &sums_[(y + 1) * stride];
        Means running{};
        here[0] = running;
        for (int x = 0; x < cells_.width; ++x) {
            for (int c = 0; c < channels; ++c) {
                running[c] += row[x][c];
                here[x + 1][c] = above[x + 1][c] + running[c];
            }
        }
    }
}

Responses::Means Responses::integral_at(float x, float y) const {
    x = std::clamp<float>(x / 2, 0, cells_.width);
    y = std::clamp<float>(y / 2, 0, cells_.height);
    const int column = std::min<int>(x, cells_.width - 1), row = std::min<int>(y, cells_.height - 1);
    const Means* top = &sums_[row * (cells_.width + 1) + column];
    const Means* bottom = top + cells_.width + 1;
    const float right = x - column, down = y - row;
    Means sum;
    for (int c = 0; c < channels; ++c) {
        const float upper = top[0][c] + right * (top[1][c] - top[0][c]);
        const float lower = bottom[0][c] + right * (bottom[1][c] - bottom[0][c]);
        sum[c] = upper + down * (lower - upper);
    }
    return sum;
}

std::vector<Responses::Means> Responses::grid(cv::Rect2f box, int side) const {
    std::vector<Means> corners, means(side * side);
    corners.reserve((side + 1) * (side + 1));
    for (int y = 0; y <= side; ++y) {
        for (int x = 0; x <= side; ++x) {
            corners.push_back(integral_at(box.x + box.width * x / side, box.y + box.height * y / side));
        }
    }
    const float scale = 4.F * side * side / box.area();
    for (int i = 0; i < side * side; ++i) {
        const Means *top = &corners[i + i / side], *bottom = top + side + 1;
        for (int c = 0; c < channels; ++c)
            means[i][c] = (bottom[1][c] - bottom[0][c] - (top[1][c] - top[0][c])) * scale;
    }
    return means;
}

}  // namespace fovea
