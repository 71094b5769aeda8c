#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <unordered_map>

#include "readers/article.h"

namespace fovea::readers {

/// What sources say about articles that other files hold: PubMed's MeSH headings, and retractions.
class ArticleNotices {
  public:
    void add_pubmed(pugi::xml_node pubmed_article);
    /// Its own retraction, or those that it announces.
    void add_article(const Article& article);
    void add_retraction(const ArticleIds& ids);

    /// Gives it PubMed's headings, by PMID or PMC id, unless it has some. True if it did.
    bool join_headings(Figure& figure) const;
    bool is_retracted(const ArticleIds& ids) const;
    void for_each(const std::function<void(const ArticleNotice&)>& take) const;

  private:
    struct PubmedRecord {
        std::string pmc_id, doi;
        std::vector<std::uint32_t> headings;
    };

    // A whole PubMed has 30,000 headings used 300 million times, so each is stored once.
    std::unordered_map<std::string, std::uint32_t> numbers_;
    std::vector<const std::string*> names_;
    std::map<std::string, PubmedRecord> by_pmid_;
    std::unordered_map<std::string, std::string> pmids_;

    std::set<ArticleIds> retracted_;
    std::unordered_multimap<std::string, const ArticleIds*> retracted_by_id_;
    std::set<std::string> retraction_notices_;  ///< The PMC id, else PMID, else DOI, of each.
};

}  // namespace fovea::readers
