#include <algorithm>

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

/// Names the panels between two known letters, where there are just as many of them as letters to go there.
/// Reading order says nothing certain when the counts differ, and a wrong caption is worse than none.
void fill_in(std::string& letters, const std::vector<SubCaption>& parts) {
    std::string unused;
    for (const SubCaption& part : parts) {
        if (letters.find(part.label) == std::string::npos) unused += part.label;
    }
    const bool counts_agree = std::ranges::count(letters, ' ') == std::ssize(unused);
    for (size_t begin = letters.find(' '); begin != std::string::npos; begin = letters.find(' ', begin)) {
        const size_t end = std::min(letters.size(), letters.find_first_not_of(' ', begin));
        const char before = begin == 0 ? 'A' - 1 : letters[begin - 1],
                   after = end == letters.size() ? 'Z' + 1 : letters[end];
        const size_t first = counts_agree ? 0 : std::ranges::upper_bound(unused, before) - unused.begin();
        const size_t last =
            counts_agree ? end - begin : std::ranges::lower_bound(unused, after) - unused.begin();
        if (last == first + (end - begin)) {
            letters.replace(begin, end - begin, unused, first, end - begin);
            unused.erase(first, end - begin);
        }
        begin = end;
    }
}

}  // namespace

void link_sub_captions(const std::vector<SubCaption>& parts, std::string_view letters,
                       std::vector<Panel>& panels) {
    if (panels.size() < 2) return;
    std::string names(letters);
    names.resize(panels.size(), ' ');
    if (!parts.empty() && parts[0].label.size() > 1) {
        link_by_place(parts, panels);
        if (std::ranges::count(names, ' ') > 0) return;
    } else {
        fill_in(names, parts);
    }
    for (size_t i = 0; i < panels.size(); ++i) {
        if (names[i] == ' ') continue;
        panels[i].label = names[i];
        if (const auto part = std::ranges::find(parts, panels[i].label, &SubCaption::label);
            part != parts.end())
            panels[i].caption = part->text;
    }
}

void link_mentions(const Figure& figure, std::vector<Panel>& panels) {
    for (unsigned i = 0; i < figure.mentions.size(); ++i) {
        const std::string cited = cited_panels(figure.mentions[i], figure.label);
        for (Panel& panel : panels) {
            if (panel.label.size() == 1 && cited.find(panel.label) != std::string::npos)
                panel.mentions.push_back(i);
        }
    }
}

}  // namespace fovea
