#include "pdf/artwork.h"

#include "pdf/tables.h"

namespace fovea::pdf {
namespace {

using Role = Row::Role;

/// A frame may be four lines and four round corners.
void remove_frame_of_rules(std::vector<Mark>& marks, const Box& caption) {
    const auto is_side = [&](const Mark& mark) {
        return mark.kind == Mark::Kind::rule && mark.box.height() > caption.height() + 30 && shared_height(mark.box, caption) > 0.5F * caption.height();
    };
    std::optional<Box> left, right;
    for (const Mark& mark : marks) {
        if (is_side(mark) && mark.box.x1 < caption.x0 + 2 && (!left || mark.box.x1 > left->x1)) left = mark.box;
    }
    if (!left) return;
    for (const Mark& mark : marks) {
        if (is_side(mark) && mark.box.x0 > caption.x1 - 2 && std::abs(mark.box.y0 - left->y0) < 4 && std::abs(mark.box.y1 - left->y1) < 4 &&
            (!right || mark.box.x0 < right->x0))
            right = mark.box;
    }
    if (!right) return;
    const Box frame = hull(*left, *right);
    constexpr float corner = 12;
    std::erase_if(marks, [&](const Mark& mark) {
        const Box& box = mark.box;
        const bool is_at_side = box.x0 < frame.x0 + 2 || box.x1 > frame.x1 - 2;
        const bool is_at_end = box.y1 < frame.y0 + 2 || box.y0 > frame.y1 - 2;
        return holds(padded(frame, corner), box) && std::min(box.width(), box.height()) < corner && (is_at_side || is_at_end);
    });
}

void remove_backgrounds(Sheet& sheet, std::span<const Caption> captions) {
    for (const Caption& caption : captions) {
        const Box& text = caption.rows[0]->box;
        remove_frame_of_rules(sheet.marks, caption.box);
        std::erase_if(sheet.marks, [&](Mark& mark) {
            const float covered = intersection(mark.box, text).area() / text.area();
            if (!(covered > 0.5F)) return holds(padded(caption.box, 2), mark.box);
            if (mark.kind != Mark::Kind::image) return true;
            // The caption lies on an image's margin.
            if (caption.box.centre().y > mark.box.centre().y)
                mark.box.y1 = caption.box.y0;
            else
                mark.box.y0 = caption.box.y1;
            return mark.box.height() < 1;
        });
    }
    std::erase_if(sheet.marks, [&](const Mark& mark) {
        if (mark.kind != Mark::Kind::image && mark.box.area() > 0.85F * sheet.width * sheet.height) return true;
        if (mark.box.area() < 2000) return false;
        float prose = 0;
        for (const Row& row : sheet.rows) prose += row.is(Role::prose) ? intersection(row.box, mark.box).area() : 0;
        return prose > 0.2F * mark.box.area();
    });
}

std::vector<Piece> pieces_of(const std::vector<Mark>& marks) {
    constexpr float touching = 1.5F;
    std::vector<Piece> pieces;
    for (const Mark& mark : marks) {
        Piece piece{mark.box, nullptr, mark.kind == Mark::Kind::rule, mark.kind >= Mark::Kind::shape};
        // From the last piece backwards, since most marks lie in the one before them.
        for (size_t i = pieces.size(); i-- > 0;) {
            const Piece& other = pieces[i];
            if (gap_between(other.box, piece.box) > touching) continue;
            const bool is_inside = holds(other.box, piece.box);
            piece.box = hull(piece.box, other.box);
            piece.is_rules = piece.is_rules && other.is_rules && std::min(piece.box.width(), piece.box.height()) < 5;
            piece.has_picture |= other.has_picture;
            pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(i));
            i = is_inside ? 0 : pieces.size();
        }
        pieces.push_back(piece);
    }
    return pieces;
}

}  // namespace

Artwork artwork_of(Sheet& sheet, std::span<const Caption> captions, const BodyType& body) {
    Artwork artwork;
    remove_backgrounds(sheet, captions);
    for (const Caption& caption : captions) {
        if (!caption.label.is_table) continue;
        if (const std::optional<Box> table = take_table(sheet, caption, body)) artwork.barriers.push_back(*table);
    }
    artwork.pieces = pieces_of(sheet.marks);
    for (Row& row : sheet.rows) {
        if (row.is(Role::prose) || row.is(Role::caption)) artwork.barriers.push_back(row.box);
        if (row.is(Role::loose) || row.is(Role::heading)) artwork.pieces.push_back({row.box, &row});
    }
    return artwork;
}

void trace_scan(Sheet& sheet, File& file) {
    // A pixel to a point. Ink is gathered in cells, and a speck fills too little of one.
    constexpr int cell = 4, least_ink = 3;
    const Raster raster = file.draw(sheet.number, {0, 0, sheet.width, sheet.height}, sheet.turns, 1);
    std::vector<unsigned char> grey(raster.pixels.size() / 3);
    for (size_t i = 0; i < grey.size(); ++i)
        grey[i] = std::ranges::min(std::span(reinterpret_cast<const unsigned char*>(&raster.pixels[3 * i]), 3));
    std::vector<unsigned char> tones = grey;
    const auto paper = tones.begin() + std::ssize(tones) * 9 / 10;
    std::ranges::nth_element(tones, paper);
    const Box whole{0, 0, static_cast<float>(raster.width), static_cast<float>(raster.height)};
    for (const Row& row : sheet.rows) {
        const Box text = intersection(padded(row.box, 2.5F), whole);
        for (int y = static_cast<int>(text.y0); y < static_cast<int>(text.y1) && text.width() > 0; ++y)
            std::fill_n(&grey[y * raster.width + static_cast<int>(text.x0)], static_cast<int>(text.width()), *paper);
    }
    sheet.marks.clear();
    // The edges of a scan are often dark.
    const int edge = raster.width / 30;
    for (int top = edge; top + cell < raster.height - edge; top += cell) {
        for (int left = edge; left + cell < raster.width - edge; left += cell) {
            int ink = 0;
            for (int i = 0; i < cell * cell; ++i) ink += grey[(top + i / cell) * raster.width + left + i % cell] < *paper - 45 ? 1 : 0;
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

}  // namespace fovea::pdf
