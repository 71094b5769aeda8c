#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "fovea/signal_table.h"

namespace fovea {

/// An occurrence in a field counts weight / (1 - b + b * the field's length / its mean length).
struct FieldWeight {
    double weight = 1, b = 0.5;
};

/// How much each reading of a query counts, beside a plain word's 1. docs/method.md has the formula, and how
/// the defaults were fitted.
struct TextWeights {
    double word_in_concept = 0.21;   ///< A word of a concept's name.
    double supplied_concept = 0.23;  ///< A concept of a supplied vocabulary.
    double site = 0.32;              ///< The organ that a finding or an examination implies.
    double modality = 2.06;          ///< What the picture appears to be.
    double named_modality = 0.38;    ///< The modality that the text names.
    double part = 0.64;              ///< "Liver" and "enlarged", for "hepatomegaly".
    double phrase = 0.21;            ///< A concept's name exactly as typed.
    double proximity = 0.23;         ///< Neighbours in the query that are near each other in the text.
    double pointed = 0.1;            ///< A finding that a pointer marks.
    double k1 = 2.4, b = 0.6;        ///< BM25, in the first pass. An occurrence in an abstract counts 2.
    double panel_type = 1.2;         ///< What a panel appears to be, where that is finer than a modality.
    double same_panel = 0.35;        ///< A word or concept in the own text of a panel of the type asked for.
    double lexicon_concept = 0.67;   ///< A concept of the lexicon.
    double broader = 0.2;            ///< "Flowchart", for "PRISMA".

    /// BM25F, by which the leading hits are scored again.
    FieldWeight caption{1.2, 0.65}, mention{0.7, 0.95}, inside{1.05, 0.68}, title{2.16, 0.63},
        abstract{1.04, 0.61};
    FieldWeight keyword{0.71, 0.62};  ///< Also MeSH headings and the outcome.
    FieldWeight heading{0.49, 0.48};  ///< The caption's first sentence, beside what it counts in the caption.
    double own_text = 0.19;           ///< The score of the figure's own fields alone, without the article's.
    double sub_caption = 0.042;       ///< The terms that its best sub-caption has together.
    double near_word = 0.43;          ///< A near word, as a share of an occurrence.
    double near_floor = 0.27;         ///< The cosine at which a word starts to be near.
    double likeness = 0.13;           ///< The cosine of the request's text_vector() with the caption's.
    double rarity = 0.65;             ///< The power to which a term's inverse document frequency is raised.
    double with_image = 0.05;         ///< The share of its score that a figure gains by having its picture.
    double full_match =
        0.5;  ///< And that which a full match gains among examples, where it does not simply come first.
};

/// How much each signal counts in a fused score, beside the text's 1: a member for each of FOVEA_SIGNALS.
struct FusionWeights {
#define FOVEA_WEIGHT(name, weight, ...) double name = weight;
    FOVEA_SIGNALS(FOVEA_WEIGHT)
#undef FOVEA_WEIGHT
};

struct Weights {
    TextWeights text;
    FusionWeights fusion;
};

/// From JSON such as {"text": {"caption": 3, "caption_b": 0.5}, "fusion": {"picture": 0.4}}. Those that it
/// leaves out keep their defaults. Throws RequestError for an unknown name or a value out of range.
Weights weights_from_json(std::string_view json);
std::string weights_to_json(const Weights& weights);

/// The same from a file, or the defaults if the path is empty. Throws Error, naming the file.
Weights read_weights(const std::filesystem::path& file);

}  // namespace fovea
