#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "fovea/search_request.h"

namespace fovea {

/// What some figures have of one query. It can be scored under any weights without the index.
struct TextEvidence {
    /// One of the query's ScoredTerms.
    struct Term {
        double TextWeights::*weight = nullptr;  ///< Null for 1.
        float share = 1;
        float idf = 0;
    };
    /// A figure has a term in one place, or a word near it.
    struct Occurrence {
        std::uint32_t term = 0;
        std::uint8_t place = 0;
        float count = 0;
        float nearest = 0;  ///< The cosine of the nearest word, if the count is 0.
    };
    struct Figure {
        std::vector<Occurrence> occurrences;  ///< Those of one term lie together.
        std::array<float, 12> lengths{};      ///< Of each place, over its mean.
        float likeness = 0;
        bool has_image = false;
        bool is_full_match = false;
    };

    std::vector<Term> terms;
    std::vector<Figure> figures;

    /// One for each figure. docs/method.md has the formula.
    std::vector<float> scores(const TextWeights& weights) const;
    /// With examples, full matches have a bonus in place of coming first.
    std::vector<float> scores_beside_examples(const TextWeights& weights) const;
};

/// The leading hits of a search by text alone.
struct LeadingHits {
    std::vector<std::string> ids;
    size_t full_matches = 0;  ///< These come first.
    TextEvidence evidence;
};

/// For each request, for fitting weights. Throws as Searcher::search does.
std::vector<LeadingHits> leading_hits(const std::filesystem::path& index,
                                      std::span<const SearchRequest> requests);

}  // namespace fovea
