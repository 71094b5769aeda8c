#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "fovea/plain_text.h"
#include "readers/article.h"

namespace fovea::readers {
namespace {

int month_named(std::string_view word) {
    static constexpr std::array<std::string_view, 12> names{"jan", "feb", "mar", "apr", "may", "jun",
                                                            "jul", "aug", "sep", "oct", "nov", "dec"};
    const auto* found = std::ranges::find(names, lower_case(word.substr(0, 3)));
    return found == names.end() ? 0 : static_cast<int>(found - names.begin()) + 1;
}

std::string iso_date(int year, int month, int day) {
    if (month < 1 || month > 12) return std::to_string(year);
    if (day < 1 || day > 31) return fmt::format("{}-{:02}", year, month);
    return fmt::format("{}-{:02}-{:02}", year, month, day);
}

/// The runs of digits and of letters, up to any time of day.
std::vector<std::string_view> date_parts(std::string_view text) {
    if (const size_t colon = text.find(':'); colon != std::string::npos)
        text = text.substr(0, text.find_last_of(" T", colon));
    if (text.size() == 8 && is_number(text)) return {text.substr(0, 4), text.substr(4, 2), text.substr(6)};
    std::vector<std::string_view> parts;
    for (size_t begin = 0, end = 0; begin < text.size(); begin = std::max(end, begin + 1)) {
        const auto is_same_kind = is_digit(text[begin]) ? is_digit : is_letter;
        for (end = begin; end < text.size() && is_same_kind(text[end]);) ++end;
        if (end > begin) parts.push_back(text.substr(begin, end - begin));
    }
    return parts;
}

}  // namespace

ArticleIds ids_of(const Figure& figure) {
    return {figure.article.starts_with("PMC") ? figure.article : "", figure.pmid, figure.doi};
}

unsigned pmc_version(std::string_view text) {
    const size_t dot = text.find('.');
    const bool is_versioned =
        dot != std::string::npos && lower_case(text).starts_with("pmc") && !pmc_id(text).empty();
    return is_versioned ? version_number(trimmed(text.substr(dot + 1))) : 0;
}

unsigned version_number(std::string_view text) {
    const std::string lower = lower_case(text);
    std::string_view digits = lower;
    for (const std::string_view word : {"version", "v"}) {
        if (digits.starts_with(word)) digits.remove_prefix(word.size());
    }
    const std::vector<std::string_view> parts = split_list(digits, ".");
    unsigned number = 0;
    for (const std::string_view part : parts) {
        if (parts.size() > 2 || part.size() > 3 || !is_number(part)) return 0;
        number = number * dotted_version_step + std::stoi(std::string(part));
    }
    return number;
}

std::string bare_doi(std::string_view text) {
    const size_t start = text.find("10.");
    const bool has_prefix =
        start != std::string::npos && lower_case(text.substr(0, start)).find("doi") != std::string::npos;
    return std::string(has_prefix ? text.substr(start) : text);
}

bool is_yes(std::string_view text) {
    const std::string word = lower_case(trimmed(text));
    return word == "yes" || word == "y" || word == "true" || word == "1";
}

std::string pmc_id(std::string_view text) {
    text = trimmed(text);
    // Scripts that add "PMC" to every id give "PMCPMC123".
    while (lower_case(text.substr(0, 3)) == "pmc") text = trimmed(text.substr(3));
    if (const size_t dot = text.find('.'); dot != std::string::npos && is_number(text.substr(dot + 1)))
        text = text.substr(0, dot);
    return is_number(text) ? "PMC" + std::string(text) : "";
}

Date read_date(std::string_view written) {
    int year = 0, month = 0;
    bool is_year_first = false;
    std::vector<int> small;
    for (const std::string_view part : date_parts(written)) {
        if (!is_number(part)) {
            if (month == 0) month = month_named(part);
        } else if (part.size() == 4 && year == 0) {
            year = std::stoi(std::string(part));
            is_year_first = small.empty();
        } else if (part.size() <= 2) {
            small.push_back(std::stoi(std::string(part)));
        }
    }
    if (year == 0)
        return {"",
                fmt::format("the date \"{}\" has no four-digit year, and is left out; write it as 2024-03-09",
                            written)};
    small.resize(2);
    if (month > 0) return {iso_date(year, month, small[0]), ""};
    if (is_year_first || small[1] == 0 || small[1] > 12 || small[0] == small[1])
        return {iso_date(year, small[0], small[1]), ""};
    if (small[0] > 12) return {iso_date(year, small[1], small[0]), ""};
    return {std::to_string(year), fmt::format("the date \"{}\" may have the day or the month first, so only "
                                              "its year is kept; write it as year-month-day",
                                              written)};
}

}  // namespace fovea::readers
