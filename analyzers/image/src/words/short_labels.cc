#include "words/short_labels.h"

#include <algorithm>

#include "fovea/plain_text.h"
#include "words/text_lines.h"

namespace fovea {

std::vector<Letter> read_short_labels(const cv::Mat& picture, std::span<const cv::Rect2f> boxes) {
    constexpr size_t most = 16;
    constexpr float margin = 0.4F;
    std::vector<LineFrame> frames;
    for (const cv::Rect2f& box : boxes.first(std::min(most, boxes.size()))) {
        if (box.height < 5 || box.width > 5 * box.height) continue;
        // With its neighbours in view, a part of a word does not pass for a label.
        for (const bool light : {true, false})
            frames.push_back(LineFrame{box.tl(), {1, 0}, box.width, box.height, light}.part(
                -margin * box.height, box.width + margin * box.height));
    }
    if (frames.empty()) return {};
    std::vector<SkimmedWord> readings;
    for (std::vector<Glyph>& glyphs : skim(grey_of(picture), frames)) {
        std::erase_if(glyphs, [](const Glyph& glyph) {
            return !is_letter(glyph.text()[0]) && !is_digit(glyph.text()[0]);
        });
        readings.push_back({frames[readings.size()], std::move(glyphs)});
    }
    std::vector<Letter> labels;
    for (size_t i = 0; i < readings.size(); i += 2) {
        const SkimmedWord& best = std::max(readings[i], readings[i + 1], [](const auto& a, const auto& b) {
            return a.confidence() < b.confidence();
        });
        const float side = margin * best.frame.height;
        const Box box = intersection(best.frame.part(side, best.frame.length - side).box(),
                                     {0, 0, float(picture.cols), float(picture.rows)});
        const auto overlaps = [&](const Letter& other) { return overlap(other.box, box) > 0; };
        if (best.confidence() >= 0.5F && best.glyphs.size() <= longest_label && box.area() > 0 &&
            std::ranges::none_of(labels, overlaps))
            labels.push_back({best.text(), box});
    }
    return labels;
}

}  // namespace fovea
