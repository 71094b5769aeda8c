#include "readers/mesh_headings.h"

#include "readers/article.h"
#include "readers/passage.h"

namespace fovea::readers {

void MeshHeadings::add(pugi::xml_node pubmed_article) {
    const pugi::xml_node citation = pubmed_article.child("MedlineCitation");
    std::vector<std::uint32_t> headings;
    for (const pugi::xml_node heading : citation.child("MeshHeadingList").children("MeshHeading")) {
        const auto [entry, is_new] =
            numbers_.try_emplace(text_of(heading.child("DescriptorName")), names_.size());
        if (is_new) names_.push_back(&entry->first);
        headings.push_back(entry->second);
    }
    const std::string pmid = text_of(citation.child("PMID"));
    if (headings.empty() || pmid.empty()) return;
    by_pmid_[pmid] = std::move(headings);
    const pugi::xml_node ids = pubmed_article.child("PubmedData").child("ArticleIdList");
    if (const std::string pmc = pmc_id(text_of(ids.find_child_by_attribute("IdType", "pmc"))); !pmc.empty())
        pmids_[pmc] = pmid;
}

void MeshHeadings::join(Figure& figure) const {
    const auto known = pmids_.find(figure.article);
    const auto found =
        by_pmid_.find(figure.pmid.empty() && known != pmids_.end() ? known->second : figure.pmid);
    if (found == by_pmid_.end() || !figure.mesh.empty()) return;
    for (const std::uint32_t number : found->second) figure.mesh.push_back(*names_[number]);
}

}  // namespace fovea::readers
