#pragma once

#include "retrieve/shared_concepts.h"

namespace fovea {

struct Candidate {
    RankedDocument document;
    std::string id;
    std::vector<std::string> same_article;
};

/// Refines the candidates of some retrievers with the signals, as FAISS's IndexRefine does those of its base
/// index. The first retriever's leading hits and all of the others' are re-ranked together. The rest of the
/// first one's follow in their own order.
class Cascade {
  public:
    Cascade(Search& search, std::vector<std::unique_ptr<Retriever>> retrievers)
        : search_(search), retrievers_(std::move(retrievers)) {}

    /// At least the first `count` of the ranking, if it is that long.
    std::vector<Candidate> top(size_t count);
    /// What the first retriever gave for the last call, and the total.
    const Nomination& nomination() const { return nomination_; }
    /// What the captions of the leading hits share, in a search with examples.
    const std::vector<SharedConcept>& shared() const { return shared_; }

  private:
    /// Returns whether any was new to the head.
    bool add_nominees(const Nomination& others, std::vector<RankedDocument>& head,
                      std::vector<RankedDocument>& tail);
    /// Ranks the head. If it lacks some matches, the concepts that its leaders share nominate more of them.
    void rank_with_feedback(std::vector<RankedDocument>& head, std::vector<RankedDocument>& tail);
    void read_ids(std::vector<Candidate>& candidates);

    Search& search_;
    std::vector<std::unique_ptr<Retriever>> retrievers_;
    Nomination nomination_;
    std::vector<SharedConcept> shared_;
    unsigned next_rank_ = 0;
};

/// One value of each candidate, as ValueReader::read gives it.
std::vector<std::string_view> read_values(Search& search, Xapian::valueno slot,
                                          std::span<const Candidate> candidates);

}  // namespace fovea
