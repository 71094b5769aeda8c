#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "fovea/figure.h"
#include "fovea/local_features.h"
#include "fovea/signal_table.h"

namespace fovea {

/// Why a hit ranks where it does: the text, and a member for each of FOVEA_SIGNALS. Each part is from 0 to 1,
/// and absent where it had nothing to compare.
struct ScoreParts {
    std::optional<float> text;  ///< Its text weight over the best hit's.
#define FOVEA_PART(name, ...) std::optional<float> name;
    FOVEA_SIGNALS(FOVEA_PART)
#undef FOVEA_PART

    auto named() const {
#define FOVEA_NAMED_PART(name, ...) \
    , std::pair {                   \
#name, name                 \
    }
        return std::array{std::pair{"text", text} FOVEA_SIGNALS(FOVEA_NAMED_PART)};
#undef FOVEA_NAMED_PART
    }
};

/// Bytes of a text that match the query.
struct Highlight {
    std::uint32_t begin = 0, end = 0;
};

/// A passage of a figure's text: plain text, never markup.
struct Snippet {
    std::string field;  ///< "caption", unless only another field matches.
    std::string text;
    std::vector<Highlight> highlights;

    /// Escaped, with the highlights in <mark>.
    std::string html() const;
};

/// A word printed in the picture.
struct MatchedWord {
    std::string text;
    Box box;
};

struct Hit {
    std::string id;
    double score = 0;  ///< From 0 to 1, never rising down a ranking.
    ScoreParts parts;
    std::optional<Box> region;  ///< The region that matched.
    std::optional<Box> panel;   ///< The panel that matched, in a compound figure.
    std::vector<std::string>
        same_article;  ///< When grouping: the article's other figures among the leading hits.

    Figure figure;
    std::string modality, utility;
    bool has_pointer = false;
    int width = 0, height = 0;  ///< Of its image, or 0.
    Snippet snippet;
    std::string panel_label, panel_type;  ///< Of `panel`.
    std::vector<MatchedWord> words;
    bool region_is_pointed = false;  ///< The author points at `region`; otherwise Fovea guessed it.
    std::optional<SourceMatch>
        source;  ///< Set if an example is verified to be a copy of this figure, or of a part.
    std::vector<std::string> lacks;  ///< The things asked for that it does not have, as they were typed.
    bool by_meaning = false;  ///< It matches no word of the query: an encoder or an embedding found it.
};

/// How a stretch of a query was understood.
struct Reading {
    std::string text;
    std::string role;  ///< word, concept, modality, phrase, field, pointed, filter or ignored.
    std::vector<std::string> meanings;  ///< Concept names, or the field's or filter's name.
    bool denied = false;                ///< It asks for figures that deny this: "no fracture".
    bool excluded = false;              ///< It is under NOT or a minus.
};

struct FacetCount {
    std::string value;
    unsigned count = 0;
};

struct SearchResult {
    unsigned total = 0;          ///< Of figures, or of articles when grouping.
    bool total_is_exact = true;  ///< Past 5,000 matches it may be an estimate, unless facets, groups or an
                                 ///< exact total were asked for.
    std::vector<Hit> hits;
    std::vector<Reading> understood;
    std::string suggestion;  ///< The query with its unknown words respelled, if that changes it.
    std::map<std::string, std::vector<FacetCount>> facets;  ///< The commonest values first.
    /// How many of `total` have everything that the text asks for. Absent without text.
    std::optional<unsigned> full_matches;
    std::vector<std::string> unmatched;  ///< The things asked for that no figure in the index has.
    std::string corrected;           ///< The respelled query that was run, since the one given had no hits.
    std::vector<std::string> notes;  ///< Sentences for the user: "no figure has the journal 'Cell'".
    /// With examples: concepts that the leading hits' captions share and the text lacks, each ready to add to
    /// it. They describe those figures, and are no diagnosis of the example.
    std::vector<std::string> described_as;
    unsigned by_meaning = 0;  ///< How many figures among the hits are Hit::by_meaning.
};

}  // namespace fovea
