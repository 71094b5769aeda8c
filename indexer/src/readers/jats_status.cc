#include <optional>

#include "fovea/plain_text.h"
#include "readers/article.h"
#include "readers/passage.h"
#include "readers/words.h"

namespace fovea::readers {
namespace {

std::string_view attribute(pugi::xml_node node, const char* name) {
    return node.attribute(name).value();
}

/// Calls `visit` with each element of that name below `root`.
void for_each_named(pugi::xml_node root, std::string_view name,
                    const std::function<void(pugi::xml_node)>& visit) {
    root.find_node([&](pugi::xml_node node) {
        if (node.name() == name) visit(node);
        return false;
    });
}

/// PMC's and publishers' flags: "pmc-prop-manuscript", "is-retracted". Nothing if none has the word.
std::optional<bool> flag(pugi::xml_node meta, std::string_view word) {
    std::optional<bool> value;
    for_each_named(meta, "custom-meta", [&](pugi::xml_node entry) {
        const std::string name = name_key(entry.child_value("meta-name"));
        for (const std::string prefix : {"is", "pmcprop", "pmcstatus"}) {
            if (name == prefix + std::string(word)) value = is_yes(text_of(entry.child("meta-value")));
        }
    });
    return value;
}

Edition edition_of(pugi::xml_node article, pugi::xml_node meta, const Figure& shared) {
    unsigned of_pmc = 0, of_publisher = 0;
    bool is_draft = shared.article_type == "preprint" || Words(shared.journal).has("biorxiv|medrxiv");
    for_each_named(meta, "article-version", [&](pugi::xml_node version) {
        const std::string text = text_of(version), type(attribute(version, "article-version-type"));
        unsigned& number = type == "pmc-version" ? of_pmc : of_publisher;
        if (number == 0) number = version_number(text);
        const Words stage(text + ' ' + type + ' ' + version.attribute("vocab-term").value());
        is_draft = is_draft || stage.has("manuscript|preprint|am|aam|ao|smur|author s original");
    });
    // PMC's older files say <?properties manuscript?>.
    bool is_deposit = false;
    for (const pugi::xml_node instruction : article.children("properties"))
        is_deposit = is_deposit || Words(instruction.value()).has("manuscript");
    for (const pugi::xml_node id : meta.children("article-id")) {
        if (attribute(id, "pub-id-type") == "pmcid-ver") of_pmc = pmc_version(text_of(id));
        // Publishers also use this type for the number of a submission, so only PMC's prefixes count.
        if (attribute(id, "pub-id-type").starts_with("manuscript"))
            is_deposit = is_deposit || Words(text_of(id)).has("nihms*|nihpa*|ems*|ukms*|hhspa*|cams*");
    }
    is_deposit = is_deposit || meta.find_child_by_attribute("pub-date", "pub-type", "nihms-submitted");
    is_draft = is_draft || flag(meta, "manuscript").value_or(is_deposit) || flag(meta, "preprint") == true;
    return {!is_draft, of_pmc > 0 ? of_pmc : of_publisher};
}

void add_link(ArticleIds& ids, std::string_view type, const std::string& value) {
    const std::string lower = lower_case(value);
    const std::vector<std::string_view> path = split_list(lower, "/");
    if (path.empty()) return;
    if (const std::string doi = bare_doi(value); doi.starts_with("10."))
        ids.doi = doi;
    else if (type.starts_with("pmc") || path.back().starts_with("pmc"))
        ids.pmc_id = pmc_id(path.back());
    else if ((type == "pubmed" || type == "pmid" || lower.find("pubmed") != std::string::npos) &&
             is_number(path.back()))
        ids.pmid = path.back();
}

ArticleIds target_of(pugi::xml_node related) {
    ArticleIds ids;
    add_link(ids, attribute(related, "ext-link-type"), related.attribute("href").value());
    for_each_named(related, "pub-id",
                   [&](pugi::xml_node id) { add_link(ids, attribute(id, "pub-id-type"), text_of(id)); });
    for_each_named(related, "ext-link", [&](pugi::xml_node link) {
        add_link(ids, attribute(link, "ext-link-type"), link.attribute("href").value());
    });
    return ids;
}

}  // namespace

void read_jats_status(pugi::xml_node element, Article& article) {
    const pugi::xml_node meta = element.child("front").child("article-meta");
    Figure& shared = article.shared;
    const std::string type = lower_case(shared.article_type);
    article.edition = edition_of(element, meta, shared);
    article.is_retraction_notice = type == "retraction";
    bool is_retracted = flag(meta, "retracted") == true || shared.title.starts_with("RETRACTED:") ||
                        shared.title.starts_with("RETRACTED ARTICLE:");
    std::vector<ArticleIds> corrected;
    for_each_named(article.is_retraction_notice ? element : meta, "related-article",
                   [&](pugi::xml_node related) {
                       const std::string_view relation = attribute(related, "related-article-type");
                       if (relation == "retraction-forward") is_retracted = true;
                       if (relation == "retracted-article" && type != "partial-retraction" &&
                           type != "expression-of-concern")
                           article.retracts.push_back(target_of(related));
                       if (relation == "corrected-article") corrected.push_back(target_of(related));
                   });
    // Some publishers tag every notice's link as a correction's.
    if (article.is_retraction_notice && article.retracts.empty()) article.retracts = corrected;
    shared.retracted = is_retracted && !article.is_retraction_notice;
}

}  // namespace fovea::readers
