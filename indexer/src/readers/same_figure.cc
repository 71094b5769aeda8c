#include "readers/same_figure.h"

#include <algorithm>
#include <tuple>

#include "pdf/label.h"
#include "readers/words.h"

namespace fovea::readers {
namespace {

struct FigureWords {
    std::string key;
    std::vector<std::string> words;  ///< Sorted.
};

FigureWords figure_words(const FigureText& figure) {
    // Some articles put the caption's title in the label, and some only a number.
    const std::string label = (is_number(figure.label) ? "Figure " : "") + std::string(figure.label) + '.';
    std::string plain = label;
    for (size_t at = 0; (at = plain.find("\u00a0", at)) != std::string::npos;) plain.replace(at, 2, " ");
    const std::optional<pdf::Label> read = pdf::read_label(plain);
    const Words text(plain.substr(read ? read->length : 0) + ' ' +
                     std::string(figure.caption.substr(0, 600)));
    const std::vector<std::string_view> list = text.list();
    FigureWords result{read ? read->key : "", {list.begin(), list.end()}};
    std::ranges::sort(result.words);
    return result;
}

/// Above 0 for the same figure.
double likeness(const FigureWords& a, const FigureWords& b) {
    std::vector<std::string_view> shared;
    std::ranges::set_intersection(a.words, b.words, std::back_inserter(shared));
    const auto [fewer, more] = std::minmax({a.words.size(), b.words.size()});
    const double of_longer = static_cast<double>(shared.size()) / std::max<size_t>(more, 1);
    const bool shares_label = !a.key.empty() && a.key == b.key;
    // One caption may be cut short, or lack its translation.
    if (shares_label) return 2 * shared.size() >= fewer ? 0.5 + of_longer : 0;
    const double least = a.key.empty() || b.key.empty() ? 0.6 : 0.85;
    return of_longer > least && fewer > 3 ? of_longer : 0;
}

}  // namespace

std::vector<std::optional<size_t>> pair_figures(std::span<const FigureText> figures,
                                                std::span<const FigureText> others) {
    std::vector<FigureWords> other_words;
    std::ranges::transform(others, std::back_inserter(other_words), figure_words);
    std::vector<std::tuple<double, size_t, size_t>> pairs;
    for (size_t i = 0; i < figures.size(); ++i) {
        const FigureWords words = figure_words(figures[i]);
        for (size_t j = 0; j < others.size(); ++j) {
            if (const double score = likeness(words, other_words[j]); score > 0)
                pairs.emplace_back(-score, i, j);
        }
    }
    std::ranges::sort(pairs);
    std::vector<std::optional<size_t>> partners(figures.size());
    std::vector<bool> is_taken(others.size());
    for (const auto& [score, i, j] : pairs) {
        if (partners[i] || is_taken[j]) continue;
        partners[i] = j;
        is_taken[j] = true;
    }
    return partners;
}

}  // namespace fovea::readers
