#include "pdf/tables.h"

namespace fovea::pdf {
namespace {

/// A mark or a row. With the table above its caption, y is negated, so that it always lies below.
struct TablePart {
    Box box;
    const Mark* mark = nullptr;
    const Row* row = nullptr;

    bool is_ruling() const {
        return mark != nullptr && mark->kind <= Mark::Kind::rectangle && box.width() > 15;
    }
};

Box mirrored(const Box& box, bool is_above) {
    return is_above ? Box{box.x0, -box.y1, box.x1, -box.y0} : box;
}

std::vector<TablePart> parts_beyond(const Sheet& sheet, const Box& caption, bool is_above) {
    std::vector<TablePart> parts;
    parts.reserve(sheet.marks.size() + sheet.rows.size());
    for (const Mark& mark : sheet.marks) parts.push_back({mirrored(mark.box, is_above), &mark});
    for (const Row& row : sheet.rows) parts.push_back({mirrored(row.box, is_above), nullptr, &row});
    std::erase_if(parts, [edge = mirrored(caption, is_above).y1](const TablePart& part) {
        return part.box.y0 < edge - 3;
    });
    std::ranges::stable_sort(parts, {}, [](const TablePart& part) { return part.box.y0; });
    return parts;
}

struct TableExtent {
    std::optional<Box> ruled;
    float first_gap = 1000;  ///< From the caption to the first ruling.
};

/// A table runs on while rulings and cells follow closely, and ends with its last ruling.
TableExtent table_extent(const Sheet& sheet, const Box& caption, bool is_above, const BodyType& body) {
    const std::vector<TablePart> parts = parts_beyond(sheet, caption, is_above);
    TableExtent table;
    Box reached = mirrored(caption, is_above);
    float widest_gap = 30;
    for (const TablePart& part : parts) {
        if (part.box.y0 > reached.y1 + widest_gap) break;
        if (shared_width(part.box, reached) < -2) continue;
        const bool is_enclosed = table.ruled && part.box.y1 <= table.ruled->y1;
        if (!is_enclosed && part.row != nullptr &&
            (part.row->is(Row::Role::caption) ||
             (part.row->is(Row::Role::prose) && body.sets(*part.row) && body.is_margin(part.box.x0))))
            break;
        if (!is_enclosed && part.mark != nullptr && part.mark->kind > Mark::Kind::rectangle &&
            std::min(part.box.width(), part.box.height()) > 20)
            break;
        if (part.is_ruling()) {
            if (!table.ruled) table.first_gap = part.box.y0 - mirrored(caption, is_above).y1;
            table.ruled = hull(table.ruled.value_or(part.box), part.box);
            reached = hull(reached, part.box);
        }
        if (part.box.y1 < reached.y1) continue;
        // What lies well clear of a rule is something else.
        widest_gap = part.is_ruling() && table.ruled->height() > 25 ? 11 : std::max(18.F, body.pitch);
        reached.y1 = part.box.y1;
    }
    if (table.ruled && table.ruled->height() < 10) return {};
    if (table.ruled) table.ruled = mirrored(*table.ruled, is_above);
    return table;
}

}  // namespace

std::optional<Box> take_table(Sheet& sheet, const Caption& caption, const BodyType& body) {
    const TableExtent below = table_extent(sheet, caption.box, false, body),
                      above = table_extent(sheet, caption.box, true, body);
    // Most captions head their tables.
    std::optional<Box> table =
        above.first_gap < 15 && above.first_gap + 4 < below.first_gap ? above.ruled : below.ruled;
    if (!table) return {};
    std::erase_if(sheet.marks, [&](const Mark& mark) { return padded(*table, 2).holds(mark.box); });
    for (Row& row : sheet.rows) {
        if (!row.is(Row::Role::caption) && table->contains(row.box.centre())) row.role = Row::Role::table;
    }
    // Its notes.
    for (const Block& block : sheet.blocks) {
        const Box box = box_of(block);
        if ((!block[0]->is(Row::Role::loose) && !block[0]->is(Row::Role::note)) || box.y0 < table->y1 - 2 ||
            box.y0 > table->y1 + 9 || shared_width(box, *table) < 0.8F * box.width())
            continue;
        for (Row* row : block) row->role = Row::Role::table;
    }
    return table;
}

}  // namespace fovea::pdf
