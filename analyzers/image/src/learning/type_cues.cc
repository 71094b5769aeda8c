#include "learning/type_cues.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <sstream>

#include "embedded/type_cues_tsv.h"
#include "fovea/error.h"
#include "learning/caption_terms.h"
#include "network/network.h"

namespace fovea {
namespace {

/// From a phrase, as Token::singular with a space after each word, or from "#" and a concept's id.
using CueTable = std::map<std::string, TypeScores, std::less<>>;
constexpr size_t longest_phrase = 3;

CueTable read_cue_table() {
    CueTable table;
    std::istringstream lines{std::string(embedded::type_cues_tsv())};
    std::string name, strength, phrases;
    std::getline(lines, name);
    while (std::getline(lines, name, '\t') && std::getline(lines, strength, '\t') &&
           std::getline(lines, phrases)) {
        const size_t type = std::ranges::find(panel_type_names, name) - panel_type_names.begin();
        std::istringstream list(phrases);
        for (std::string phrase; std::getline(list, phrase, '|');) {
            std::string key;
            for (const Token& token : tokenize(phrase)) key += token.singular + ' ';
            table[phrase[0] == '#' ? phrase : key].at(type) = strength == "names" ? 1 : 0.35F;
        }
    }
    return table;
}

}  // namespace

TypeScores type_cues(std::string_view text) {
    static const CueTable table = read_cue_table();
    const std::vector<Token> tokens = tokenize(text);
    std::set<const CueTable::value_type*> found;
    const auto look_up = [&](std::string_view key) {
        if (const auto cue = table.find(key); cue != table.end()) found.insert(&*cue);
    };
    for (size_t first = 0; first < tokens.size(); ++first) {
        std::string phrase;
        for (size_t i = first; i < std::min(first + longest_phrase, tokens.size()); ++i)
            look_up(phrase.append(tokens[i].singular).append(" "));
    }
    const Vocabulary& lexicon = loaded_imaging_lexicon();
    for (const ConceptSpan& span : lexicon.tag(tokens)) {
        look_up('#' + std::string(lexicon.id(span.number)));
        for (const ConceptNumber broader : lexicon.implied_by(span.number))
            look_up('#' + std::string(lexicon.id(broader)));
    }
    TypeScores cues{};
    for (const auto* cue : found) {
        for (size_t type = 0; type < cues.size(); ++type)
            cues[type] = std::min(1.F, cues[type] + cue->second[type]);
    }
    return cues;
}

// logit = log P(picture) + own_weight cues(own text) + caption_weight cues(caption)
//         + sibling_weight log(floor + mean of the other panels' P(picture))
// The last term is there because the panels of a figure tend to repeat a type. A single panel's own text is
// the caption. The weights were chosen on articles that the network had not seen.
std::vector<TypeScores> weigh_types(const std::vector<TypeEvidence>& panels, std::string_view caption) {
    constexpr float own_weight = 1.75F, caption_weight = 2.5F, sibling_weight = 0.25F, floor = 0.05F;
    const TypeScores of_caption = type_cues(caption);
    TypeScores total{};
    for (const TypeEvidence& panel : panels)
        std::ranges::transform(total, panel.picture, total.begin(), std::plus{});
    std::vector<TypeScores> result;
    for (const TypeEvidence& panel : panels) {
        const TypeScores of_part = panels.size() == 1 ? of_caption : type_cues(panel.caption),
                         of_words = type_cues(panel.words);
        TypeScores logits{};
        for (size_t t = 0; t < logits.size(); ++t) {
            const float others = (total[t] - panel.picture[t]) / std::max<size_t>(1, panels.size() - 1);
            logits[t] = std::log(panel.picture[t]) + own_weight * std::max(of_part[t], of_words[t]) +
                        caption_weight * of_caption[t] + sibling_weight * std::log(floor + others);
        }
        std::ranges::copy(softmax(logits.data(), logits.size()), result.emplace_back().begin());
    }
    return result;
}

}  // namespace fovea
