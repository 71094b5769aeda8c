#include <map>
#include <nlohmann/json.hpp>

#include "fovea/abbreviations.h"
#include "fovea/error.h"
#include "fovea/plain_text.h"
#include "readers/article.h"
#include "readers/citations.h"
#include "readers/passage.h"

namespace fovea::readers {
namespace {

using Infons = std::map<std::string, std::string>;

struct BiocPassage {
    Infons infons;
    std::string text;
};

/// From "surname:Berhan;given-names:Asres".
std::string author_name(std::string_view written) {
    std::string name;
    for (const std::string_view part : split_list(written, ";")) {
        if (part.starts_with("surname:")) name += part.substr(8);
        if (part.starts_with("given-names:")) name.insert(0, std::string(part.substr(12)) + " ");
    }
    return name;
}

void read_front(BiocPassage& front, Figure& shared) {
    shared.title = front.text;
    if (const std::string id = pmc_id(front.infons["article-id_pmc"]); !id.empty()) shared.article = id;
    shared.pmid = front.infons["article-id_pmid"];
    shared.doi = front.infons["article-id_doi"];
    shared.date = read_date(front.infons["year"]).iso;
    shared.journal = front.infons["journal-title"];
    shared.keywords = {front.infons["kwd"]};
    for (int i = 0; front.infons.contains("name_" + std::to_string(i)); ++i)
        shared.authors.push_back(author_name(front.infons["name_" + std::to_string(i)]));
}

/// PMC's BioC drops labels and links, so a figure's number is the one in its id, or else its place.
void find_mentions(const std::vector<std::string_view>& paragraphs, Article& article) {
    std::map<int, size_t> by_number;
    for (size_t i = 0; i < article.figures.size(); ++i) {
        const std::string& id = article.figures[i].id;
        const int number = figure_number(std::string_view(id).substr(id.find_last_not_of("0123456789") + 1));
        by_number.emplace(number > 0 ? number : i + 1, i);
    }
    for (const std::string_view paragraph : paragraphs) {
        const Sentences sentences(paragraph);
        for (const Citation& citation : find_citations(paragraph)) {
            if (const auto found = by_number.find(citation.figure); found != by_number.end())
                add_mention(article.figures[found->second].mentions, sentences.at(citation.offset));
        }
    }
}

Article article_of(const std::string& id, Infons infons, std::vector<BiocPassage> passages) {
    Article article;
    // A bare number is a PMC id in PMC's own BioC, whose front passage says so, and a PMID elsewhere.
    if (id.starts_with("PMC")) article.shared.article = pmc_id(id);
    article.license = license_in(infons["license"]);
    std::vector<std::string_view> paragraphs;
    for (BiocPassage& passage : passages) {
        const std::string type = passage.infons["type"];
        if (type == "front" || (type == "title" && article.shared.title.empty())) {
            read_front(passage, article.shared);
            article.license = stricter(article.license, license_in(passage.infons["license"]));
            article.owners = owners_of(article.shared);
        } else if (type.starts_with("abstract")) {
            append_sentence(article.shared.abstract, passage.text);
        } else if (type.starts_with("fig")) {
            if (article.figures.empty() || article.figures.back().id != passage.infons["id"])
                article.figures.push_back(
                    {.id = passage.infons["id"], .graphics = {{passage.infons["file"]}}});
            append_sentence(article.figures.back().caption, passage.text);
        } else if (type == "paragraph") {
            paragraphs.push_back(passage.text);
            list_abbreviations(passage.text, article.shared.abbreviations);
        }
    }
    find_mentions(paragraphs, article);
    return article;
}

Infons xml_infons(pugi::xml_node parent) {
    Infons infons;
    for (const pugi::xml_node infon : parent.children("infon"))
        infons[infon.attribute("key").value()] = text_of(infon);
    return infons;
}

Infons json_infons(const nlohmann::json& parent) {
    Infons infons;
    if (!parent.contains("infons")) return infons;
    for (const auto& [key, value] : parent["infons"].items()) {
        if (value.is_string()) infons[key] = value;
    }
    return infons;
}

}  // namespace

Article bioc_article(pugi::xml_node document) {
    std::vector<BiocPassage> passages;
    for (const pugi::xml_node passage : document.children("passage"))
        passages.push_back({xml_infons(passage), text_of(passage.child("text"))});
    return article_of(text_of(document.child("id")), xml_infons(document), std::move(passages));
}

bool read_bioc_json(std::string_view text, const std::function<void(Article&&)>& take) {
    bool is_bioc = false;
    // Each document is handled and dropped as it closes, so the tree stays small.
    const auto on_event = [&](int depth, nlohmann::json::parse_event_t event, nlohmann::json& value) {
        if (depth > 64) throw Error("its JSON is nested too deeply to be BioC");
        if (event != nlohmann::json::parse_event_t::object_end || !value.contains("passages")) return true;
        is_bioc = true;
        std::vector<BiocPassage> passages;
        for (const nlohmann::json& passage : value["passages"])
            passages.push_back({json_infons(passage), passage.value("text", "")});
        take(article_of(value.value("id", ""), json_infons(value), std::move(passages)));
        return false;
    };
    try {
        [[maybe_unused]] const auto rest = nlohmann::json::parse(text, on_event);
    } catch (const nlohmann::json::exception& error) {
        throw Error("not valid BioC JSON: " + std::string(error.what()).substr(0, 160));
    }
    return is_bioc;
}

}  // namespace fovea::readers
