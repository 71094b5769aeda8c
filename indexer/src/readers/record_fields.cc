#include "readers/record_fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>

#include "fovea/plain_text.h"
#include "readers/article.h"

namespace fovea::readers {
namespace {

/// Beside each field's own name.
const std::map<std::string_view, std::string_view> aliases{
    {"id", "figureid imageid uid figid imgid"},
    {"image",
     "imagepath imagefile imagefilename imagename imgpath imgfile imgname img figurepath figurefile "
     "filename filepath file path name"},
    {"label", "figurelabel figlabel"},
    {"caption", "figurecaption figcaption imagecaption captiontext figurelegend legend description text"},
    {"title", "articletitle papertitle"},
    {"article", "articleid"},
    {"pmid", "pubmedid"},
    {"url", "link"},
    {"journal", "journaltitle journalname"},
    {"license", "licence licensecode"},
    {"license_version", "licenceversion"},
    {"license_url", "licenceurl licenselink licencelink"},
    {"date", "publicationdate pubdate published year publicationyear"},
    {"mentions", "mention"},
    {"mesh", "meshterms meshheadings"},
    {"keywords", "keyword tags"},
    {"authors", "author"}};

/// As pandas, R, SQL and spreadsheets write a gap. Only "NaN" is never prose.
bool is_missing(std::string_view column, std::string_view value) {
    if (column == "id") return false;
    if (value == "NaN" || value == "nan") return true;
    const bool is_prose = column == "caption" || column == "title" || column == "abstract" ||
                          column == "outcome" || column == "label" || is_list_field(column);
    constexpr std::array<std::string_view, 9> gaps{"NA",  "N/A",  "n/a",  "#N/A", "<NA>",
                                                   "NaT", "None", "null", "NULL"};
    return !is_prose && std::ranges::count(gaps, value) > 0;
}

}  // namespace

const std::vector<Column>& record_columns() {
    static const auto headings = [] {
        std::vector<std::pair<std::string_view, std::string>> all;
        const auto add = [&](std::string_view name) {
            const auto found = aliases.find(name);
            all.emplace_back(
                name, fmt::format("{} {}", name_key(name), found != aliases.end() ? found->second : ""));
        };
        for (const auto& field : figure_text_fields) add(field.name);
        for (const auto& field : figure_list_fields) add(field.name);
        all.emplace_back("pmcid", "pmcid pmc");
        all.emplace_back("page", "page");
        all.emplace_back("page_box", "pagebox");
        all.emplace_back("retracted", "retracted isretracted");
        return all;
    }();
    static const auto columns = [] {
        std::vector<Column> all;
        all.reserve(headings.size());
        for (const auto& [name, keys] : headings) all.push_back({name, keys});
        return all;
    }();
    return columns;
}

bool is_list_field(std::string_view column) {
    return std::ranges::any_of(figure_list_fields, [&](const auto& field) { return field.name == column; });
}

void set_field(Figure& figure, std::string_view column, std::string_view value) {
    value = trimmed(value);
    if (value.empty() || is_missing(column, value)) return;
    if (column == "retracted") figure.retracted = is_yes(value);
    if (column == "page" && is_number(value))
        std::from_chars(value.data(), value.data() + value.size(), figure.page);
    // The edges come one at a time, or all in a cell.
    for (const std::string_view edge : split_list(column == "page_box" ? value : "", "[], ;")) {
        std::shift_left(figure.page_box.begin(), figure.page_box.end(), 1);
        std::from_chars(edge.data(), edge.data() + edge.size(), figure.page_box.back());
    }
    if (column == "pmcid" && figure.article.empty())
        figure.article = pmc_id(value).empty() ? value : pmc_id(value);
    for (const auto& [name, member] : figure_text_fields) {
        if (name == column) figure.*member = value;
    }
    for (const auto& [name, member] : figure_list_fields) {
        if (name == column) (figure.*member).emplace_back(value);
    }
}

std::vector<std::string> tidy_record(Figure& figure) {
    std::vector<std::string> problems;
    if (!figure.date.empty()) {
        const Date date = read_date(figure.date);
        figure.date = date.iso;
        if (!date.problem.empty()) problems.push_back(date.problem);
    }
    if (figure.page_box != Figure().page_box &&
        !(figure.has_page_box() && figure.page_box[3] > figure.page_box[1] &&
          std::ranges::all_of(figure.page_box, [](double edge) { return std::isfinite(edge); }))) {
        problems.emplace_back("the page_box is not x0, y0, x1, y1, and is left out");
        figure.page_box = {};
    }
    // Spreadsheets treat a PMID as a quantity.
    std::string pmid = figure.pmid.substr(0, figure.pmid.size() - (figure.pmid.ends_with(".0") ? 2 : 0));
    pmid = name_key(pmid).substr(lower_case(pmid).starts_with("pmid") ? 4 : 0);
    if (!figure.pmid.empty() && !is_number(pmid))
        problems.push_back(fmt::format("the PMID \"{}\" is not plain digits, and is left out", figure.pmid));
    figure.pmid = is_number(pmid) ? pmid : "";
    figure.doi = bare_doi(figure.doi);
    if (lower_case(figure.article).starts_with("pmc") && !pmc_id(figure.article).empty())
        figure.article = pmc_id(figure.article);

    // A licence keeps the user's spelling unless its link or the caption says something stricter.
    const License named = license_in(figure.license);
    if (named.name.empty() && !figure.license.empty() && license_in(figure.license_url).name.empty())
        return problems;
    const License stated = stricter(named, license_in(figure.license_url));
    const License found =
        stated.name.empty() ? stated : with_notice(stated, figure.caption, owners_of(figure));
    if (found.name != stated.name || (!named.name.empty() && found.name != named.name)) {
        set_license(figure, found);
    } else {
        if (figure.license.empty() || !named.url.empty()) figure.license = found.name;
        if (figure.license_version.empty()) figure.license_version = found.version;
        if (figure.license_url.empty()) figure.license_url = found.url;
    }
    return problems;
}

}  // namespace fovea::readers
