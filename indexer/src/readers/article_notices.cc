#include "readers/article_notices.h"

#include "fovea/plain_text.h"
#include "readers/passage.h"

namespace fovea::readers {
namespace {

std::string surest_id(const ArticleIds& ids) {
    return !ids.pmc_id.empty() ? ids.pmc_id : !ids.pmid.empty() ? ids.pmid : lower_case(ids.doi);
}

/// By the surest id that both have, since different articles may share a DOI.
bool is_same_article(const ArticleIds& a, const ArticleIds& b) {
    if (!a.pmc_id.empty() && !b.pmc_id.empty()) return a.pmc_id == b.pmc_id;
    if (!a.pmid.empty() && !b.pmid.empty()) return a.pmid == b.pmid;
    return !a.doi.empty() && lower_case(a.doi) == lower_case(b.doi);
}

}  // namespace

void ArticleNotices::add_pubmed(pugi::xml_node pubmed_article) {
    const pugi::xml_node citation = pubmed_article.child("MedlineCitation");
    const pugi::xml_node list = pubmed_article.child("PubmedData").child("ArticleIdList");
    const ArticleIds ids{pmc_id(text_of(list.find_child_by_attribute("IdType", "pmc"))),
                         text_of(citation.child("PMID")),
                         text_of(list.find_child_by_attribute("IdType", "doi"))};
    if (ids.pmid.empty()) return;
    for (const pugi::xml_node type : citation.child("Article").child("PublicationTypeList").children()) {
        if (name_key(type.child_value()) == "retractedpublication") add_retraction(ids);
    }
    for (const pugi::xml_node link : citation.child("CommentsCorrectionsList").children()) {
        const std::string_view relation = link.attribute("RefType").value();
        const std::string other = text_of(link.child("PMID"));
        if (relation == "RetractionIn") add_retraction(ids);
        if (relation == "RetractionOf" && other != ids.pmid) add_retraction({.pmid = other});
    }
    PubmedRecord record{ids.pmc_id, ids.doi};
    for (const pugi::xml_node heading : citation.child("MeshHeadingList").children("MeshHeading")) {
        const auto [entry, is_new] =
            numbers_.try_emplace(text_of(heading.child("DescriptorName")), names_.size());
        if (is_new) names_.push_back(&entry->first);
        record.headings.push_back(entry->second);
    }
    if (record.headings.empty()) return;
    by_pmid_[ids.pmid] = std::move(record);
    if (!ids.pmc_id.empty()) pmids_[ids.pmc_id] = ids.pmid;
}

void ArticleNotices::add_article(const Article& article) {
    const ArticleIds own = ids_of(article.shared);
    if (article.shared.retracted) add_retraction(own);
    if (article.is_retraction_notice) retraction_notices_.insert(surest_id(own));
    for (const ArticleIds& other : article.retracts) add_retraction(other);
}

void ArticleNotices::add_retraction(const ArticleIds& ids) {
    if (surest_id(ids).empty()) return;
    const auto [entry, is_new] = retracted_.insert(ids);
    for (const std::string& id : {ids.pmc_id, ids.pmid, lower_case(ids.doi)}) {
        if (is_new && !id.empty()) retracted_by_id_.emplace(id, &*entry);
    }
}

bool ArticleNotices::join_headings(Figure& figure) const {
    const auto known = pmids_.find(figure.article);
    const auto found =
        by_pmid_.find(figure.pmid.empty() && known != pmids_.end() ? known->second : figure.pmid);
    if (found == by_pmid_.end() || !figure.mesh.empty()) return false;
    for (const std::uint32_t number : found->second.headings) figure.mesh.push_back(*names_[number]);
    return true;
}

bool ArticleNotices::is_retracted(const ArticleIds& ids) const {
    if (retraction_notices_.contains(surest_id(ids))) return false;
    const auto known = pmids_.find(ids.pmc_id);
    const ArticleIds full{ids.pmc_id, ids.pmid.empty() && known != pmids_.end() ? known->second : ids.pmid,
                          ids.doi};
    for (const std::string& id : {full.pmc_id, full.pmid, lower_case(full.doi)}) {
        for (auto [found, end] = retracted_by_id_.equal_range(id); found != end; ++found) {
            if (is_same_article(full, *found->second)) return true;
        }
    }
    return false;
}

void ArticleNotices::for_each(const std::function<void(const ArticleNotice&)>& take) const {
    for (const auto& [pmid, record] : by_pmid_) {
        ArticleNotice notice{record.pmc_id, pmid, record.doi};
        for (const std::uint32_t number : record.headings) notice.mesh.push_back(*names_[number]);
        notice.retracted = is_retracted({record.pmc_id, pmid, record.doi});
        take(notice);
    }
    for (const ArticleIds& ids : retracted_) {
        const auto record = by_pmid_.find(ids.pmid);
        const bool was_given = record != by_pmid_.end() && record->second.pmc_id == ids.pmc_id;
        if (!was_given && !retraction_notices_.contains(surest_id(ids)))
            take({.pmc_id = ids.pmc_id, .pmid = ids.pmid, .doi = ids.doi, .retracted = true});
    }
}

}  // namespace fovea::readers
