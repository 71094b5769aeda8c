#pragma once

#include <span>
#include <string_view>

#include "fovea/pdf_page.h"

namespace fovea::pdf {

struct Typeface {
    int family = 0;
    bool is_bold = false, is_italic = false;
    /// It is one of the "Adv" symbol fonts, which put = and + where Latin-1 has ¼ and þ.
    bool misnames_signs = false;

    bool operator==(const Typeface&) const = default;
};

/// One character as it is drawn.
struct Letter {
    std::span<const unsigned> characters;
    Point origin, direction;  ///< `direction` has length 1.
    float advance = 0, size = 0;
    Typeface typeface;
    bool is_white = false, is_invisible = false;
    size_t marks_before = 0;  ///< How much else had been drawn, which tells what may have painted over it.
};

/// A span, and where it lies along and across its own direction.
struct SetSpan {
    Span span;
    Letter first;
    float begin = 0, end = 0, baseline = 0;
};

/// Gathers letters, in the order in which they are drawn, into spans.
class SpanSetter {
  public:
    void add(const Letter& letter);
    std::vector<SetSpan> take();

  private:
    bool add_accent(const Letter& letter, float begin);

    std::vector<SetSpan> spans_;
    bool has_space_ = false;
    unsigned last_character_ = 0;
    float last_begin_ = 0, last_gap_ = 0;
    /// An accent that may belong over the next letter.
    unsigned accent_ = 0;
    float accent_middle_ = 0;
};

/// Text that is printed twice to look bold is kept once.
std::vector<Line> set_lines(std::vector<SetSpan> spans);

}  // namespace fovea::pdf
