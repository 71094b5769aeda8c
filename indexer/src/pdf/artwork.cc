#include "pdf/artwork.h"

#include "pdf/tables.h"

namespace fovea::pdf {
namespace {

using Role = Row::Role;

/// A frame may be four lines and four round corners.
void remove_frame_of_rules(std::vector<Mark>& marks, const Box& caption) {
    const auto is_side = [&](const Mark& mark) {
        return mark.kind == Mark::Kind::rule && mark.box.height() > caption.height() + 30 &&
               shared_height(mark.box, caption) > 0.5F * caption.height();
    };
    std::optional<Box> left, right;
    for (const Mark& mark : marks) {
        if (is_side(mark) && mark.box.x1 < caption.x0 + 2 && (!left || mark.box.x1 > left->x1))
            left = mark.box;
    }
    if (!left) return;
    for (const Mark& mark : marks) {
        if (is_side(mark) && mark.box.x0 > caption.x1 - 2 && std::abs(mark.box.y0 - left->y0) < 4 &&
            std::abs(mark.box.y1 - left->y1) < 4 && (!right || mark.box.x0 < right->x0))
            right = mark.box;
    }
    if (!right) return;
    const Box frame = hull(*left, *right);
    constexpr float corner = 12;
    std::erase_if(marks, [&](const Mark& mark) {
        const Box& box = mark.box;
        const bool is_at_side = box.x0 < frame.x0 + 2 || box.x1 > frame.x1 - 2;
        const bool is_at_end = box.y1 < frame.y0 + 2 || box.y0 > frame.y1 - 2;
        return padded(frame, corner).holds(box) && std::min(box.width(), box.height()) < corner &&
               (is_at_side || is_at_end);
    });
}

void remove_backgrounds(Sheet& sheet, std::span<const Caption> captions) {
    std::erase_if(sheet.marks, [&](const Mark& mark) {
        if (mark.box.area() < 2000) return false;
        float prose = 0;
        for (const Row& row : sheet.rows)
            prose += row.is(Role::prose) ? intersection(row.box, mark.box).area() : 0;
        const bool fills_page = mark.box.area() > 0.85F * sheet.width * sheet.height;
        return prose > (fills_page ? 0.03F : 0.2F) * mark.box.area() ||
               (fills_page && mark.kind != Mark::Kind::image);
    });
    for (const Caption& caption : captions) {
        const Box& text = caption.rows[0]->box;
        remove_frame_of_rules(sheet.marks, caption.box);
        std::erase_if(sheet.marks, [&](Mark& mark) {
            const float covered = intersection(mark.box, text).area() / text.area();
            if (!(covered > 0.5F)) return padded(caption.box, 2).holds(mark.box);
            if (mark.kind != Mark::Kind::image) return true;
            // The caption lies on an image's margin.
            if (caption.box.centre().y > mark.box.centre().y)
                mark.box.y1 = caption.box.y0;
            else
                mark.box.y0 = caption.box.y1;
            return mark.box.height() < 1;
        });
    }
}

}  // namespace

std::vector<Piece> pieces_of(const std::vector<Mark>& marks) {
    constexpr float touching = 1.5F;
    std::vector<Piece> pieces;
    for (const Mark& mark : marks) {
        Piece piece{mark.box, nullptr, mark.kind == Mark::Kind::rule, mark.kind >= Mark::Kind::shape};
        // From the last piece backwards, since most marks lie in the one before them.
        for (size_t i = pieces.size(); i-- > 0;) {
            const Piece& other = pieces[i];
            if (gap_between(other.box, piece.box) > touching) continue;
            const bool is_inside = other.box.holds(piece.box);
            piece.box = hull(piece.box, other.box);
            piece.is_rules =
                piece.is_rules && other.is_rules && std::min(piece.box.width(), piece.box.height()) < 5;
            piece.has_picture |= other.has_picture;
            pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(i));
            i = is_inside ? 0 : pieces.size();
        }
        pieces.push_back(piece);
    }
    return pieces;
}

Artwork artwork_of(Sheet& sheet, std::span<const Caption> captions, const BodyType& body) {
    Artwork artwork;
    remove_backgrounds(sheet, captions);
    for (const Caption& caption : captions) {
        if (!caption.label.is_table) continue;
        if (const std::optional<Box> table = take_table(sheet, caption, body))
            artwork.barriers.push_back(*table);
    }
    artwork.pieces = pieces_of(sheet.marks);
    for (Row& row : sheet.rows) {
        if (row.is(Role::prose) || row.is(Role::caption)) artwork.barriers.push_back(row.box);
        if (row.is(Role::loose) || row.is(Role::heading) || row.is(Role::note))
            artwork.pieces.push_back({row.box, &row});
    }
    return artwork;
}

}  // namespace fovea::pdf
