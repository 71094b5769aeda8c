#include "pointers/letters.h"

#include "descriptors/describe_region.h"

namespace fovea {
namespace {

/// Greedy CTC decoding: the likeliest glyph of each column, with repeats merged and blanks dropped. Empty if
/// a glyph has a low probability, or there are too many for a label.
std::string reading_of(const cv::Mat& columns) {
    using label_reader::blank;
    std::string text;
    std::vector<float> probabilities;
    for (int column = 0, previous = blank; column < columns.cols; ++column) {
        const std::vector<float> shares = softmax(columns.ptr<float>(0, column), blank + 1);
        const int glyph = shares[blank] > 0.5F
                              ? blank
                              : int(std::max_element(shares.begin(), shares.end() - 1) - shares.begin());
        if (glyph != blank && glyph != previous) {
            text += glyphs[glyph];
            probabilities.push_back(0);
        }
        if (glyph != blank) probabilities.back() = std::max(probabilities.back(), shares[glyph]);
        previous = glyph;
    }
    // The network has one class for O and 0. Beside other digits it is a zero.
    if (text.find_first_of("123456789") != std::string::npos) std::ranges::replace(text, 'O', '0');
    return text.empty() || text.size() > longest_label || std::ranges::min(probabilities) < 0.7F ? "" : text;
}

}  // namespace

Patch label_reader::patch_of(const cv::Rect2f& box) {
    return Patch::facing(patch_size, cv::Point2f(patch_size.width, patch_size.height) / 2,
                         (box.tl() + box.br()) / 2, {1, 0}, box.height / 12);
}

std::vector<Letter> read_letters(const Network& network, const cv::Mat& picture,
                                 const std::vector<LabelCandidate>& candidates) {
    constexpr int most = 16;
    const int count = std::min(most, int(candidates.size()));
    std::vector<Letter> letters;
    if (count == 0) return letters;
    thread_local ForwardPass pass;
    pass.prepare(network, count, label_reader::patch_size);
    for (int i = 0; i < count; ++i)
        fill_input(label_reader::patch_of(candidates[i].box).cut(picture), pass.input(i));
    pass.run();
    for (int i = 0; i < count; ++i) {
        const cv::Rect2f box = candidates[i].box & cv::Rect2f(0, 0, picture.cols, picture.rows);
        const Letter letter{reading_of(pass.output(i)), to_box(box)};
        if (!letter.text.empty() && !box.empty() && std::ranges::none_of(letters, [&](const Letter& other) {
                return overlap(other.box, letter.box) > 0;
            }))
            letters.push_back(letter);
    }
    return letters;
}

}  // namespace fovea
