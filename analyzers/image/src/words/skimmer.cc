#include "words/skimmer.h"

#include <algorithm>
#include <numeric>

#include "embedded/line_skimmer_net.h"
#include "network/network.h"

namespace fovea {
namespace {

// These agree with training/python/fovea_training/words.
constexpr std::string_view one_byte_glyphs =
    " abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789()-.,/%+:=<>[]*'_&;";
constexpr std::string_view two_byte_glyphs = "±°αβγδΔμκλσθε";
constexpr int blank = one_byte_glyphs.size() + two_byte_glyphs.size() / 2, classes = blank + 1;
constexpr int rows = 20, text_rows = 16, side = 4, gap = 4;
constexpr float stretch = 1.2F;
/// The network names a glyph, or none, at x = first_slot + slot_step * slot.
constexpr int first_slot = 21, slot_step = 2;

/// Lines are laid side by side in strips of about this width, whose layers stay in the processor's cache.
constexpr int strip_columns = 768;

std::string_view glyph_text(size_t glyph) {
    return glyph < one_byte_glyphs.size() ? one_byte_glyphs.substr(glyph, 1)
                                          : two_byte_glyphs.substr(2 * (glyph - one_byte_glyphs.size()), 2);
}

cv::Point2f scale_of(const LineFrame& line) {
    return cv::Point2f(stretch, 1) * (text_rows / line.height);
}

Glyph glyph_of(const float* logits) {
    const std::vector<float> shares = softmax(logits, classes);
    std::array<int, blank> order{};
    std::iota(order.begin(), order.end(), 0);
    Glyph glyph;
    std::ranges::partial_sort(order, order.begin() + glyph.guesses.size(), std::greater(),
                              [&](int i) { return shares[i]; });
    for (size_t i = 0; i < glyph.guesses.size(); ++i)
        glyph.guesses[i] = {glyph_text(order[i]), shares[order[i]]};
    return glyph;
}

/// Reads the slots of a line that starts at column `x`. Slots in a row that name one glyph count once, and so
/// do two that are too close for different glyphs.
std::vector<Glyph> glyphs_of(const float* slots, int x, const LineFrame& line) {
    std::vector<Glyph> glyphs;
    const float scale = scale_of(line).x;
    const int last = (x + skimming_cost(line) - gap - 1 - first_slot) / slot_step;
    bool follows_glyph = false;
    for (int slot = (x + 2 - first_slot) / slot_step; slot <= last; ++slot) {
        const float* logits = slots + slot * classes;
        // This spares most slots their exponentials.
        if (*std::max_element(logits, logits + blank) < logits[blank] - 0.7F) {
            follows_glyph = false;
            continue;
        }
        Glyph glyph = glyph_of(logits);
        glyph.at = (first_slot + slot_step * slot - x - side) / scale;
        const bool repeats = follows_glyph && (glyph.text() == glyphs.back().text() ||
                                               (glyph.at - glyphs.back().at) * scale < 1.5F * slot_step);
        if (!repeats) glyphs.push_back(glyph);
        if (glyph.probability() > glyphs.back().probability()) glyphs.back() = glyph;
        follows_glyph = true;
    }
    return glyphs;
}

}  // namespace

int skimming_cost(const LineFrame& line) {
    return cvRound(line.length * scale_of(line).x) + 2 * side + gap;
}

std::vector<std::vector<Glyph>> skim(const cv::Mat1b& grey, std::span<const LineFrame> lines) {
    static const Network network = Network::parse(embedded::line_skimmer_net());
    thread_local ForwardPass pass;
    std::vector<std::vector<Glyph>> read;
    while (!lines.empty()) {
        std::vector<int> starts{first_slot - 1};
        while (starts.size() <= lines.size() && starts.back() < strip_columns)
            starts.push_back(starts.back() + skimming_cost(lines[starts.size() - 1]));
        const size_t count = starts.size() - 1;
        pass.prepare(network, 1, {starts.back() + first_slot, rows});
        cv::Mat strip = pass.input(0);
        strip = 0;
        for (size_t i = 0; i < count; ++i) {
            const cv::Mat patch = lines[i].cut(grey, scale_of(lines[i]), {side, (rows - text_rows) / 2});
            patch.convertTo(strip.colRange(starts[i], starts[i] + patch.cols), CV_32F, 1 / 255.0);
        }
        pass.run();
        for (size_t i = 0; i < count; ++i)
            read.push_back(glyphs_of(pass.output(0).ptr<float>(), starts[i], lines[i]));
        lines = lines.subspan(count);
    }
    return read;
}

std::string_view skimmer_digest() {
    return embedded::line_skimmer_net_digest();
}

}  // namespace fovea
