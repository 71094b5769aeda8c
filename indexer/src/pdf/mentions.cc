#include <map>

#include "fovea/plain_text.h"
#include "pdf/figures.h"
#include "readers/citations.h"

namespace fovea::pdf {
namespace {

/// Where the text has a label that find_citations() does not know, such as "Scheme 2" or "Fig. S1".
template <class Take>
void for_each_other_label(std::string_view text, const Take& take) {
    for (size_t at = 0; at < text.size(); ++at) {
        if ((!is_upper(text[at]) && (text[at] & 0xC0) != 0xC0) || (at > 0 && is_letter(text[at - 1]))) continue;
        std::string start(text.substr(at, 60));
        // An unnumbered figure is cited as "(Figure)".
        if (start.starts_with("Figure") && start.size() > 7 && !is_digit(start[7]) && !is_upper(start[7]) && start[6] != 's') start.insert(6, ".");
        std::optional<Label> label = read_label(start);
        if (!label || label->is_table) continue;
        if (label->key.size() > 2 && is_digit(label->key[label->key.size() - 2]) && is_letter(label->key.back())) label->key.pop_back();
        take(at, label->key);
        at += label->text.size() - 1;
    }
}

}  // namespace

std::vector<std::vector<std::string>> find_mentions(std::span<const FoundFigure> figures, std::span<const std::string> passages) {
    std::multimap<std::string, size_t> by_key;
    bool has_other_labels = false;
    for (size_t i = 0; i < figures.size(); ++i) {
        by_key.emplace(figures[i].label.key, i);
        has_other_labels |= readers::figure_number(figures[i].label.text) == 0;
    }
    std::vector<std::vector<std::string>> direct(figures.size()), indirect(figures.size());
    const auto read = [&](std::string_view text, std::vector<std::vector<std::string>>& mentions, size_t except) {
        std::optional<readers::Sentences> sentences;
        const auto cite = [&](size_t offset, const std::string& key) {
            for (auto [found, end] = by_key.equal_range(key); found != end; ++found) {
                if (!sentences) sentences.emplace(text);
                if (found->second != except) readers::add_mention(mentions[found->second], sentences->at(offset));
            }
        };
        for (const readers::Citation& citation : readers::find_citations(text)) cite(citation.offset, "figure" + std::to_string(citation.figure));
        if (!has_other_labels) return;
        for_each_other_label(text, [&](size_t offset, const std::string& key) {
            const auto figure = by_key.find(key);
            if (figure != by_key.end() && readers::figure_number(figures[figure->second].label.text) == 0) cite(offset, key);
        });
    };
    for (const std::string& passage : passages) read(passage, direct, figures.size());
    for (size_t i = 0; i < figures.size(); ++i) read(figures[i].caption, indirect, i);
    for (size_t i = 0; i < figures.size(); ++i) {
        if (direct[i].empty()) direct[i] = std::move(indirect[i]);
    }
    return direct;
}

}  // namespace fovea::pdf
