// A figure starts from the piece nearest to its caption, and takes in the pieces around it for as long as the
// box around them all holds no prose, caption, table or other figure.
#include "pdf/figure_areas.h"

#include <functional>

namespace fovea::pdf {
namespace {

enum class Side { above, left, right, below, anywhere };

struct Area {
    Caption* caption = nullptr;
    Side side = Side::anywhere;  ///< Of the caption.
    size_t seed = 0;
    Box box;
    bool is_of_text = false;
    float worth = 0;
};

/// The part of a caption that a figure on that side lies next to.
const Box& facing(const Caption& caption, Side side) {
    return side == Side::left ? caption.start : caption.box;
}

bool is_on_side(const Box& box, Side side, const Box& caption) {
    constexpr float slack = 8;
    switch (side) {
        case Side::above:
            return box.y0 < caption.y0 - 2 && (box.y1 < caption.y0 + slack || box.centre().y < caption.y0);
        case Side::below:
            return box.y0 > caption.y1 - slack && box.y1 > caption.y1;
        case Side::left:
            return box.x1 < caption.x0 + slack;
        case Side::right:
            return box.x0 > caption.x1 - slack;
        default:
            return true;
    }
}

bool intrudes(const Box& barrier, const Box& box) {
    return shared_width(barrier, box) > 4 &&
           shared_height(barrier, box) > std::min(0.5F * barrier.height(), 8.F);
}

/// How far from a figure a piece may lie and yet be part of it.
float reach_of(const Piece& piece, const Box& figure, bool is_of_text) {
    const Box& box = piece.box;
    if (piece.row != nullptr) {
        if (!piece.row->is(Row::Role::loose)) return -0.5F * box.height();
        return shared_height(box, figure) > 0 ? 30 : piece.row->is_wordy ? 11 : is_of_text ? 30 : 15;
    }
    if (piece.is_rules)
        return box.width() > figure.width() + 30 || box.height() > figure.height() + 30 ? -1000
               : box.width() > 0.9F * figure.width()                                    ? 3
                                                                                        : 15;
    return std::min(box.width(), box.height()) > 18 ? 130 : 24;
}

class AreaFinder {
  public:
    explicit AreaFinder(const Artwork& artwork)
        : pieces_(artwork.pieces), barriers_(artwork.barriers), is_taken_(pieces_.size()) {}

    void place(const Sheet& sheet, std::span<Caption> captions) {
        std::vector<std::vector<Area>> options;
        for (Caption& caption : captions) {
            if (!caption.label.is_table) options.push_back(options_for(caption));
        }
        areas_ = best_choice(options);
        // What two captions could both claim goes to the one that claims less.
        std::ranges::stable_sort(areas_, {}, [](const Area& area) { return area.box.area(); });
        for (size_t i = 0; i < areas_.size(); ++i) {
            for (size_t earlier = 0; earlier < i; ++earlier) {
                if (intrudes(areas_[earlier].box, areas_[i].box)) areas_[i].box = pieces_[areas_[i].seed].box;
            }
        }
        grow(areas_, is_taken_, [](const Area&, const Piece&) { return true; });
        for (Area& area : areas_) {
            take_text_towards_caption(area);
            area.caption->figure = clear_of_caption(area);
            give_role(area.box);
            if (area.side == Side::below) take_legend(area, sheet);
        }
    }

    std::optional<Box> left_over() {
        for (const Area& area : areas_) barriers_.push_back(area.box);
        std::optional<size_t> largest;
        for (size_t i = 0; i < pieces_.size(); ++i) {
            if (!is_taken_[i] && pieces_[i].row == nullptr && !pieces_[i].is_rules &&
                (!largest || pieces_[i].box.area() > pieces_[*largest].box.area()))
                largest = i;
        }
        if (!largest) return {};
        std::vector<Area> area{{.box = pieces_[*largest].box}};
        grow(area, is_taken_, [](const Area&, const Piece&) { return true; });
        // Without a picture, much text among rules is a table.
        size_t rows = 0, pictures = 0;
        for (const Piece& piece : pieces_) {
            if (!area[0].box.holds(piece.box)) continue;
            rows += piece.row != nullptr ? 1 : 0;
            pictures += piece.has_picture ? 1 : 0;
        }
        return pictures > 0 || rows < 30 ? std::optional(area[0].box) : std::nullopt;
    }

  private:
    bool is_blocked(const Box& before, const Box& after) const {
        return std::ranges::any_of(barriers_, [&](const Box& barrier) {
            return intrudes(barrier, after) && !intrudes(barrier, before);
        });
    }

    /// Adds the nearest piece to the nearest area, again and again.
    void grow(std::vector<Area>& areas, std::vector<bool>& is_taken,
              const std::function<bool(const Area&, const Piece&)>& may_take) const {
        // A piece that is refused once stays so, since an area only grows.
        std::vector<bool> is_refused(areas.size() * pieces_.size());
        while (true) {
            float least = 1e9;
            size_t best_area = 0, best = pieces_.size();
            for (size_t a = 0; a < areas.size(); ++a) {
                const Area& area = areas[a];
                for (size_t i = 0; i < pieces_.size(); ++i) {
                    if (is_taken[i] || is_refused[a * pieces_.size() + i]) continue;
                    const Piece& piece = pieces_[i];
                    is_taken[i] = area.box.holds(piece.box);
                    const float gap = gap_between(area.box, piece.box);
                    if (is_taken[i] || gap >= least || gap > reach_of(piece, area.box, area.is_of_text) ||
                        !may_take(area, piece) ||
                        (area.caption != nullptr &&
                         !is_on_side(piece.box, area.side, facing(*area.caption, area.side)) &&
                         !lies_in_notch(area, piece)))
                        continue;
                    least = gap;
                    best_area = a;
                    best = i;
                }
            }
            if (best == pieces_.size()) return;
            Area& area = areas[best_area];
            const Box larger = hull(area.box, pieces_[best].box);
            const bool meets_other = std::ranges::any_of(
                areas, [&](const Area& other) { return &other != &area && intrudes(other.box, larger); });
            const bool wraps = area.caption != nullptr && lies_in_notch(area, pieces_[best]);
            if (meets_other || is_blocked(wraps ? hull(area.box, area.caption->box) : area.box, larger)) {
                is_refused[best_area * pieces_.size() + best] = true;
            } else {
                area.box = larger;
                is_taken[best] = true;
            }
        }
    }

    /// A caption may fill one corner of its figure, whose last panel then lies beside it.
    static bool lies_in_notch(const Area& area, const Piece& piece) {
        const Box &caption = area.caption->box, &box = piece.box;
        return area.side == Side::above && piece.row == nullptr && !piece.is_rules && caption.height() > 30 &&
               shared_width(box, caption) < 0 && shared_height(box, caption) > 15 &&
               box.y1 < caption.y1 + 30 && shared_width(box, area.box) > 0.7F * box.width() &&
               gap_between(box, area.box) < 30;
    }

    /// The nearest piece on that side with nothing in between. Text alone is a last resort, as for a
    /// sequence.
    std::optional<size_t> seed_for(const Caption& caption, Side side, bool is_text) const {
        const Box& text = facing(caption, side);
        const bool is_upright = side == Side::above || side == Side::below;
        std::optional<size_t> nearest;
        float least = is_text ? 90 : 220;
        for (size_t i = 0; i < pieces_.size(); ++i) {
            const Piece& piece = pieces_[i];
            const Box& box = piece.box;
            if ((piece.row != nullptr) != is_text || piece.is_rules ||
                (is_text && !piece.row->is(Row::Role::loose)) || !is_on_side(box, side, text))
                continue;
            const float across = std::max(0.F, -shared_width(box, text)),
                        down = std::max(0.F, -shared_height(box, text));
            if (is_upright ? across > 0 && (caption.rows.size() > 2 || shared_height(box, text) > 4)
                           : down > 12)
                continue;
            const float distance =
                across + down + (is_upright && across > 0 ? 25 : 0) + (!is_text && box.area() < 300 ? 30 : 0);
            if (distance >= least) continue;
            const float x = std::clamp(box.centre().x, text.x0, text.x1),
                        y = std::clamp(box.centre().y, text.y0, text.y1);
            if (is_blocked(box, hull(box, {x, y, x, y}))) continue;
            least = distance;
            nearest = i;
        }
        return nearest;
    }

    /// For each side, the pieces in line with the caption, best first.
    std::vector<Area> options_for(Caption& caption) const {
        std::vector<Area> options;
        const auto consider = [&](Side side, float cost, bool is_text) {
            const std::optional<size_t> seed = seed_for(caption, side, is_text);
            if (!seed) return;
            std::vector<Area> area{{&caption, side, *seed, pieces_[*seed].box, is_text}};
            std::vector<bool> is_taken(pieces_.size());
            const Box line = hull(caption.box, area[0].box);
            const bool is_upright = side == Side::above || side == Side::below;
            grow(area, is_taken, [&](const Area&, const Piece& piece) {
                const Point middle = piece.box.centre();
                return is_upright ? middle.x > line.x0 && middle.x < line.x1
                                  : middle.y > line.y0 && middle.y < line.y1;
            });
            const Box& box = area[0].box;
            const float gap = std::max(0.F, gap_between(box, caption.box));
            area[0].worth = std::min(1.F, std::sqrt(box.area()) / 110) * (caption.is_distinct ? 1 : 0.8F) -
                            gap / 400 - cost;
            if (std::min(box.width(), box.height()) > 16 && box.area() > 1500 && area[0].worth > 0.05F)
                options.push_back(area[0]);
        };
        consider(Side::above, 0, false);
        consider(Side::left, 0.2F, false);
        consider(Side::right, 0.2F, false);
        consider(Side::below, 0.25F, false);
        if (options.empty() && caption.is_distinct && !caption.is_sequel) consider(Side::above, 0.3F, true);
        std::ranges::stable_sort(options, std::greater(), &Area::worth);
        return options;
    }

    /// At most one option for each caption, no two of which are the same figure, with the greatest worth in
    /// all.
    std::vector<Area> best_choice(const std::vector<std::vector<Area>>& options) const {
        std::vector<Area> chosen, best;
        float most = 0;
        int steps_left = 50'000;
        const std::function<void(size_t, float)> choose = [&](size_t caption, float worth) {
            if (worth > most) {
                most = worth;
                best = chosen;
            }
            if (caption == options.size() || --steps_left < 0) return;
            for (const Area& option : options[caption]) {
                const auto is_same = [&](const Area& other) {
                    return other.box.holds(pieces_[option.seed].box) &&
                           option.box.holds(pieces_[other.seed].box);
                };
                if (std::ranges::any_of(chosen, is_same)) continue;
                chosen.push_back(option);
                choose(caption + 1, worth + option.worth);
                chosen.pop_back();
            }
            choose(caption + 1, worth);
        };
        choose(0, 0);
        return best;
    }

    /// Axis titles and keys that stand apart from the rest.
    void take_text_towards_caption(Area& area) const {
        if (area.side != Side::above) return;
        const Box between{area.box.x0 - 10, area.box.y0, area.box.x1 + 10, area.caption->box.y0 + 2};
        for (const Piece& piece : pieces_) {
            if (!piece.is_rules && between.holds(piece.box) &&
                !is_blocked(area.box, hull(area.box, piece.box)))
                area.box = hull(area.box, piece.box);
        }
    }

    /// Where a title heads the figure, the rest of the caption is the small print under it.
    static void take_legend(const Area& area, const Sheet& sheet) {
        for (const Block& block : sheet.blocks) {
            const Box box = box_of(block);
            const bool is_text = block[0]->is(Row::Role::note) || block[0]->is(Row::Role::prose);
            if (!is_text || block[0]->size > area.caption->rows[0]->size + 0.2F || block[0]->size > 8.6F ||
                box.y0 < area.box.y1 - 2 || box.y0 > area.box.y1 + 22 ||
                shared_width(box, hull(area.box, area.caption->box)) < 0.6F * box.width())
                continue;
            for (Row* row : block) row->role = Row::Role::caption;
            area.caption->rows.insert(area.caption->rows.end(), block.begin(), block.end());
        }
    }

    static Box clear_of_caption(const Area& area) {
        Box box = area.box;
        const Box& text = area.caption->box;
        if (shared_width(box, text) <= 0 || shared_height(box, text) > 15) return box;
        if (area.side == Side::above) box.y1 = std::min(box.y1, text.y0);
        if (area.side == Side::below) box.y0 = std::max(box.y0, text.y1);
        return box;
    }

    void give_role(const Box& figure) const {
        for (const Piece& piece : pieces_) {
            if (piece.row != nullptr && figure.holds(piece.box)) piece.row->role = Row::Role::figure;
        }
    }

    const std::vector<Piece>& pieces_;
    std::vector<Box> barriers_;
    std::vector<bool> is_taken_;
    std::vector<Area> areas_;
};

}  // namespace

std::optional<Box> find_figure_areas(const Sheet& sheet, const Artwork& artwork,
                                     std::span<Caption> captions) {
    AreaFinder finder(artwork);
    finder.place(sheet, captions);
    const std::optional<Box> left = finder.left_over();
    return left && left->area() > 0.05F * sheet.width * sheet.height ? left : std::nullopt;
}

}  // namespace fovea::pdf
