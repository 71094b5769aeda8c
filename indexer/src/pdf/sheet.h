#pragma once

#include <cmath>
#include <span>

#include "fovea/pdf_page.h"

namespace fovea::pdf {

/// A line of text, and its part in the layout.
struct Row : Line {
    enum class Role : std::uint8_t {
        loose,      ///< Nothing else, so far.
        furniture,  ///< A running head, a page number or a stamp.
        prose,
        note,  ///< A few lines of small print, which may lie within a figure.
        heading,
        caption,
        table,
        figure,
    };

    explicit Row(Line line);

    std::string text;  ///< With a space before what is raised.
    int family = 0;    ///< Of most of its characters.
    float bold_share = 0;
    /// It reads like part of a sentence, rather than a label or a table's cells.
    bool is_wordy = false;
    Role role = Role::loose;
    int above = -1, below = -1;  ///< The nearest upright rows, within a few lines' distance.

    bool is(Role other) const { return role == other; }
};

/// Rows of one type that follow each other closely: one paragraph or several.
using Block = std::vector<Row*>;
Box box_of(const Block& block);

/// A page, turned so that its captions or else most of its text are upright.
struct Sheet {
    int number = 0;
    float width = 0, height = 0;
    int turns = 0;
    bool is_scan = false;
    std::vector<Row> rows;
    std::vector<Mark> marks;
    std::string hidden_text;
    std::vector<Block> blocks;  ///< In the order in which they are drawn, which is nearly that of reading.

    Sheet(Page page, int number);
    Sheet(Sheet&&) = default;
    Sheet& operator=(Sheet&&) = default;

    /// Makes text of so many turns upright. Call it once.
    void turn(int quarter_turns);
    Box on_page(const Box& box) const { return upright(box, (4 - turns) % 4, width, height); }
    /// Sets `above` and `below`.
    void link_rows();
};

/// The type of an article's running text.
struct BodyType {
    float size = 10;
    float pitch = 12;  ///< From one baseline to the next.
    int family = 0;
    std::vector<float> margins;  ///< The left edges of its columns.

    bool sets(const Row& row) const { return std::abs(row.size - size) < 0.3F && row.family == family; }
    bool is_margin(float x) const {
        return std::ranges::any_of(margins, [&](float margin) { return std::abs(x - margin) < 1.5F; });
    }
};

BodyType body_type(std::span<const Sheet> sheets);

inline float pitch_between(const Row& upper, const Row& lower) {
    return lower.box.y1 - upper.box.y1;
}

/// Whether it ends in ".", "?" or "!", but for closing marks.
bool ends_sentence(std::string_view text);

}  // namespace fovea::pdf
