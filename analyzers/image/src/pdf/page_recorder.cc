#include "pdf/page_recorder.h"

#include <GfxFont.h>

#include <cmath>
#include <utility>

#include "fovea/plain_text.h"

namespace fovea::pdf {
namespace {

constexpr float thickest_rule = 2.5F;
/// The share of its page that a scan fills.
constexpr float least_scan = 0.7F;

Box clip_box(GfxState* state) {
    double x0 = 0, y0 = 0, x1 = 0, y1 = 0;
    state->getClipBBox(&x0, &y0, &x1, &y1);
    return {static_cast<float>(x0), static_cast<float>(y0), static_cast<float>(x1), static_cast<float>(y1)};
}

Point on_page(GfxState* state, double x, double y) {
    state->transform(x, y, &x, &y);
    return {static_cast<float>(x), static_cast<float>(y)};
}

Box dot_at(Point p) {
    return {p.x, p.y, p.x, p.y};
}

Mark outline_of(GfxState* state, const GfxSubpath& path) {
    Point last = on_page(state, path.getX(0), path.getY(0));
    Mark mark{dot_at(last), Mark::Kind::rectangle};
    for (int i = 1; i < path.getNumPoints(); ++i) {
        const Point p = on_page(state, path.getX(i), path.getY(i));
        if (path.getCurve(i) || std::min(std::abs(p.x - last.x), std::abs(p.y - last.y)) > 0.3F)
            mark.kind = Mark::Kind::shape;
        mark.box = hull(mark.box, dot_at(p));
        last = p;
    }
    return mark;
}

bool is_one_rectangle(GfxState* state) {
    const GfxPath& path = *state->getPath();
    if (path.getNumSubpaths() != 1) return false;
    const GfxSubpath& only = *state->getPath()->getSubpath(0);
    return only.getNumPoints() <= 5 && outline_of(state, only).kind == Mark::Kind::rectangle;
}

bool is_white(const GfxRGB& colour) {
    return colToDbl(std::min({colour.r, colour.g, colour.b})) > 0.985;
}

bool has_any(std::string_view name, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(
        parts, [&](std::string_view part) { return name.find(part) != std::string_view::npos; });
}

/// A Type 3 font has units of its own. A letter is about half an em wide.
float em_of_type_3(const Gfx8BitFont& font) {
    double sum = 0, count = 0;
    for (int code = 0; code < 256; ++code) {
        sum += std::abs(font.getWidth(code));
        count += font.getWidth(code) != 0 ? 1 : 0;
    }
    const double em = count > 0 ? 2 * sum / count : 1;
    return em > 0.6 && em < 1.7 ? 1 : static_cast<float>(em);
}

}  // namespace

void PageRecorder::startPage(int, GfxState* state, XRef*) {
    page_ = {static_cast<float>(state->getPageWidth()), static_cast<float>(state->getPageHeight())};
    brush_ = {};
    saved_.clear();
    covers_.clear();
}

void PageRecorder::restoreState(GfxState*) {
    if (saved_.empty()) return;
    brush_ = saved_.back();
    saved_.pop_back();
}

void PageRecorder::updateFont(GfxState* state) {
    const GfxFont* font = state->getFont().get();
    if (font == nullptr) return;
    // As in "ABCDEF+MinionPro-BoldIt", "AdvOT1234.B+fb" and "CMBX10".
    std::string name = lower_case(font->getName().value_or(""));
    if (name.size() > 7 && name[6] == '+') name.erase(0, 7);
    const std::string family = name.substr(0, name.find_first_of("-,.+"));
    const std::string_view style = std::string_view(name).substr(family.size());
    brush_.typeface = {
        families_.try_emplace(family, families_.size()).first->second,
        font->isBold() || has_any(name, {"bold", "black", "heavy", "demi", "cmbx"}) ||
            has_any(style, {".b", "-medi", "-bd", "-sb"}),
        font->isItalic() || has_any(name, {"italic", "oblique"}) || has_any(style, {".i", ".bi", "-it"}),
        name.starts_with("adv") && !name.starts_with("advot") && !name.starts_with("advtt")};
    brush_.em = font->getType() == fontType3 ? em_of_type_3(static_cast<const Gfx8BitFont&>(*font)) : 1;
}

void PageRecorder::clip(GfxState* state) {
    // Only the box around a clip is known.
    if (!is_one_rectangle(state)) brush_.may_show_through = true;
}

void PageRecorder::beginTransparencyGroup(GfxState*, const double*, GfxColorSpace*, bool, bool,
                                          bool is_mask) {
    brush_.may_show_through = true;
    brush_.draws_mask |= is_mask;
}

bool PageRecorder::fills_white(GfxState* state) {
    if (!brush_.fills_white) {
        GfxRGB colour{};
        state->getFillRGB(&colour);
        brush_.fills_white = is_white(colour);
    }
    return *brush_.fills_white;
}

void PageRecorder::drawChar(GfxState* state, double x, double y, double dx, double dy, double, double,
                            CharCode code, int bytes, const Unicode* characters, int count) {
    // The advance includes the spacing, which some writers use in place of spaces.
    const double spacing = state->getCharSpace() + (code == ' ' && bytes == 1 ? state->getWordSpace() : 0);
    double spacing_x = 0, spacing_y = 0, ax = 0, ay = 0, bx = 0, by = 0;
    state->textTransformDelta(spacing * state->getHorizScaling(), 0, &spacing_x, &spacing_y);
    state->getFontTransMat(&ax, &ay, &bx, &by);
    const Point from = on_page(state, x, y), to = on_page(state, x + dx - spacing_x, y + dy - spacing_y);
    const double length = std::sqrt(ax * ax + ay * ay);
    const auto size = static_cast<float>(std::abs(ax * by - ay * bx) / length * brush_.em);
    const Point direction{static_cast<float>(ax / length), static_cast<float>(ay / length)};
    const Point middle{(from.x + to.x) / 2 + 0.3F * size * direction.y,
                       (from.y + to.y) / 2 - 0.3F * size * direction.x};
    // These tests also fail for NaN.
    if (!(size > 0.5F && size < 1000) || !clip_box(state).contains(middle) || brush_.draws_mask) return;
    const int mode = state->getRender() % 4;
    setter_.add({{characters, characters != nullptr ? static_cast<size_t>(count) : 0},
                 from,
                 direction,
                 std::max(0.F, (to.x - from.x) * direction.x + (to.y - from.y) * direction.y),
                 size,
                 brush_.typeface,
                 mode == 0 && fills_white(state),
                 state->getRender() == 3 || (mode == 0 && state->getFillOpacity() == 0),
                 page_.marks.size() + covers_.size()});
}

void PageRecorder::add_mark(GfxState* state, Mark mark) {
    mark.box = intersection(mark.box, clip_box(state));
    if (!(mark.box.width() >= 0 && mark.box.height() >= 0) || brush_.draws_mask) return;
    const float thickness = std::min(mark.box.width(), mark.box.height());
    if (mark.kind == Mark::Kind::rectangle && thickness <= thickest_rule) mark.kind = Mark::Kind::rule;
    page_.marks.push_back(mark);
}

void PageRecorder::add_cover(GfxState* state, const Box& box) {
    const Box shown = intersection(box, clip_box(state));
    if (!brush_.may_show_through && state->getFillOpacity() == 1 && state->getBlendMode() == gfxBlendNormal &&
        !state->getFillOverprint() && std::min(shown.width(), shown.height()) > 4)
        covers_.push_back({shown, page_.marks.size() + covers_.size()});
}

void PageRecorder::stroke(GfxState* state) {
    GfxRGB colour{};
    state->getStrokeRGB(&colour);
    if (is_white(colour) || state->getStrokeOpacity() == 0) return;
    const auto reach = static_cast<float>(std::min(state->getTransformedLineWidth() / 2, 20.0));
    for (int i = 0; i < state->getPath()->getNumSubpaths(); ++i) {
        const GfxSubpath& path = *state->getPath()->getSubpath(i);
        const Mark mark = outline_of(state, path);
        if (path.getNumPoints() > 1) add_mark(state, {padded(mark.box, reach), mark.kind});
    }
}

void PageRecorder::fill(GfxState* state) {
    if (state->getFillOpacity() == 0) return;
    if (is_one_rectangle(state)) add_cover(state, outline_of(state, *state->getPath()->getSubpath(0)).box);
    if (fills_white(state)) return;
    for (int i = 0; i < state->getPath()->getNumSubpaths(); ++i) {
        const GfxSubpath& path = *state->getPath()->getSubpath(i);
        if (path.getNumPoints() > 2) add_mark(state, outline_of(state, path));
    }
}

bool PageRecorder::fill_clip(GfxState* state) {
    add_mark(state, {clip_box(state), Mark::Kind::rectangle});
    return true;
}

void PageRecorder::add_image(GfxState* state, int width, int height, bool is_opaque) {
    const Box box = hull(hull(dot_at(on_page(state, 0, 0)), dot_at(on_page(state, 1, 1))),
                         hull(dot_at(on_page(state, 0, 1)), dot_at(on_page(state, 1, 0))));
    if (is_opaque) add_cover(state, box);
    // Old writers draw rules as images of one pixel.
    if (width <= 2 && height <= 2) return add_mark(state, {box, Mark::Kind::rectangle});
    add_mark(state, {box, Mark::Kind::image,
                     std::sqrt(static_cast<float>(width) * height / std::max(box.area(), 1.F))});
}

// The base class skips the bytes of an inline image.
void PageRecorder::drawImage(GfxState* state, Object* reference, Stream* stream, int width, int height,
                             GfxImageColorMap* colours, bool interpolates, const int* transparent,
                             bool is_inline) {
    add_image(state, width, height, transparent == nullptr);
    OutputDev::drawImage(state, reference, stream, width, height, colours, interpolates, transparent,
                         is_inline);
}

void PageRecorder::drawImageMask(GfxState* state, Object* reference, Stream* stream, int width, int height,
                                 bool inverts, bool interpolates, bool is_inline) {
    add_image(state, width, height, false);
    OutputDev::drawImageMask(state, reference, stream, width, height, inverts, interpolates, is_inline);
}

bool PageRecorder::is_hidden(const SetSpan& set) const {
    const Box& box = set.span.box;
    const auto later = std::ranges::lower_bound(covers_, set.first.marks_before, {}, &Cover::marks_before);
    return set.first.is_invisible ||
           std::any_of(
               later, covers_.end(),
               [&](const Cover& cover) { return intersection(cover.box, box).area() > 0.8F * box.area(); }) ||
           (set.first.is_white && std::ranges::none_of(page_.marks, [&](const Mark& mark) {
                return mark.box.contains(box.centre());
            }));
}

Page PageRecorder::take_page() {
    std::vector<SetSpan> spans = setter_.take();
    const std::span hidden(std::stable_partition(spans.begin(), spans.end(),
                                                 [&](const SetSpan& span) { return !is_hidden(span); }),
                           spans.end());
    float imaged = 0;
    for (const Mark& mark : page_.marks) imaged += mark.kind == Mark::Kind::image ? mark.box.area() : 0;
    page_.is_scan = imaged > least_scan * page_.width * page_.height && 2 * hidden.size() > spans.size();
    if (!page_.is_scan) {
        for (const SetSpan& each : hidden) page_.hidden_text.append(each.span.text) += ' ';
        spans.resize(spans.size() - hidden.size());
    }
    page_.lines = set_lines(std::move(spans));
    return std::exchange(page_, {});
}

}  // namespace fovea::pdf
