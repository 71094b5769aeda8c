#include "retrieve/shared_concepts.h"

#include <cmath>
#include <set>

#include "fovea/tagged_text.h"
#include "query/terms.h"

namespace fovea {
namespace {

std::set<ConceptNumber> affirmed_concepts(const std::string& caption, const Vocabularies& vocabularies) {
    constexpr size_t most_read = 4000;
    const TaggedText text = tag_text(tokenize(std::string_view(caption).substr(0, most_read)), vocabularies);
    std::set<ConceptNumber> numbers;
    for (const ConceptSpan& span : text.lexicon) {
        if (!text.is_denied(span.first)) numbers.insert(span.number);
    }
    return numbers;
}

class ConceptRetriever final : public Retriever {
  public:
    ConceptRetriever(Search& search, Xapian::Query query) : search_(search), query_(std::move(query)) {}

    Nomination nominate(size_t count) override {
        Xapian::Enquire enquire(search_.database);
        enquire.set_query(query_);
        enquire.set_weighting_scheme(text_weighting(search_.request.text_weights));
        enquire.set_sort_by_relevance_then_value(search_.index.schema.id_slot, false);
        const Xapian::MSet hits = enquire.get_mset(0, count);
        return nominate_set({hits.begin(), hits.end()}, query_, false);
    }

  private:
    Search& search_;
    Xapian::Query query_;
};

}  // namespace

std::vector<SharedConcept> shared_concepts(Search& search, std::span<const RankedDocument> ranked) {
    constexpr size_t leaders = 10, fewest = 3, most = 5;
    constexpr double decay = 0.8, least_share = 0.25, least_enrichment = 2;
    const Vocabularies& vocabularies = search.index.vocabularies;
    ranked = ranked.first(std::min(leaders, ranked.size()));
    std::map<ConceptNumber, std::pair<size_t, double>> counts_and_shares;
    double share_of_rank = (1 - decay) / (1 - std::pow(decay, ranked.size()));
    for (const RankedDocument& document : ranked) {
        const Figure figure = index_format::read_record(search.database.get_document(document.docid));
        for (const ConceptNumber number : affirmed_concepts(figure.caption, vocabularies)) {
            auto& [count, share] = counts_and_shares[number];
            ++count;
            share += share_of_rank;
        }
        share_of_rank *= decay;
    }
    // By share * log(enrichment), where enrichment is its share of the leaders over its share of the index.
    std::multimap<double, SharedConcept, std::greater<>> telling;
    for (const auto& [number, count_and_share] : counts_and_shares) {
        const auto& [count, share] = count_and_share;
        const Concept meant = vocabularies.lexicon.at(number);
        // "Axial" and "left" describe nothing on their own.
        if (count < fewest || share < least_share || meant.is("plane") || meant.is("attribute")) continue;
        std::string term = make_term(search.index.schema.lexicon_concept, meant.id);
        const double enrichment = share * search.database.get_doccount() /
                                  std::max<size_t>(count, search.database.get_termfreq(term));
        if (enrichment >= least_enrichment)
            telling.emplace(share * std::log(enrichment),
                            SharedConcept{std::string(meant.name), std::move(term)});
    }
    std::vector<SharedConcept> shared;
    for (auto entry = telling.begin(); entry != telling.end() && shared.size() < most; ++entry)
        shared.push_back(std::move(entry->second));
    return shared;
}

std::unique_ptr<Retriever> concept_retriever(Search& search, std::span<const SharedConcept> concepts,
                                             const Xapian::Query& population) {
    Xapian::Query any;
    for (const SharedConcept& shared : concepts) any |= Xapian::Query(shared.term);
    return std::make_unique<ConceptRetriever>(search,
                                              Xapian::Query(Xapian::Query::OP_FILTER, any, population));
}

}  // namespace fovea
