#include <algorithm>
#include <optional>

#include "panels/panels.h"
#include "panels/sheet.h"

namespace fovea {
namespace {

/// The pixels alone must give a first cut the score 1. Later cuts need less, as the figure is then known to
/// be compound. A caption lowers the bar until its parts are found, and raises it after that.
float score_needed(int panels, int expected) {
    if (expected > 0) return panels < expected ? 0.25F : 1.8F;
    return panels == 1 ? 1 : 0.8F;
}

struct Cut {
    float score = 0;
    cv::Rect first, second;
};

/// A box that may yet be cut.
struct Piece {
    cv::Rect box;
    Cut best;
};

/// Scores every way to cut a box along one axis.
class CutFinder {
  public:
    CutFinder(const Sheet& sheet, cv::Rect box, Sheet::Axis axis)
        : sheet_(sheet), box_(box), axis_(axis), lines_(sheet.lines(box, axis)), length_(std::ssize(lines_)) {
        for_each_run([](const Sheet::Line& line) { return line.ink <= 0.006F; },
                     [&](int begin, int end) { try_gutter(begin, end, true); });
        for_each_run([](const Sheet::Line& line) { return line.ink <= 0.3F; },
                     [&](int begin, int end) { try_gutter(begin, end, false); });
        for_each_run([](const Sheet::Line& line) { return line.dark >= 0.995F; },
                     [&](int begin, int end) { try_dark_gutter(begin, end); });
        for (int i = 1; i + 1 < length_; ++i) try_seam(i);
    }

    Cut best;

  private:
    template <class Test, class Visit>
    void for_each_run(Test test, Visit visit) const {
        for (int begin = 0, end = 0; begin < length_; begin = end + 1) {
            for (end = begin; end < length_ && test(lines_[end]);) ++end;
            if (begin > 0 && end > begin && end < length_) visit(begin, end);
        }
    }

    int extent(cv::Rect box) const { return axis_ == Sheet::rows ? box.height : box.width; }
    int breadth(cv::Rect box) const { return axis_ == Sheet::rows ? box.width : box.height; }

    /// The two sides of the lines from `begin` up to `end`, unless one is too small or thin to be a panel.
    std::optional<Cut> sides(int begin, int end) const {
        const Cut cut{0, sheet_.trimmed(Sheet::slice(box_, axis_, 0, begin)),
                      sheet_.trimmed(Sheet::slice(box_, axis_, end, length_))};
        const cv::Rect all = sheet_.bounds();
        for (const cv::Rect& side : {cut.first, cut.second}) {
            if (std::min(side.width, side.height) <
                std::max<float>(24, 0.085F * std::max(all.width, all.height)))
                return {};
            if (side.area() < 0.018F * all.area() || breadth(side) > 7 * extent(side)) return {};
        }
        return cut;
    }

    /// Near 1 when the cut leaves equal parts, or one part and two.
    float evenness(const Cut& cut) const {
        const auto [small, large] = std::minmax({extent(cut.first), extent(cut.second)});
        return static_cast<float>(small) / large;
    }

    /// The correlation of the two sides' ink along the cut. Plots that stand side by side share their layout.
    float likeness(const Cut& cut) const {
        const Sheet::Axis along = axis_ == Sheet::rows ? Sheet::columns : Sheet::rows;
        const auto profile = [&](cv::Rect side) {
            const cv::Rect band = axis_ == Sheet::rows ? cv::Rect(box_.x, side.y, box_.width, side.height)
                                                       : cv::Rect(side.x, box_.y, side.width, box_.height);
            return cv::Mat1f(sheet_.ink_profile(band, along), true);
        };
        return correlation(profile(cut.first), profile(cut.second));
    }

    /// The most of a measure in the three lines from `first` on.
    float peak(float Sheet::Line::*measure, int first) const {
        float most = 0;
        for (int i = std::max(0, first); i < std::min(length_, first + 3); ++i)
            most = std::max(most, lines_[i].*measure);
        return most;
    }

    void offer(Cut cut, float score) {
        cut.score = score;
        if (score > best.score) best = cut;
    }

    void try_gutter(int begin, int end, bool clean) {
        std::optional<Cut> cut = sides(begin, end);
        if (!cut) return;
        // The straight edge of a photograph, as a share of that side's breadth.
        const float edge_before = peak(&Sheet::Line::ink, begin - 3) * breadth(box_) / breadth(cut->first);
        const float edge_after = peak(&Sheet::Line::ink, end) * breadth(box_) / breadth(cut->second);
        const float solid_before = sheet_.solid_share(cut->first),
                    solid_after = sheet_.solid_share(cut->second);
        const auto is_photograph = [&](float edge, int line, int inward) {
            const int depth = std::max(8, length_ / 25);
            const int from = inward > 0 ? line : line - depth;
            return edge > 0.6F && sheet_.ink_share(Sheet::slice(box_, axis_, std::max(0, from),
                                                                std::min(length_, from + depth))) > 0.45F;
        };
        const bool photograph_before = is_photograph(edge_before, begin, -1),
                   photograph_after = is_photograph(edge_after, end, 1);
        const float width =
            static_cast<float>(end - begin) / std::max(sheet_.bounds().width, sheet_.bounds().height);
        const float least_solid = std::min(solid_before, solid_after);
        const float even = evenness(*cut);
        float score = 0;
        if (clean) {
            score = 0.2F + std::min(width, 0.05F) * 8 + 0.6F * even * std::min(1.F, width * 100);
            score += 0.4F * std::max(0.F, likeness(*cut));
            if (least_solid > 0.3F) score += 1;
            if ((photograph_before || photograph_after) && even > 0.25F) score += 1;
        } else if (photograph_before && photograph_after) {
            score = 0.9F + least_solid;
        } else if (photograph_before || photograph_after) {
            // Labels and leader lines may cross the gutter, so the cut follows the photograph's edge.
            cut = photograph_before ? sides(begin, begin + 2) : sides(end - 2, end);
            if (!cut || sheet_.solid_share(photograph_before ? cut->second : cut->first) < 0.08F) return;
            score = 0.7F + evenness(*cut);
        }
        offer(*cut, score);
    }

    void try_dark_gutter(int begin, int end) {
        const std::optional<Cut> cut = sides((begin + end) / 2, (begin + end) / 2);
        if (!cut) return;
        const auto lit = [&](int from, int to) {
            float sum = 0;
            for (int i = from; i < to; ++i) sum += 1 - lines_[i].dark;
            return sum / length_;
        };
        if (std::min(lit(0, begin), lit(end, length_)) < 0.05F) return;
        const float edges = std::min(1 - lines_[std::max(0, begin - 2)].dark,
                                     1 - lines_[std::min(length_ - 1, end + 1)].dark);
        offer(*cut, 0.15F + 0.5F * evenness(*cut) + (edges > 0.6F ? 0.75F : 0));
    }

    /// Pictures that touch, or have only a rule between them.
    void try_seam(int at) {
        const float evidence = std::max(lines_[at].step, lines_[at].rule);
        if (evidence < 0.4F) return;
        const std::optional<Cut> cut = sides(at, at + 1);
        if (!cut || std::min(sheet_.solid_share(cut->first), sheet_.solid_share(cut->second)) < 0.5F) return;
        const float even = evenness(*cut);
        // Pale boxes are charts and tables, whose grid lines part nothing.
        if (even < 0.22F || sheet_.mean_tone(box_) > 190) return;
        if (sheet_.is_plain(cut->first) || sheet_.is_plain(cut->second) ||
            sheet_.continuity(box_, axis_, at) > 0.75F)
            return;
        offer(*cut, evidence * (1 + 0.4F * even));
    }

    const Sheet& sheet_;
    cv::Rect box_;
    Sheet::Axis axis_;
    std::vector<Sheet::Line> lines_;
    int length_;
};

Piece piece_of(const Sheet& sheet, cv::Rect box) {
    const Cut across = CutFinder(sheet, box, Sheet::rows).best,
              down = CutFinder(sheet, box, Sheet::columns).best;
    return {box, across.score >= down.score ? across : down};
}

/// Row by row: a panel starts a new row when it begins below the middle of the row's first.
void put_in_reading_order(std::vector<cv::Rect>& panels) {
    std::ranges::stable_sort(panels, {}, &cv::Rect::y);
    for (auto first = panels.begin(); first != panels.end();) {
        const auto end = std::find_if(first + 1, panels.end(),
                                      [&](cv::Rect p) { return p.y >= first->y + first->height / 2; });
        std::ranges::stable_sort(first, end, {}, &cv::Rect::x);
        first = end;
    }
}

}  // namespace

// A recursive X-Y cut (Nagy and Seth 1984), best cut first. A cut follows a white gutter, the edge of a
// photograph, a black gutter, or the seam between pictures that touch.
std::vector<cv::Rect> split_panels(const cv::Mat& pixels, int expected) {
    const Sheet sheet(pixels);
    const cv::Rect content = sheet.trimmed(sheet.bounds());
    if (content.empty()) return {sheet.bounds()};
    std::vector<Piece> pieces{piece_of(sheet, content)};
    while (std::ssize(pieces) < most_panels) {
        const auto next =
            std::ranges::max_element(pieces, {}, [](const Piece& piece) { return piece.best.score; });
        const Cut cut = next->best;
        const float needed = score_needed(std::ssize(pieces), expected);
        if (cut.score < needed) break;
        *next = piece_of(sheet, cut.first);
        pieces.push_back(piece_of(sheet, cut.second));
    }
    if (pieces.size() == 1) return {sheet.bounds()};

    std::vector<cv::Rect> panels;
    for (const Piece& piece : pieces) {
        const cv::Rect core = sheet.solid_core(piece.box);
        panels.push_back(core.area() > 0.6F * piece.box.area() && sheet.ink_share(core) > 0.9F ? core
                                                                                               : piece.box);
    }
    put_in_reading_order(panels);
    return panels;
}

}  // namespace fovea
