#include <algorithm>

#include "fovea/plain_text.h"
#include "panels/panels.h"

namespace fovea {
namespace {

void link(Panel& panel, const SubCaption& part) {
    panel.label = part.label;
    panel.caption = part.text;
}

void link_by_place(const std::vector<SubCaption>& parts, std::vector<Panel>& panels) {
    const bool across = parts[0].label == "left" || parts[0].label == "right";
    const auto place = [&](const Panel& panel) {
        return across ? panel.box.centre().x : panel.box.centre().y;
    };
    const auto [first, last] = std::ranges::minmax_element(panels, {}, place);
    const float middle = (place(*first) + place(*last)) / 2;
    for (Panel& panel : panels) {
        if (std::abs(place(panel) - middle) < (across ? panel.box.width() : panel.box.height()) / 4) continue;
        for (const SubCaption& part : parts) {
            if ((part.label == "left" || part.label == "top") == (place(panel) < middle)) link(panel, part);
        }
    }
}

/// The part named by the only such letter in a panel, if there is just one.
const SubCaption* part_drawn_in(const Panel& panel, const std::vector<SubCaption>& parts,
                                const std::vector<Letter>& letters) {
    const SubCaption* found = nullptr;
    for (const Letter& letter : letters) {
        if (letter.text.size() != 1 || !panel.box.contains(letter.box.centre())) continue;
        const auto part = std::ranges::find(parts, lower_case(letter.text),
                                            [](const SubCaption& each) { return lower_case(each.label); });
        if (part == parts.end()) continue;
        if (found != nullptr && found != &*part) return nullptr;
        found = &*part;
    }
    return found;
}

}  // namespace

void link_sub_captions(const std::vector<SubCaption>& parts, const std::vector<Letter>& letters,
                       std::vector<Panel>& panels) {
    if (parts.empty() || panels.size() < 2) return;
    if (parts[0].label.size() > 1) return link_by_place(parts, panels);

    const auto is_linked = [&](const SubCaption& part) {
        return std::ranges::count(panels, part.label, &Panel::label) > 0;
    };
    for (Panel& panel : panels) {
        const SubCaption* part = part_drawn_in(panel, parts, letters);
        if (part != nullptr && !is_linked(*part)) link(panel, *part);
    }
    // Reading order says nothing certain when the counts differ, and a wrong caption is worse than none.
    if (parts.size() != panels.size()) return;
    for (Panel& panel : panels) {
        if (panel.label.empty()) link(panel, *std::ranges::find_if_not(parts, is_linked));
    }
}

}  // namespace fovea
