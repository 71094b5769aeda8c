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
        if ((!is_upper(text[at]) && text[at] != 'f' && (text[at] & 0xC0) != 0xC0) ||
            (at > 0 && is_letter(text[at - 1])))
            continue;
        std::optional<Label> label = read_label(text.substr(at, 60));
        // The only figure of an article may be cited as "(Figure)".
        if (!label)
            label = read_label(
                std::string(text.substr(at, std::min<size_t>(text.find_first_of(" ),;", at) - at, 10))) +
                '.');
        if (!label || label->is_table) continue;
        if (label->key.size() > 2 && is_digit(label->key[label->key.size() - 2]) &&
            is_letter(label->key.back()))
            label->key.pop_back();
        take(at, label->key);
        at += label->text.size() - 1;
    }
}

}  // namespace

std::vector<std::vector<std::string>> find_mentions(std::span<const FoundFigure> figures,
                                                    std::span<const std::string> passages) {
    std::multimap<std::string, size_t> by_key;
    std::multimap<int, size_t> by_number;
    for (size_t i = 0; i < figures.size(); ++i) {
        const Label& label = figures[i].label;
        for (int number = label.first; number <= label.last && number > 0; ++number)
            by_number.emplace(number, i);
        if (label.last == 0) by_key.emplace(label.key, i);
    }
    std::vector<std::vector<std::string>> direct(figures.size()), indirect(figures.size());
    const auto read = [&](std::string_view text, std::vector<std::vector<std::string>>& mentions,
                          size_t except) {
        std::optional<readers::Sentences> sentences;
        const auto cite = [&](size_t offset, const auto& cited) {
            for (auto [found, end] = cited; found != end; ++found) {
                if (!sentences) sentences.emplace(text);
                if (found->second != except)
                    readers::add_mention(mentions[found->second], sentences->at(offset));
            }
        };
        for (const readers::Citation& citation : readers::find_citations(text))
            cite(citation.offset, by_number.equal_range(citation.figure));
        if (by_key.empty()) return;
        for_each_other_label(
            text, [&](size_t offset, const std::string& key) { cite(offset, by_key.equal_range(key)); });
    };
    for (const std::string& passage : passages) read(passage, direct, figures.size());
    for (size_t i = 0; i < figures.size(); ++i) read(figures[i].caption, indirect, i);
    for (size_t i = 0; i < figures.size(); ++i) {
        if (direct[i].empty()) direct[i] = std::move(indirect[i]);
    }
    return direct;
}

}  // namespace fovea::pdf
