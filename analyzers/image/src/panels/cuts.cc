#include "panels/cuts.h"

#include <algorithm>

namespace fovea {
namespace {

using Line = Sheet::Line;

class CutFinder {
  public:
    CutFinder(const Sheet& sheet, cv::Rect box, Sheet::Axis axis, std::span<const Line> lines)
        : sheet_(sheet),
          box_(box),
          axis_(axis),
          lines_(lines),
          length_(static_cast<int>(lines.size())),
          side_(std::max(sheet.bounds().width, sheet.bounds().height)),
          least_extent_(std::max(20, side_ / 22)) {}

    void add_gutters() {
        for_each_run(&Line::ink, 0, 0.004F, [&](int begin, int end) { propose(begin, end, end - begin); });
        accept(Cut::gutter, 9);
    }

    /// Valleys of ink that a title, an arrow or a frame crosses.
    void add_crossed_gutters() {
        float floor = 0.004F;
        for (const float level : {0.025F, 0.08F, 0.3F}) {
            for_each_run(&Line::ink, 0, level, [&](int begin, int end) {
                const auto [from, to] = valley(begin, end);
                if (lines_[from].ink <= floor) return;
                const float walls =
                    std::min(most_ink(begin - side_ / 12, begin), most_ink(end, end + side_ / 12));
                propose(from, to,
                        std::sqrt(static_cast<float>(end - begin)) * walls / (lines_[from].ink + 0.02F));
            });
            floor = level;
        }
        accept(Cut::crossed_gutter, 4);
    }

    void add_dark_gutters() {
        for_each_run(&Line::dark, 0.985F, 2, [&](int begin, int end) {
            const int middle = (begin + end) / 2;
            if (end - begin < side_ / 25) return propose(begin, end, centrality(middle));
            propose(middle, middle + 1, centrality(middle));
        });
        accept(Cut::dark_gutter, 4);
    }

    /// Pictures that touch, or have only a rule between them.
    void add_seams() {
        for (int i = 0; i < length_; ++i) {
            if (lines_[i].seam() > 0.3F) propose(i, i + 1, lines_[i].seam() + 0.3F * centrality(i));
        }
        accept(Cut::seam, 4);
    }

    void add_cuts_before(const LetterRun& run) {
        for (const PanelLetter& letter : run.letters) {
            if (!box_.contains(letter.centre())) continue;
            const int at = Sheet::start(letter.box, axis_) - Sheet::start(box_, axis_);
            if (at < least_extent_) continue;
            const auto [from, to] = valley(std::max(0, at - side_ / 40), at);
            propose(from, to, centrality(at));
        }
        accept(Cut::before_letter, 6);
    }

    void add_even_shares() {
        for (const int sixths : {3, 2, 4}) {
            const int at = length_ * sixths / 6, reach = length_ / 40;
            const auto [from, to] = valley(at - reach, std::min(length_, at + reach + 1));
            propose((from + to) / 2, (from + to) / 2 + 1, centrality(at));
        }
        accept(Cut::even_share, 3);
    }

    std::vector<Cut> cuts;

  private:
    struct Proposal {
        int begin, end;
        float merit;
    };

    template <class Visit>
    void for_each_run(float Line::*measure, float least, float most, Visit visit) const {
        const auto inside = [&](int i) { return lines_[i].*measure >= least && lines_[i].*measure <= most; };
        for (int begin = 0, end = 0; begin < length_; begin = end + 1) {
            for (end = begin; end < length_ && inside(end);) ++end;
            if (begin > 0 && end > begin && end < length_) visit(begin, end);
        }
    }

    /// The longest run of the emptiest lines in a range that is not empty.
    std::pair<int, int> valley(int begin, int end) const {
        const auto load = [&](int i) {
            return lines_[i].ink + lines_[i].busy / 4 - lines_[i].seam() / 8 * lines_[i].ink;
        };
        float least = load(begin);
        for (int i = begin; i < end; ++i) least = std::min(least, load(i));
        std::pair best{begin, begin};
        for (int from = begin, to = begin; from < end; from = to + 1) {
            for (to = from; to < end && load(to) <= least + 0.003F;) ++to;
            if (to - from > best.second - best.first) best = {from, to};
        }
        return best;
    }

    float most_ink(int begin, int end) const {
        float most = 0;
        for (int i = std::max(0, begin); i < std::min(length_, end); ++i)
            most = std::max(most, lines_[i].ink);
        return most;
    }

    float centrality(int line) const { return 2.F * std::min(line, length_ - line) / length_; }

    void propose(int begin, int end, float merit) {
        if (begin >= least_extent_ && length_ - end >= least_extent_)
            proposals_.push_back({begin, end, merit});
    }

    bool could_be_panel(cv::Rect side) const {
        return std::min(side.width, side.height) >= least_extent_ &&
               side.area() > 0.006F * sheet_.bounds().area();
    }

    /// Makes cuts of the best proposals that lie clear of the cuts so far.
    void accept(Cut::Kind kind, int most) {
        std::ranges::stable_sort(proposals_, std::greater{}, &Proposal::merit);
        const int clearance = kind == Cut::gutter ? 0 : std::max(4, side_ / 120);
        proposals_.resize(std::min<size_t>(proposals_.size(), 64));
        for (const Proposal& proposal : proposals_) {
            if (std::ranges::any_of(cuts, [&](const Cut& cut) {
                    return proposal.begin < cut.end + clearance && cut.begin < proposal.end + clearance;
                }))
                continue;
            const Cut cut{kind,
                          axis_,
                          proposal.begin,
                          proposal.end,
                          sheet_.trimmed(Sheet::slice(box_, axis_, 0, proposal.begin)),
                          sheet_.trimmed(Sheet::slice(box_, axis_, proposal.end, length_))};
            if (!could_be_panel(cut.first) || !could_be_panel(cut.second)) continue;
            cuts.push_back(cut);
            if (--most == 0) break;
        }
        proposals_.clear();
    }

    const Sheet& sheet_;
    cv::Rect box_;
    Sheet::Axis axis_;
    std::span<const Line> lines_;
    int length_, side_, least_extent_;
    std::vector<Proposal> proposals_;
};

}  // namespace

std::vector<Cut> candidate_cuts(const Sheet& sheet, cv::Rect box, Sheet::Axis axis,
                                std::span<const Line> lines, const LetterRun& run, bool insist) {
    CutFinder finder(sheet, box, axis, lines);
    finder.add_gutters();
    finder.add_crossed_gutters();
    finder.add_seams();
    finder.add_dark_gutters();
    finder.add_cuts_before(run);
    if (insist) finder.add_even_shares();
    return std::move(finder.cuts);
}

}  // namespace fovea
