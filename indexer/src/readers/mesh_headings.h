#pragma once

#include <cstdint>
#include <pugixml.hpp>
#include <string>
#include <unordered_map>
#include <vector>

#include "fovea/figure.h"

namespace fovea::readers {

/// The MeSH headings of PubMed records, to be joined to figures by PMID or PMC id.
class MeshHeadings {
  public:
    void add(pugi::xml_node pubmed_article);
    /// A figure that has headings of its own keeps them.
    void join(Figure& figure) const;

  private:
    // A whole PubMed has 30,000 headings used 300 million times, so each is stored once.
    std::unordered_map<std::string, std::uint32_t> numbers_;
    std::vector<const std::string*> names_;
    std::unordered_map<std::string, std::vector<std::uint32_t>> by_pmid_;
    std::unordered_map<std::string, std::string> pmids_;
};

}  // namespace fovea::readers
