#pragma once

#include <set>

#include "fovea/analyze.h"
#include "test_pictures.h"
#include "words/read_words.h"

namespace fovea::test {

/// Prints `text` in OpenCV's stroke font, which the skimmer never learned, centred on `centre` and turned
/// anticlockwise. Gives the box of its ink.
inline Box print_text(cv::Mat& picture, const std::string& text, cv::Point2f centre, double tone = 0,
                      double degrees = 0, double scale = 0.7) {
    const int weight = cvRound(2 * scale);
    const cv::Size size = cv::getTextSize(text, cv::FONT_HERSHEY_DUPLEX, scale, weight, nullptr);
    const int half = size.width / 2 + size.height;
    cv::Mat1b ink = cv::Mat1b::zeros(2 * half, 2 * half);
    cv::putText(ink, text, {half - size.width / 2, half + size.height / 2}, cv::FONT_HERSHEY_DUPLEX, scale,
                255, weight, cv::LINE_AA);
    cv::warpAffine(ink.clone(), ink, cv::getRotationMatrix2D(cv::Point2f(half, half), degrees, 1),
                   ink.size());
    const cv::Point corner = cv::Point(centre) - cv::Point(half, half);
    const cv::Rect place = (cv::boundingRect(ink) + corner) & cv::Rect({}, picture.size());
    cv::Mat1f cover;
    ink(place - corner).convertTo(cover, CV_32F, 1 / 255.0);
    cv::Mat under = picture(place);
    cv::blendLinear(cv::Mat(place.size(), picture.type(), cv::Scalar::all(tone)), under, cover, 1 - cover,
                    under);
    return {float(place.x), float(place.y), float(place.br().x), float(place.br().y)};
}

/// Axes and a curve, 600 x 480, with room around them.
inline cv::Mat empty_plot() {
    cv::Mat plot(480, 600, CV_8UC3, cv::Scalar::all(255));
    cv::polylines(plot, std::vector<cv::Point>{{90, 60}, {90, 360}, {560, 360}}, false, cv::Scalar::all(0),
                  2);
    cv::polylines(plot, std::vector<cv::Point>{{90, 350}, {200, 320}, {320, 230}, {440, 200}, {550, 190}},
                  false, {180, 60, 0}, 2, cv::LINE_AA);
    for (int y = 60; y <= 360; y += 75) cv::line(plot, {82, y}, {90, y}, cv::Scalar::all(0), 2);
    return plot;
}

/// With no line guarded.
inline std::vector<Word> words_in(const cv::Mat& picture) {
    std::vector<LineToRead> lines;
    for (const TextLine& line : find_text_lines(grey_of(picture))) lines.push_back({line});
    return read_words(grey_of(picture), lines, ArticleWords(Figure{}));
}

inline std::set<std::string> texts_of(const std::vector<Word>& words) {
    std::set<std::string> texts;
    for (const Word& word : words) texts.insert(word.text);
    return texts;
}

}  // namespace fovea::test
