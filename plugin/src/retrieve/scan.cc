#include "query/facets.h"
#include "retrieve/matches.h"
#include "retrieve/retriever.h"

namespace fovea {
namespace {

class ScanRetriever final : public Retriever {
  public:
    explicit ScanRetriever(const Search& search) : search_(search) {}

    Nomination nominate(size_t /*count*/) override {
        const Xapian::Query pictures = pictures_query(search_);
        const bool takes_all = !search_.text.is_filtered && search_.text.hidden_terms.empty();
        return nominate_set(takes_all ? postings(search_.database, has_image_term(search_.index.schema))
                                      : all_matches(search_.database, pictures),
                            pictures, true);
    }

  private:
    const Search& search_;
};

}  // namespace

std::unique_ptr<Retriever> scan_retriever(Search& search) {
    return std::make_unique<ScanRetriever>(search);
}

}  // namespace fovea
