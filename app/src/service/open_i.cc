// The search of NLM's Open-i, as its public clients call it.
#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "fovea/url_text.h"
#include "hit_json.h"
#include "service/figure_api.h"

namespace fovea::app {
namespace {

using Json = nlohmann::ordered_json;
/// Open-i's codes and what each stands for here. A code may appear more than once.
using Codes = std::vector<std::pair<std::string, std::string>>;

const Codes image_types{
    {"c", "ct"},          {"g", "diagram"},     {"m", "mr"},         {"mc", "photomicrograph"},
    {"p", "nuclear"},     {"ph", "photograph"}, {"u", "ultrasound"}, {"x", "radiograph"},
    {"x", "angiography"}, {"xg", ""},           {"xm", ""}};
const Codes licenses{
    {"by", "CC BY"}, {"bync", "CC BY-NC"}, {"byncnd", "CC BY-NC-ND"}, {"byncsa", "CC BY-NC-SA"}};
const Codes article_types{{"ab", "abstract"},       {"bk", "book-review"},
                          {"bf", "brief-report"},   {"cr", "case-report"},
                          {"dp", "data-paper"},     {"di", "discussion"},
                          {"ed", "editorial"},      {"ib", "in-brief"},
                          {"in", "introduction"},   {"lt", "letter"},
                          {"mr", "meeting-report"}, {"ma", "methods-article"},
                          {"ne", "news"},           {"ob", "obituary"},
                          {"pr", "product-review"}, {"ra", "research-article"},
                          {"rw", "review-article"}, {"sr", "systematic-review"},
                          {"ot", "other"}};
const Codes fields{{"t", "title"}, {"m", "mention"}, {"ab", "abstract"}, {"msh", "mesh"}, {"c", "caption"}};

/// The codes of a parameter, written "c,m" or "[c,m]".
std::set<std::string> take_codes(Parameters& parameters, const std::string& name, const Codes& known) {
    std::set<std::string> codes;
    for (const std::string& list : parameters.take_all(name)) {
        for (size_t begin = 0, end = 0; (begin = list.find_first_not_of("[], ", end)) != std::string::npos;) {
            end = list.find_first_of("[], ", begin);
            const std::string& code = *codes.insert(list.substr(begin, end - begin)).first;
            if (std::ranges::find(known, code, &Codes::value_type::first) == known.end())
                throw RequestError(fmt::format("this index cannot answer Open-i's {}={:.40}", name, code));
        }
    }
    return codes;
}

std::vector<std::string> meanings_of(const std::set<std::string>& codes, const Codes& known) {
    std::vector<std::string> meanings;
    for (const auto& [code, meaning] : known) {
        if (codes.contains(code) && !meaning.empty()) meanings.push_back(meaning);
    }
    return meanings;
}

std::string code_of(const std::string& meaning, const Codes& known) {
    const auto found = std::ranges::find(known, meaning, &Codes::value_type::second);
    return meaning.empty() || found == known.end() ? "" : found->first;
}

/// "xg" leaves out graphics, and "xm" figures with panels of several kinds.
void apply_image_types(const std::set<std::string>& codes, SearchRequest& request) {
    if (auto wanted = meanings_of(codes, image_types); !wanted.empty())
        request.filters["modality"] = std::move(wanted);
    std::string exclusions = codes.contains("xg") ? " -modality:diagram" : "";
    if (codes.contains("xm")) exclusions += " -modality:mixed";
    if (!exclusions.empty())
        request.text = request.text.empty() ? exclusions : fmt::format("({}){}", request.text, exclusions);
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
    return fmt::to_string(fmt::join(parts, separator));
}

/// Open-i's texts are HTML, which its clients show as such.
std::string html(const std::string& text) {
    return Snippet{.text = text}.html();
}

Json item_of(const Hit& hit) {
    const Figure& figure = hit.figure;
    const bool is_in_pmc = figure.article.starts_with("PMC");
    const auto date_part = [&](size_t begin, size_t size) {
        return figure.date.size() > begin ? figure.date.substr(begin, size) : "";
    };
    const auto picture = [&](std::string_view kind) {
        return hit.width > 0 ? '/' + picture_address(kind, hit.id) : "";
    };
    return {
        {"uid", figure.article.empty() ? hit.id : figure.article},
        {"pmcid", is_in_pmc ? figure.article.substr(3) : ""},
        {"pmid", figure.pmid},
        {"docSource", is_in_pmc ? "PMC" : ""},
        {"articleType", code_of(figure.article_type, article_types)},
        {"pmc_url",
         is_in_pmc ? "https://pmc.ncbi.nlm.nih.gov/articles/" + url_encoded(figure.article) + "/" : ""},
        {"pubMed_url",
         figure.pmid.empty() ? "" : "https://pubmed.ncbi.nlm.nih.gov/" + url_encoded(figure.pmid) + "/"},
        {"title", html(figure.title)},
        {"fulltext_html_url", figure.url.starts_with("http") ? figure.url : ""},
        {"journal_title", html(figure.journal)},
        {"journal_date", {{"day", date_part(8, 2)}, {"month", date_part(5, 2)}, {"year", date_part(0, 4)}}},
        {"authors", html(joined(figure.authors, ", "))},
        {"MeSH", {{"minor", figure.mesh}, {"major", Json::array()}}},
        {"ccLicense", code_of(figure.license, licenses)},
        {"abstract", html(figure.abstract)},
        {"image",
         {{"id", hit.id},
          {"caption", html(figure.caption)},
          {"mention", html(joined(figure.mentions, " "))},
          {"modalityMajor", code_of(hit.modality, image_types)}}},
        {"imgThumb", picture("thumbnail")},
        {"imgThumbLarge", picture("thumbnail")},
        {"imgGrid150", picture("thumbnail")},
        {"imgLarge", picture("image")}};
}

}  // namespace

Reply FigureApi::open_i_search(Parameters& parameters) {
    SearchRequest request{.text = parameters.take("query").value_or(""), .exact_total = true};
    const unsigned first = parameters.take_count("m", 1, 100'000).value_or(1);
    const unsigned last = parameters.take_count("n", first, first + 999).value_or(first + 9);
    request.offset = first - 1;
    request.limit = last - request.offset;
    std::vector<std::string> by_field = meanings_of(take_codes(parameters, "fields", fields), fields);
    for (std::string& field : by_field) field = fmt::format("{}:({})", field, request.text);
    if (!by_field.empty() && !request.text.empty()) request.text = joined(by_field, " OR ");

    apply_image_types(take_codes(parameters, "it", image_types), request);
    for (const auto& [name, filter, known] :
         {std::tuple{"lic", "license", &licenses}, {"at", "article_type", &article_types}}) {
        if (const auto codes = take_codes(parameters, name, *known); !codes.empty())
            request.filters[filter] = meanings_of(codes, *known);
    }
    // Only the values that change nothing are accepted for these.
    take_codes(parameters, "coll", {{"pmc", ""}});
    take_codes(parameters, "favor", {{"r", ""}});
    take_codes(parameters, "vid", {{"0", ""}});
    for (const char* name : {"sp", "sub", "hmp"}) take_codes(parameters, name, {});
    parameters.refuse_the_rest();

    request.use(weights_);
    const SearchResult result = searcher_.search(request);
    Json list = Json::array();
    for (const Hit& hit : result.hits) list.push_back(item_of(hit));
    return {dump_json({{"min", first},
                       {"max", last},
                       {"count", list.size()},
                       {"total", result.total},
                       {"list", std::move(list)}})};
}

}  // namespace fovea::app
