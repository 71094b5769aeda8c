#include "query/citations.h"

#include <algorithm>

#include "fovea/plain_text.h"
#include "query/facets.h"

namespace fovea {
namespace {

// Reads a lower-case copy of the start of a query.
class CitationReader {
  public:
    explicit CitationReader(std::string_view text) : text_(lower_case(text.substr(0, 300))) {}

    /// The first of `starts` that comes next, if any does.
    bool skip(std::initializer_list<std::string_view> starts) {
        const auto* found =
            std::ranges::find_if(starts, [&](std::string_view start) { return rest().starts_with(start); });
        if (found != starts.end()) at_ += found->size();
        return found != starts.end();
    }

    std::string digits() {
        const std::string_view taken = rest().substr(0, rest().find_first_not_of("0123456789"));
        at_ += taken.size();
        return std::string(taken);
    }

    // A DOI may hold any punctuation, so only what closes the sentence or a bracket around it is left out.
    std::optional<Citation> doi() {
        const size_t first = at_;
        if (!skip({"10."}) || digits().size() < 4 || !skip({"/", "%2f"})) return {};
        std::string_view doi =
            std::string_view(text_).substr(first, text_.find_first_of(" \t\r\n\"", at_) - first);
        while (std::string_view(".,;").find(doi.back()) != doi.npos ||
               (doi.back() == ')' && std::ranges::count(doi, ')') > std::ranges::count(doi, '(')))
            doi.remove_suffix(1);
        Citation citation{first + doi.size(), "doi", std::string(doi)};
        for (size_t slash = 0; (slash = citation.value.find("%2f")) != std::string::npos;)
            citation.value.erase(slash, 2)[slash] = '/';
        return citation;
    }

    std::optional<Citation> ending(const char* filter, std::string value) {
        skip({"/"});
        skip({".", ",", ";"});
        if (!rest().empty() && !is_space(rest()[0]) && rest()[0] != ')') return {};
        return Citation{at_, filter, std::move(value)};
    }

    std::string_view rest() const { return std::string_view(text_).substr(at_); }

  private:
    std::string text_;
    size_t at_ = 0;
};

}  // namespace

std::optional<Citation> citation_at(std::string_view text, const Xapian::Database& database,
                                    const Schema& schema) {
    CitationReader in(text);
    const bool is_pmid_labelled = in.skip({"pmid: ", "pmid:", "pmid ", "pmid"});
    in.skip({"doi: ", "doi:", "doi ", "pmcid: ", "pmcid:", "pmcid "});
    in.skip({"https://", "http://"});
    in.skip({"www.", "dx."});
    const bool is_pubmed = in.skip({"pubmed.ncbi.nlm.nih.gov/", "ncbi.nlm.nih.gov/pubmed/"});
    in.skip({"doi.org/", "pmc.ncbi.nlm.nih.gov/articles/", "ncbi.nlm.nih.gov/pmc/articles/"});
    if (in.rest().starts_with("10.")) return in.doi();
    if (in.skip({"pmc"})) {
        const std::string number = in.digits();
        if (in.rest().size() > 1 && is_digit(in.rest()[1]) && in.skip({"."})) in.digits();
        return number.size() < 4 ? std::nullopt : in.ending("article", "PMC" + number);
    }
    const std::string number = in.digits();
    const bool is_labelled = !number.empty() && (is_pmid_labelled || is_pubmed);
    const bool is_known =
        number.size() >= 5 && number.size() <= 9 && database.term_exists(facet_term(schema, "pmid", number));
    return is_labelled || is_known ? in.ending("pmid", number) : std::nullopt;
}

}  // namespace fovea
