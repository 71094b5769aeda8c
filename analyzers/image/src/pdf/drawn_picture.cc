#include "fovea/drawn_picture.h"

#include <fmt/format.h>

#include "decode/decode_image.h"
#include "fovea/error.h"
#include "fovea/image_file.h"
#include "fovea/isolated.h"
#include "fovea/limits.h"
#include "fovea/pdf_file.h"
#include "pdf/svg.h"
#include "words/typeset_words.h"

namespace fovea {
namespace {

/// Enough for small print, and no more than analysis looks at.
float scale_for(const pdf::Page& page, const Box& box) {
    constexpr float usual = 200 / 72.F, least_side = 600, most_side = 2 * analysis_side;
    const float side = std::max(box.width(), box.height());
    float scale = std::max(usual, least_side / side);
    for (const pdf::Mark& mark : page.marks) {
        if (mark.kind == pdf::Mark::Kind::image && overlap(mark.box, box) > 0.9F)
            scale = std::max(mark.pixels_per_point, usual / 2);
    }
    return std::min(scale, most_side / side);
}

Box printed_area(const pdf::Page& page) {
    std::optional<Box> area;
    for (const pdf::Mark& mark : page.marks) area = hull(area.value_or(mark.box), mark.box);
    for (const pdf::Line& line : page.lines) area = hull(area.value_or(line.box), pdf::padded(line.box, 2));
    if (!area || area->area() < 1) throw Error("nothing is drawn in it");
    return *area;
}

/// A word that has been blacked out, or is printed in its background's colour, is not in the picture.
bool shows_print(const pdf::Raster& raster, const Box& word) {
    const Box core =
        intersection(pdf::padded(word, -0.2F * std::min(word.width(), word.height())),
                     {0, 0, static_cast<float>(raster.width), static_cast<float>(raster.height)});
    int darkest = 3 * 255, lightest = 0;
    for (int y = static_cast<int>(core.y0); y < static_cast<int>(core.y1); ++y) {
        for (int x = static_cast<int>(core.x0); x < static_cast<int>(core.x1); ++x) {
            const auto* pixel =
                reinterpret_cast<const uchar*>(raster.pixels.data()) + 3 * (y * raster.width + x);
            darkest = std::min(darkest, pixel[0] + pixel[1] + pixel[2]);
            lightest = std::max(lightest, pixel[0] + pixel[1] + pixel[2]);
        }
    }
    return lightest - darkest > 60;
}

/// `to_pixels` takes a box on the page to one in the raster.
std::vector<Word> words_shown(const pdf::Page& page, const pdf::Raster& raster,
                              const std::function<Box(Box)>& to_pixels) {
    std::vector<Word> words;
    if (page.is_scan) return words;
    for (int number = 0; const pdf::Line& line : page.lines) {
        const size_t first = words.size();
        for (const pdf::Span& span : line.spans) {
            if (span.follows_space || words.size() == first) words.push_back({"", span.box, 1, 0, number});
            words.back().text += span.text;
            words.back().box = hull(words.back().box, span.box);
        }
        ++number;
    }
    for (Word& word : words) word.box = to_pixels(word.box);
    std::erase_if(words, [&](const Word& word) { return !shows_print(raster, word.box); });
    return words;
}

/// Without a place, what is printed on the first page.
std::string png_of_pdf(std::string_view bytes, const std::optional<PdfPlace>& given) {
    const PdfPlace place = given.value_or(PdfPlace());
    pdf::File file(bytes);
    const int number = static_cast<int>(place.page), turns = static_cast<int>(place.turns % 4);
    const pdf::Page page = file.read(number);
    const Box sheet{0, 0, page.width, page.height};
    const auto edge = [&](int i) { return static_cast<float>(std::clamp(place.box[i], -1e6, 1e6)); };
    const Box box =
        intersection(sheet, !given                        ? printed_area(page)
                            : place.box == PdfPlace().box ? sheet
                                                          : Box{edge(0), edge(1), edge(2), edge(3)});
    if (!(box.width() >= 1 && box.height() >= 1))
        throw Error(fmt::format("the box is not on page {}", place.page));
    for (const pdf::Mark& mark : page.marks) {
        if (intersection(mark.box, box).area() * mark.pixels_per_point * mark.pixels_per_point >
            limits::image_pixels)
            throw Error(fmt::format("an image in it is over the limit of {} megapixels",
                                    limits::image_pixels / 1'000'000));
    }
    const float scale = scale_for(page, box);
    const Box area = pdf::upright(box, turns, page.width, page.height);
    pdf::Raster raster = file.draw(number, area, turns, scale);
    const std::vector<Word> words = words_shown(page, raster, [&](Box word) {
        word = pdf::upright(word, turns, page.width, page.height);
        return Box{word.x0 - area.x0, word.y0 - area.y0, word.x1 - area.x0, word.y1 - area.y0}.scaled(scale,
                                                                                                      scale);
    });
    return with_typeset_words(
        encode_png(cv::Mat(raster.height, raster.width, CV_8UC3, raster.pixels.data()), true), words);
}

std::string drawn_in_isolation(const std::function<std::string()>& draw) {
    return run_isolated(draw, "drawing a picture", limits::drawing_seconds, limits::pdf_memory);
}

}  // namespace

std::string draw_pdf_place(std::string_view pdf, const PdfPlace& place) {
    return drawn_in_isolation([&] { return png_of_pdf(pdf, place); });
}

std::string draw_graphic(std::string_view bytes) {
    if (image_media_type(bytes) == "application/pdf")
        return drawn_in_isolation([&] { return png_of_pdf(bytes, {}); });
    const SvgConverter& converter = SvgConverter::loaded();
    return drawn_in_isolation([&] { return png_of_pdf(converter.to_pdf(bytes), {}); });
}

bool needs_drawing(std::string_view bytes) {
    const std::optional<std::string_view> type = image_media_type(bytes);
    return type == "application/pdf" || type == "image/svg+xml";
}

}  // namespace fovea
