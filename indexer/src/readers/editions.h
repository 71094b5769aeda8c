#pragma once

#include <tuple>
#include <unordered_map>

#include "readers/article.h"
#include "readers/document.h"
#include "readers/pmc_metadata.h"

namespace fovea::readers {

/// The ids that an article can go by, the best first: PMC id, DOI, PMID, and a hash of its citation.
std::vector<std::string> article_ids(const Article& article, const Document& document);

/// 2 for "PMC123.2.xml" or a file in "PMC123.2/". With `is_alone` in its file, also for "elife-00123-v2.xml".
/// Otherwise 0.
unsigned version_in_name(const fs::path& file, const std::string& pmc_id, bool is_alone);

/// Finds the versions of each article among all the inputs, and chooses one.
class Editions {
  public:
    void add(const Article& article, const Document& document);
    void add(const PmcMetadata& metadata, const Document& document);
    /// Call it once, after the last add().
    void settle();

    struct Choice {
        std::string id;  ///< The best that any version has.
        Edition edition;
        std::string license_code;  ///< From PMC's JSON.
        bool is_superseded = false;
    };
    Choice choose(const Article& article, const Document& document) const;
    /// Whether an earlier PDF had this DOI and another title, as the chapters of a book may.
    bool is_shared_doi(const Figure& printed);

  private:
    struct Copy {
        std::string id, folder;
        Edition edition;
    };
    struct Description {
        PmcMetadata metadata;
        std::string folder;
    };
    /// Compared in order: is published; is PMC's copy, whose version numbers are not the publisher's; its
    /// version; has the article's best id.
    using Rank = std::tuple<bool, bool, unsigned, bool>;

    std::pair<Choice, Rank> assess(const Copy& copy) const;
    const PmcMetadata* metadata_of(const Copy& copy) const;
    /// From hash to PMID to DOI to PMC id is three steps.
    std::string best_id(const std::string& id, int steps = 3) const;

    std::vector<Copy> copies_;
    std::unordered_multimap<std::string, Description> descriptions_;
    // These keys are in lower case, since DOIs ignore case.
    std::unordered_map<std::string, std::vector<std::string>> better_ids_;
    std::unordered_map<std::string, Rank> best_ranks_;
    std::unordered_map<std::string, std::string> printed_titles_;
};

}  // namespace fovea::readers
