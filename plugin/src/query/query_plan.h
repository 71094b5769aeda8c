#pragma once

#include <map>
#include <optional>

#include "fovea/weights.h"
#include "fovea/word_vectors.h"
#include "query/condition.h"

namespace fovea {

using Terms = std::vector<std::string>;

/// Terms that count as one, and how much. Both passes of a search weigh these.
struct ScoredTerms {
    enum Source {
        text,     ///< Stems and concepts, which are counted field by field.
        profile,  ///< Other terms that the text profile has.
        postings  ///< Pair terms, which it leaves out.
    };

    Terms terms;
    double TextWeights::*weight = nullptr;  ///< Null for 1.
    double share = 1;
    Source source = text;
    std::optional<WordId> word;  ///< Words near this one earn a part of the score.

    double weight_under(const TextWeights& weights) const {
        return share * (weight == nullptr ? 1 : weights.*weight);
    }
};

/// One thing that a query asks for.
struct Need {
    std::string typed;
    Condition condition;
    bool is_optional = true;  ///< A hit may lack it. Otherwise the query's operators decide.
};

struct QueryPlan {
    std::vector<ScoredTerms> scored;
    std::vector<Need> needs;
    std::vector<Token> words;  ///< Those that it asks for, in order.

    /// Empty if no need is optional.
    Xapian::Query everything_asked() const;
};

/// Keeps one entry for each list of terms: that with the largest weight.
void merge_repeats(std::vector<ScoredTerms>& scored, const TextWeights& weights);

/// Matches the figures that meet `admission`, and weighs them by `scored`.
Xapian::Query ranking_query(const Condition& admission, const std::vector<ScoredTerms>& scored,
                            const TextWeights& weights);

}  // namespace fovea
