#include <fmt/format.h>

#include <algorithm>

#include "fovea/plain_text.h"
#include "readers/article.h"
#include "readers/passage.h"

namespace fovea::readers {
namespace {

std::string_view attribute(pugi::xml_node node, const char* name) {
    return node.attribute(name).value();
}

std::string first_text(pugi::xml_node within, std::string_view element) {
    return text_of(within.find_node([&](pugi::xml_node node) { return node.name() == element; }));
}

std::string author_name(pugi::xml_node contrib) {
    for (const pugi::xml_node holder :
         {contrib, contrib.child("collab-alternatives"), contrib.child("collab-wrap"),
          contrib.child("collab-wrap").child("collab-name-alternatives"),
          contrib.child("collab-name-alternatives")}) {
        for (const char* element : {"collab", "collab-name"}) {
            if (const pugi::xml_node group = holder.child(element)) return text_of(group);
        }
    }
    const std::string surname = first_text(contrib, "surname");
    if (surname.empty()) return first_text(contrib, "string-name");
    return std::string(trimmed(first_text(contrib, "given-names") + " " + surname));
}

void collect_keywords(pugi::xml_node group, std::vector<std::string>& keywords) {
    for (const pugi::xml_node child : group) {
        const std::string_view name = child.name();
        if (name == "kwd" || name == "compound-kwd-part") keywords.push_back(text_of(child));
        if (name == "nested-kwd" || name == "compound-kwd") collect_keywords(child, keywords);
    }
}

/// The day it came out, rather than that of its issue or of its release in PMC.
std::string publication_date(pugi::xml_node meta) {
    std::string best;
    int best_rank = 0;
    for (const pugi::xml_node date : meta.children("pub-date")) {
        const std::string_view type = attribute(date, date.attribute("pub-type") ? "pub-type" : "date-type");
        const int rank = type == "epub" || type.starts_with("pub")                ? 3
                         : type == "ppub" || type == "collection" || type.empty() ? 2
                                                                                  : 1;
        const std::string month = text_of(date.child("month"));
        const std::string day = month.empty() ? "" : text_of(date.child("day"));
        std::string iso = read_date(fmt::format("{} {} {}", text_of(date.child("year")), month, day)).iso;
        if (iso.empty()) iso = read_date(attribute(date, "iso-8601-date")).iso;
        if (rank <= best_rank || iso.empty()) continue;
        best = iso;
        best_rank = rank;
    }
    return best;
}

}  // namespace

Figure jats_metadata(pugi::xml_node article) {
    const pugi::xml_node meta = article.child("front").child("article-meta");
    Figure shared;
    for (const pugi::xml_node id : meta.children("article-id")) {
        const std::string_view type = attribute(id, "pub-id-type");
        if ((type == "pmc" || type == "pmcid" || type == "pmcid-ver") && shared.article.empty())
            shared.article = pmc_id(text_of(id));
        if (type == "pmid") shared.pmid = text_of(id);
        if (type == "doi" && shared.doi.empty()) shared.doi = text_of(id);
    }
    shared.title = text_of(meta.child("title-group").child("article-title"));
    if (const std::string subtitle = text_of(meta.child("title-group").child("subtitle")); !subtitle.empty())
        append_sentence(shared.title, subtitle);
    for (const pugi::xml_node part : meta) {
        const std::string_view name = part.name();
        if (name == "abstract" || name == "trans-abstract") {
            if (const std::string text = text_of(part); !text.empty()) append_sentence(shared.abstract, text);
        } else if (name == "kwd-group") {
            collect_keywords(part, shared.keywords);
        } else if (name == "contrib-group") {
            for (const pugi::xml_node contrib : part.children("contrib")) {
                const std::string_view role = attribute(contrib, "contrib-type");
                if (role.empty() || role == "author") shared.authors.push_back(author_name(contrib));
            }
        }
    }
    const pugi::xml_node journal = article.child("front").child("journal-meta");
    for (const char* element : {"journal-title", "abbrev-journal-title", "journal-id"}) {
        if (shared.journal.empty()) shared.journal = first_text(journal, element);
    }
    shared.article_type = attribute(article, "article-type");
    shared.date = publication_date(meta);
    return shared;
}

}  // namespace fovea::readers
