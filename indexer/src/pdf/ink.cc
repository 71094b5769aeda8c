#include "pdf/ink.h"

#include "pdf/artwork.h"

namespace fovea::pdf {
namespace {

std::vector<unsigned char> darkest_channel(const Raster& raster) {
    std::vector<unsigned char> grey(raster.pixels.size() / 3);
    for (size_t i = 0; i < grey.size(); ++i)
        grey[i] =
            std::ranges::min(std::span(reinterpret_cast<const unsigned char*>(&raster.pixels[3 * i]), 3));
    return grey;
}

}  // namespace

void trace_scan(Sheet& sheet, File& file) {
    // A pixel to a point. Ink is gathered in cells, and a speck fills too little of one.
    constexpr int cell = 4, least_ink = 3;
    const Raster raster = file.draw(sheet.number, {0, 0, sheet.width, sheet.height}, sheet.turns, 1);
    std::vector<unsigned char> grey = darkest_channel(raster);
    std::vector<unsigned char> tones = grey;
    const auto paper = tones.begin() + std::ssize(tones) * 9 / 10;
    std::ranges::nth_element(tones, paper);
    const Box whole{0, 0, static_cast<float>(raster.width), static_cast<float>(raster.height)};
    for (const Row& row : sheet.rows) {
        const Box text = intersection(padded(row.box, 2.5F), whole);
        for (int y = static_cast<int>(text.y0); y < static_cast<int>(text.y1) && text.width() > 0; ++y)
            std::fill_n(&grey[y * raster.width + static_cast<int>(text.x0)], static_cast<int>(text.width()),
                        *paper);
    }
    sheet.marks.clear();
    // The edges of a scan are often dark.
    const int edge = raster.width / 30;
    for (int top = edge; top + cell < raster.height - edge; top += cell) {
        for (int left = edge; left + cell < raster.width - edge; left += cell) {
            int ink = 0;
            for (int i = 0; i < cell * cell; ++i)
                ink += grey[(top + i / cell) * raster.width + left + i % cell] < *paper - 45 ? 1 : 0;
            const auto x = static_cast<float>(left), y = static_cast<float>(top);
            if (ink < least_ink) continue;
            if (!sheet.marks.empty() && sheet.marks.back().box.x1 == x && sheet.marks.back().box.y0 == y)
                sheet.marks.back().box.x1 += cell;
            else
                sheet.marks.push_back({{x, y, x + cell, y + cell}});
        }
    }
    const std::vector<Piece> pieces = pieces_of(sheet.marks);
    sheet.marks.clear();
    for (const Piece& piece : pieces) {
        const bool is_thin = std::min(piece.box.width(), piece.box.height()) <= 2 * cell;
        sheet.marks.push_back({piece.box, is_thin ? Mark::Kind::rule : Mark::Kind::shape});
    }
}

Box without_margins(const Box& figure, const Sheet& sheet, File& file) {
    constexpr float scale = 0.5F, most_pixels = 4e6;
    const auto is_figure = [&](const Mark& mark) {
        return mark.kind == Mark::Kind::image && overlap(mark.box, figure) > 0.95F &&
               mark.box.area() * mark.pixels_per_point * mark.pixels_per_point < most_pixels;
    };
    if (figure.width() < 0.78F * sheet.width || std::ranges::none_of(sheet.marks, is_figure)) return figure;
    const Raster raster = file.draw(sheet.number, figure, sheet.turns, scale);
    const std::vector<unsigned char> grey = darkest_channel(raster);
    std::optional<Box> ink;
    for (int i = 0; i < std::ssize(grey); ++i) {
        const std::div_t at = std::div(i, raster.width);
        const auto x = figure.x0 + static_cast<float>(at.rem) / scale,
                   y = figure.y0 + static_cast<float>(at.quot) / scale;
        if (grey[i] < 248) ink = hull(ink.value_or(Box{x, y, x, y}), {x, y, x, y});
    }
    return ink ? intersection(padded(*ink, 2 / scale), figure) : figure;
}

}  // namespace fovea::pdf
