#include <opencv2/imgproc.hpp>

#include "pointers/find_pointers.h"

namespace fovea {

void draw_analysis(cv::Mat& bgr, const Analysis& analysis) {
    if (analysis.width == 0 || analysis.height == 0) return;
    const cv::Scalar panel_colour(255, 170, 60), pointer_colour(60, 60, 255), region_colour(60, 230, 60),
        letter_colour(0, 220, 255);
    const int weight = 1 + std::max(bgr.cols, bgr.rows) / 900;
    const auto place = [&](Point p) {
        return cv::Point(cvRound(p.x * bgr.cols / analysis.width), cvRound(p.y * bgr.rows / analysis.height));
    };
    const auto write = [&](const std::string& text, cv::Point at, const cv::Scalar& colour) {
        const double scale = 0.4 * weight;
        const cv::Size size = cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, scale, weight, nullptr);
        at = {std::max(0, std::min(at.x, bgr.cols - size.width)), std::max(size.height + 2, at.y - 4)};
        cv::putText(bgr, text, at, cv::FONT_HERSHEY_SIMPLEX, scale, cv::Scalar::all(0), weight + 2,
                    cv::LINE_AA);
        cv::putText(bgr, text, at, cv::FONT_HERSHEY_SIMPLEX, scale, colour, weight, cv::LINE_AA);
    };
    const auto frame = [&](const Box& box, const std::string& text, const cv::Scalar& colour) {
        cv::rectangle(bgr, place({box.x0, box.y0}), place({box.x1, box.y1}), colour, weight);
        write(text, place({box.x0, box.y0}), colour);
    };
    if (analysis.panels.size() > 1) {
        for (const Panel& panel : analysis.panels) frame(panel.box, panel.label, panel_colour);
    }
    for (const Word& word : analysis.words) frame(word.box, "", letter_colour);
    for (const Letter& letter : analysis.letters) frame(letter.box, letter.text, letter_colour);
    for (const Pointer& pointer : analysis.pointers) {
        frame(pointer.roi.box, "", region_colour);
        const cv::Point tip = place(pointer.tip), tail = place(pointer.tail.value_or(pointer.tip));
        cv::line(bgr, tail, tip, pointer_colour, weight, cv::LINE_AA);
        cv::circle(bgr, tip, 3 * weight, pointer_colour, weight, cv::LINE_AA);
        write(pointer.colour + " " + std::string(pointer_kind_names.at(size_t(pointer.kind))), tail,
              pointer_colour);
    }
}

}  // namespace fovea
