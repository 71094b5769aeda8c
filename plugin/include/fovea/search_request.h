#pragma once

#include <array>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "fovea/analysis.h"
#include "fovea/encoder_name.h"
#include "fovea/weights.h"

namespace fovea {

/// With no example image all three give the text order.
enum class Ranking {
    fused,  ///< Text, picture and region scores combined, less a penalty for having no pointer.
    paper,  ///< You et al. 4.2: by pointer region alone, then the figures without a pointer in text order.
    text,
};
constexpr std::array<std::string_view, 3> ranking_names{"fused", "paper", "text"};

/// Throws RequestError for any other name.
Ranking ranking_named(std::string_view name);

/// By date, full matches still come first, and figures without a date last.
enum class Order { relevance, newest, oldest };
constexpr std::array<std::string_view, 3> order_names{"relevance", "newest", "oldest"};

/// Throws RequestError for any other name.
Order order_named(std::string_view name);

/// The names of the facets, each of which is also a filter. docs/queries.md lists their values.
extern const std::span<const std::string_view> facet_names;
/// A figure must have one of the values of each filter.
using Filters = std::map<std::string, std::vector<std::string>>;

/// A query as an index's encoder and its records' own vectors see it. Each member is a list of examples, as
/// VectorSignal takes them. A Searcher fills it.
struct EncodedQuery {
    std::vector<std::vector<Vector>> words;     ///< Compared with figures' texts.
    std::vector<std::vector<Vector>> depicted;  ///< The same, compared with their pictures.
    std::vector<std::vector<Vector>> pictures, own;

    /// The stored vectors of an indexed figure.
    void add_example(const Analysis& analysis);
    bool empty() const { return words.empty() && depicted.empty() && pictures.empty() && own.empty(); }
};

/// How hits are compared with example images.
struct ImageQuery {
    Ranking ranking = Ranking::fused;
    std::vector<Example> examples;
    std::vector<Example> counterexamples;  ///< "Less like these." Only `fused` uses them.
    /// What `fused` compares: empty for signatures, or lab, gist, phog, gist+r, phog+r, or the name of a
    /// stored optional descriptor.
    std::string descriptor;
    FusionWeights weights;
    EncodedQuery encoded;

    bool uses_optional_descriptor() const;
    bool reorders() const {
        return ranking != Ranking::text &&
               (!examples.empty() || (ranking == Ranking::fused && !counterexamples.empty()));
    }
};

/// Throws RequestError past the limit.
void check_example_count(size_t count);

struct SearchRequest {
    std::string text;                         ///< In the syntax of docs/queries.md.
    std::vector<std::string> required_words;  ///< Each is plain text that every hit must have.
    Filters filters;                          ///< Also takes those without a facet, such as "article".

    ImageQuery image;
    /// descriptor_model_id() of the code that described image.examples, which must be the index's.
    /// Leave it empty for examples that came from the index itself.
    std::string example_model;
    std::vector<std::string> like,
        unlike;  ///< Ids of indexed figures, added to the examples and counterexamples. The latter are never
                 ///< hits.

    unsigned offset = 0, limit = 10;
    unsigned depth = 1000;          ///< How many text hits are re-ranked. The rest follow in text order.
    bool group_by_article = false;  ///< One hit for each article: its best figure.
    bool facets = false;            ///< Count them, over every match.
    bool details = true;            ///< Without it, hits have no record, labels or snippet.
    bool exhaustive = false;  ///< Score every figure in a search by image alone, however many there are.
    TextWeights text_weights;
    bool exact_total = false;  ///< Count every match, however many there are.
    unsigned most_scanned =
        20'000;                 ///< Among more figures than this, a search by image alone is approximate.
    bool sources_only = false;  ///< Give only the figures of which an example is a verified copy.
    Order order = Order::relevance;  ///< A search with examples is by relevance only.
    std::vector<float> embedding;    ///< Compared with the vectors that records brought.
    /// Each decodes an example, if the index has an image encoder. add_example() fills it.
    std::vector<std::function<std::vector<RgbPicture>()>> example_pictures;

    void use(const Weights& weights) {
        text_weights = weights.text;
        image.weights = weights.fusion;
    }
};

}  // namespace fovea
