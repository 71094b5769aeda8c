#include "pdf/figures.h"

#include <map>
#include <tuple>
#include <utility>

#include "fovea/plain_text.h"

namespace fovea::pdf {
namespace {

struct FigureDraft : FoundFigure {
    const Caption* source = nullptr;
};

bool starts_alike(std::string_view a, std::string_view b) {
    constexpr size_t compared = 40;
    const std::string x = name_key(a.substr(0, 200)).substr(0, compared),
                      y = name_key(b.substr(0, 200)).substr(0, compared);
    return x.starts_with(y) || y.starts_with(x);
}

/// One for each label, unless two pictures with different captions share it.
std::vector<FigureDraft> drafts_of(std::span<const Caption> captions, const RowJoiner& joiner) {
    std::vector<FigureDraft> drafts;
    std::map<std::string, size_t> latest;
    for (const Caption& caption : captions) {
        if (caption.label.is_table || (!caption.figure && !caption.is_distinct && !caption.label.has_mark))
            continue;
        const FigureDraft draft{{caption.label, caption_text(caption, joiner), caption.sheet, caption.figure},
                                &caption};
        const auto [entry, is_new] = latest.try_emplace(caption.label.key, drafts.size());
        FigureDraft* same = is_new ? nullptr : &drafts[entry->second];
        const bool repeats = same != nullptr && starts_alike(same->caption, draft.caption);
        if (same == nullptr || (same->box && draft.box && !repeats && !caption.is_sequel &&
                                same->source->is_distinct == caption.is_distinct)) {
            entry->second = drafts.size();
            drafts.push_back(draft);
            continue;
        }
        const auto standing = [](const FigureDraft& each) {
            return std::tuple(each.box.has_value(), !each.source->is_sequel, each.source->is_distinct);
        };
        const bool is_better = standing(draft) > standing(*same);
        if (caption.is_sequel && !repeats)
            same->caption += ' ' + draft.caption;
        else if (repeats ? draft.caption.size() > same->caption.size() : is_better)
            same->caption = draft.caption;
        if (is_better || (!same->box && same->source->is_sequel))
            *same = {{same->label, same->caption, draft.sheet, draft.box}, &caption};
    }
    return drafts;
}

void give_left_over(std::vector<FigureDraft>& drafts, std::span<const Sheet> sheets,
                    std::vector<std::optional<Box>> left_over) {
    const auto give = [&](FigureDraft& draft, size_t index, float least_share) {
        if (index >= sheets.size() || !left_over[index] ||
            left_over[index]->area() < least_share * sheets[index].width * sheets[index].height)
            return false;
        draft.sheet = &sheets[index];
        draft.box = std::exchange(left_over[index], std::nullopt);
        return true;
    };
    std::vector<FigureDraft*> wanting;
    std::map<int, int> on_sheet;
    for (FigureDraft& draft : drafts) {
        if (draft.box || draft.caption.empty()) continue;
        wanting.push_back(&draft);
        ++on_sheet[draft.sheet->number];
    }
    const auto has_prose = [](const Sheet& sheet) {
        return std::ranges::count(sheet.rows, Row::Role::prose, &Row::role) > 8;
    };
    // A manuscript lists its legends, and then has a page for each figure.
    size_t next_plate = wanting.empty() ? 0 : wanting[0]->sheet->number;
    const bool is_listed = std::ranges::any_of(on_sheet, [](const auto& entry) { return entry.second > 1; });
    for (FigureDraft* draft : wanting) {
        const size_t index = draft->sheet->number - 1;
        const bool is_alone = on_sheet[draft->sheet->number] == 1 &&
                              (!is_listed || draft->source->box.y0 < 0.2F * draft->sheet->height ||
                               draft->source->box.y1 > 0.8F * draft->sheet->height);
        const bool may_be_before = index > 1 && !draft->label.is_supplementary;
        if (is_alone && draft->source->is_distinct &&
            (give(*draft, index, 0.15F) || (may_be_before && give(*draft, index - 1, 0.2F)) ||
             (!is_listed && give(*draft, index + 1, 0.2F))))
            continue;
        if (draft->label.is_supplementary && !is_listed) continue;
        for (next_plate = std::max(next_plate, index + 1); next_plate < sheets.size(); ++next_plate) {
            if (!has_prose(sheets[next_plate]) && give(*draft, next_plate, 0)) break;
        }
    }
}

}  // namespace

std::vector<FoundFigure> gather_figures(std::span<const Sheet> sheets, std::span<const Caption> captions,
                                        std::vector<std::optional<Box>> left_over, const RowJoiner& joiner) {
    std::vector<FigureDraft> drafts = drafts_of(captions, joiner);
    give_left_over(drafts, sheets, std::move(left_over));
    std::vector<FoundFigure> figures;
    for (const FigureDraft& draft : drafts) {
        // A supplement's legend is often printed without it.
        const bool is_worth_its_text = draft.source->is_distinct && !draft.source->is_sequel &&
                                       !draft.label.is_supplementary && draft.caption.size() > 10 &&
                                       draft.label.last > 0;
        if (draft.box || is_worth_its_text) figures.push_back(draft);
    }
    std::ranges::stable_sort(figures, {}, [](const FoundFigure& figure) {
        return std::pair(figure.sheet->number, figure.label.first);
    });
    return figures;
}

}  // namespace fovea::pdf
