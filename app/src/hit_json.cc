#include "hit_json.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis_json.h"

namespace fovea::app {
namespace {

using Json = nlohmann::ordered_json;

Json hit_to_json(const Hit& hit) {
    Json json = Json::object();
    json.get_ref<Json::object_t&>().reserve(24);
    json["id"] = hit.id;
    json["score"] = hit.score;
    Json& parts = json["parts"] = Json::object();
    for (const auto& [name, part] : hit.parts.named()) {
        if (part) parts[name] = std::round(*part * 1e4) / 1e4;
    }
    if (hit.region) {
        json["region"] = box_to_json(*hit.region);
        json["region_kind"] = hit.region_is_pointed ? "pointed" : "guessed";
    }
    if (const auto& source = hit.source) {
        json["source"] = {{"box", box_to_json(source->in_figure)},
                          {"example", source->example},
                          {"example_box", box_to_json(source->in_example)},
                          {"mirrored", source->is_mirrored}};
    }
    if (hit.panel) json["panel"] = box_to_json(*hit.panel);
    for (const auto& [text, box] : hit.words)
        json["words"].push_back({{"text", text}, {"box", box_to_json(box)}});
    if (!hit.same_article.empty()) json["same_article"] = hit.same_article;
    if (!hit.lacks.empty()) json["lacks"] = hit.lacks;
    if (hit.by_meaning) json["by_meaning"] = true;
    json["snippet"] = hit.snippet.html();
    json["snippet_field"] = hit.snippet.field;
    json["has_pointer"] = hit.has_pointer;
    if (hit.width > 0) {
        json["width"] = hit.width;
        json["height"] = hit.height;
    }
    const Figure& figure = hit.figure;
    for (const auto& [name, text] : {std::pair{"modality", &hit.modality},
                                     {"utility", &hit.utility},
                                     {"panel_label", &hit.panel_label},
                                     {"panel_type", &hit.panel_type},
                                     {"label", &figure.label},
                                     {"caption", &figure.caption},
                                     {"title", &figure.title},
                                     {"article", &figure.article},
                                     {"pmid", &figure.pmid},
                                     {"doi", &figure.doi},
                                     {"url", &figure.url},
                                     {"journal", &figure.journal},
                                     {"date", &figure.date},
                                     {"license", &figure.license},
                                     {"license_version", &figure.license_version},
                                     {"license_url", &figure.license_url},
                                     {"image", &figure.image}}) {
        if (!text->empty()) json[name] = *text;
    }
    if (!figure.authors.empty()) json["authors"] = figure.authors;
    if (figure.page > 0) json["page"] = figure.page;
    if (figure.has_page_box()) json["page_box"] = figure.page_box;
    if (figure.retracted) json["retracted"] = true;
    return json;
}

}  // namespace

Json result_to_json(const SearchResult& result) {
    Json json{
        {"total", result.total}, {"total_is_exact", result.total_is_exact}, {"understood", Json::array()}};
    for (const auto& [text, role, meanings, denied, excluded] : result.understood) {
        json["understood"].push_back({{"text", text},
                                      {"role", role},
                                      {"meanings", meanings},
                                      {"denied", denied},
                                      {"excluded", excluded}});
    }
    if (!result.suggestion.empty()) json["suggestion"] = result.suggestion;
    if (result.full_matches) json["full_matches"] = *result.full_matches;
    if (!result.unmatched.empty()) json["unmatched"] = result.unmatched;
    if (!result.corrected.empty()) json["corrected"] = result.corrected;
    if (!result.described_as.empty()) json["described_as"] = result.described_as;
    if (!result.notes.empty()) json["notes"] = result.notes;
    if (result.by_meaning > 0) json["by_meaning"] = result.by_meaning;
    for (const auto& [name, counts] : result.facets) {
        Json& values = json["facets"][name] = Json::array();
        for (const auto& [value, count] : counts) values.push_back({{"value", value}, {"count", count}});
    }
    Json& hits = json["hits"] = Json::array();
    for (const Hit& hit : result.hits) hits.push_back(hit_to_json(hit));
    return json;
}

std::string dump_json(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace fovea::app
