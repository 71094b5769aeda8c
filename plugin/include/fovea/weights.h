#pragma once

#include "fovea/signal_table.h"

namespace fovea {

/// How much each reading of a query counts, beside a lexicon concept's 1.
struct TextWeights {
    double word_in_concept = 0.3;   ///< A word of a concept's name. Other words count 1.
    double supplied_concept = 0.3;  ///< A concept of a supplied vocabulary.
    double site = 0.3;              ///< The organ that a finding or an examination implies.
    double modality = 2;            ///< What the picture appears to be.
    double named_modality = 0.5;    ///< The modality that the text names.
    double part = 0.7;              ///< "Liver" and "enlarged", for "hepatomegaly".
    double phrase = 0.30;           ///< A concept's name exactly as typed.
    double proximity = 0.30;        ///< Neighbours in the query that are near each other in the text.
    double pointed = 0.1;           ///< A finding that a pointer marks.
    double k1 = 2.4, b = 0.6;       ///< BM25. An occurrence in an abstract counts 2.
    double panel_type = 1;          ///< What a panel appears to be, where that is finer than a modality.
    double same_panel = 0.3;        ///< A word or concept in the own text of a panel of the type asked for.
};

/// How much each signal counts in a fused score, beside the text's 1: a member for each of FOVEA_SIGNALS.
struct FusionWeights {
#define FOVEA_WEIGHT(name, weight, ...) double name = weight;
    FOVEA_SIGNALS(FOVEA_WEIGHT)
#undef FOVEA_WEIGHT
};

}  // namespace fovea
