#include <algorithm>
#include <cmath>

#include "fovea/distance.h"
#include "fovea/region_list.h"
#include "fovea/signature_table.h"
#include "image_scores.h"

namespace fovea {
namespace {

// The part that a figure gets where it has nothing to compare: that of a cosine of 0.
constexpr float unrelated = 0.5F;
constexpr float counterexample_weight = 0.5F;
constexpr size_t leading_hits = 10;

// The signatures of each example. It is met by its best one.
using ExampleSignatures = std::vector<std::vector<Signature>>;

struct Likeness {
    ExampleSignatures wanted, unwanted;

    // Half the mean over the examples and half the best: they may show one thing, or several.
    static NearestSignature compare(const ExampleSignatures& examples,
                                    std::span<const Signature> signatures) {
        NearestSignature best;
        float sum = 0;
        for (const auto& example : examples) {
            float closest = -1;
            for (const Signature& signature : example) {
                const NearestSignature nearest = nearest_signature(signature, signatures);
                closest = std::max(closest, nearest.similarity);
                if (best.index < 0 || nearest.similarity > best.similarity) best = nearest;
            }
            sum += closest;
        }
        return {best.index, (best.similarity + sum / examples.size()) / 2};
    }

    // Returns the signature that matched, or -1.
    int measure(std::span<const Signature> signatures, std::optional<float>& part) const {
        if (wanted.empty() || signatures.empty()) return -1;
        auto [index, cosine] = compare(wanted, signatures);
        if (!unwanted.empty()) {
            cosine = (cosine - counterexample_weight * compare(unwanted, signatures).similarity) /
                     (1 + counterexample_weight);
        }
        part = (cosine + 1) / 2;
        return index;
    }
};

void collect(const std::vector<Example>& examples, ExampleSignatures& pictures, ExampleSignatures& regions) {
    for (const Example& example : examples) {
        pictures.push_back({example.whole.signature});
        if (example.regions.empty()) continue;
        regions.emplace_back();
        for (const Descriptor& region : example.regions) regions.back().push_back(region.signature);
    }
}

void sort_by_score(std::vector<RankedDocument>& documents) {
    std::vector<std::pair<double, size_t>> order(documents.size());
    for (size_t i = 0; i < order.size(); ++i) order[i] = {-documents[i].score, i};
    std::ranges::sort(order);
    std::vector<RankedDocument> sorted;
    sorted.reserve(order.size());
    for (const auto& entry : order) sorted.push_back(documents[entry.second]);
    documents = std::move(sorted);
}

// Two examples say little about a topic. The leading hits, on which text and examples agree, say more.
void add_consensus(std::span<RankedDocument> documents, double weight, ValueReader& values,
                   const Schema& schema) {
    std::vector<RankedDocument> leaders(std::min(leading_hits, documents.size()));
    std::ranges::partial_sort_copy(documents, leaders, [](const RankedDocument& a, const RankedDocument& b) {
        return std::tie(a.score, b.text_rank) > std::tie(b.score, a.text_rank);
    });
    std::array<float, sizeof(Signature)> sum{};
    float share = 1;
    for_each_value(leaders, values, schema.signatures_slot, [&](RankedDocument&, std::string_view value) {
        const SignatureTable table(value);
        for (size_t i = 0; i < sum.size() && !table.pictures.empty(); ++i)
            sum[i] += share * table.pictures[0][i];
        share *= 0.85F;
    });
    Descriptor centre;
    centre.set_signature(sum);
    for_each_value(documents, values, schema.signatures_slot,
                   [&](RankedDocument& document, std::string_view value) {
                       const SignatureTable table(value);
                       if (!table.pictures.empty())
                           document.parts.consensus =
                               (nearest_signature(centre.signature, table.pictures).similarity + 1) / 2;
                       document.score += weight * document.parts.consensus.value_or(unrelated);
                   });
}

// score = (text + wp picture + wr region + wq [has a pointer] + wc consensus) / the sum of the weights in use
void score_fused(std::span<RankedDocument> documents, const ImageQuery& query, ValueReader& values,
                 const Schema& schema) {
    Likeness pictures;
    Likeness regions;
    collect(query.examples, pictures.wanted, regions.wanted);
    collect(query.counterexamples, pictures.unwanted, regions.unwanted);
    // With counterexamples alone, every figure is equally far from what is wanted.
    if (pictures.wanted.empty()) pictures.wanted = {{Signature{}}};
    const bool has_text = documents[0].parts.text.has_value();
    const bool by_signature = query.descriptor.empty();
    FusionWeights weights = query.weights;
    if (regions.wanted.empty()) weights.region = weights.pointer = 0;
    if (!has_text || !by_signature) weights.consensus = 0;

    if (!by_signature) compare_by_name(documents, query, values, schema);
    for_each_value(
        documents, values, schema.signatures_slot, [&](RankedDocument& document, std::string_view value) {
            const SignatureTable table(value);
            ScoreParts& parts = document.parts;
            if (by_signature) {
                if (const int i = pictures.measure(table.pictures, parts.picture); i > 0)
                    document.panel = table.picture_box(i);
                if (const int i = regions.measure(table.regions, parts.region); i >= 0)
                    document.region = table.region_box(i);
            }
            document.score = parts.text.value_or(0) + weights.picture * parts.picture.value_or(unrelated) +
                             weights.region * parts.region.value_or(unrelated) +
                             (table.has_pointer ? weights.pointer : 0);
        });
    if (weights.consensus > 0) add_consensus(documents, weights.consensus, values, schema);
    const double most =
        (has_text ? 1 : 0) + weights.picture + weights.region + weights.pointer + weights.consensus;
    for (RankedDocument& document : documents) document.score = most > 0 ? document.score / most : 0;
}

// Figures with a pointer score above a half, and the others below it.
void score_as_paper(std::span<RankedDocument> documents, const ImageQuery& query, ValueReader& values,
                    const Schema& schema) {
    std::vector<Descriptor> wanted;
    for (const Example& example : query.examples) {
        if (example.regions.empty()) wanted.push_back(example.whole);
        wanted.insert(wanted.end(), example.regions.begin(), example.regions.end());
    }
    for_each_value(documents, values, schema.pointers_slot,
                   [&](RankedDocument& document, std::string_view value) {
                       const RegionList pointed(value);
                       const NearestRegion nearest = pointed.nearest(wanted, {});
                       if (nearest.index < 0) {
                           document.score = document.score / 2;
                           return;
                       }
                       document.parts.region = distance_to_similarity(nearest.distance);
                       document.region = pointed.box(nearest.index);
                       document.score = (1 + distance_to_similarity(nearest.distance)) / 2;
                   });
}

}  // namespace

std::vector<RankedDocument> by_text(const Xapian::MSet& hits) {
    std::vector<RankedDocument> documents;
    documents.reserve(hits.size());
    const double best = hits.get_max_attained();
    for (auto hit = hits.begin(); hit != hits.end(); ++hit) {
        // Rounded, because each shard adds a document's weights in an order of its own.
        const auto text = static_cast<float>(best > 0 ? hit.get_weight() / best : 0);
        documents.push_back({*hit, static_cast<unsigned>(documents.size()), text, {text}});
    }
    return documents;
}

void rank_by_image(std::vector<RankedDocument>& documents, const ImageQuery& query, ValueReader& values,
                   const Schema& schema) {
    if (documents.empty() || !query.reorders()) return;
    if (query.ranking == Ranking::paper) {
        score_as_paper(documents, query, values, schema);
    } else {
        score_fused(documents, query, values, schema);
    }
    sort_by_score(documents);
}

std::vector<RankedDocument> rerank(const Xapian::Database& database, const Xapian::MSet& hits,
                                   const ImageQuery& query, const Schema& schema) {
    std::vector<RankedDocument> documents = by_text(hits);
    ValueReader values({&database, 1}, nullptr);
    rank_by_image(documents, query, values, schema);
    return documents;
}

}  // namespace fovea
