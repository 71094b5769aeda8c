#include "readers/license.h"
#include "readers/words.h"

namespace fovea::readers {
namespace {

constexpr std::string_view people =
    "patient*|parent*|guardian*|participant*|subject|subjects|family|families|next of kin|volunteer*|"
    "mother|father|relatives|individual|individuals|person|persons|child";

constexpr std::string_view publishers =
    "publisher*|publishing|press|foundation|society|inc|ltd|llc|elsevier|springer|wiley";

/// Sentences, and clauses that end with ";". Initials and "et al." end none.
std::vector<std::string_view> clauses_of(std::string_view text) {
    std::vector<std::string_view> clauses;
    size_t begin = 0;
    for (size_t at = 2; at + 2 < text.size(); ++at) {
        const bool is_shortened = !is_letter(text[at - 2]) && is_upper(text[at - 1]);
        const bool is_stop = text[at] == '.' && !is_shortened && text.substr(at - 2, 2) != "al" &&
                             !is_lower(text[at + 2]) && !is_digit(text[at + 2]) && text[at + 2] != '[';
        if (text[at + 1] != ' ' || !(is_stop || text[at] == ';')) continue;
        clauses.push_back(text.substr(begin, at - begin));
        begin = at + 2;
    }
    clauses.push_back(text.substr(begin));
    return clauses;
}

/// Whether the permission is that of someone in the picture, rather than of the picture's owner.
bool is_consent(const Words& clause) {
    if (clause.has("copyright*")) return false;
    if (!clause.has("permission")) return clause.has("consent*");
    const Words after = clause.near("permission", 6), before = clause.near("permission", -4);
    return (after.has(people) && !after.has(publishers)) ||
           (before.has(people) && before.has("s|patients|parents|parental|gave|given|granted|provided")) ||
           before.has("parental|consent and|informed") || after.has("and consent");
}

bool withholds_license(const Words& clause) {
    // Publishers' standard terms: "If material is not included in the article's licence, ...".
    if (clause.has("unless|if material|if the material")) return false;
    return clause.has("rights reserved|derechos reservados|direitos reservados") ||
           (clause.has("licen*|creative commons|cc by|open access") &&
            clause.has(
                "not extend*|not covered|not cover|not included|not apply|not part of|not licensed|not "
                "subject to|"
                "not under|not published under|not distributed under|not available under|not released under|"
                "not fall under|not governed|excluded|exempt*|except from"));
}

bool is_by_permission(const Words& clause) {
    if (clause.has("reproduced courtesy|reprinted courtesy|reproduced by courtesy|reprinted by courtesy"))
        return !clause.near("courtesy", 4).has(people);
    if (!clause.has("permission|permissions") || is_consent(clause) ||
        clause.has("unless|if material|if the material|no permission|without permission|permission is "
                   "not|permission not"))
        return false;
    if (clause.has(
            "reprint*|reproduc*|republish*|adapted|redrawn|modified|reuse*|re use*|copyright*|courtesy"))
        return true;
    // Field work is done by permission too.
    return clause.near("permission", -3).has("with|by") &&
           !clause.has("collected|sampled|performed|conducted|carried out|captured|caught");
}

bool is_year(std::string_view word) {
    return word.size() == 4 && is_number(word) && (word.starts_with("19") || word.starts_with("20"));
}

/// Whether a copyright line names only the article's own holder, year and authors.
bool names_only(const Words& line, const Owners& owners) {
    return std::ranges::all_of(line.list(), [&](std::string_view word) {
        return word.size() == 1 || owners.contains(word) ||
               Words(word).has("copyright|the|author|authors|et|al|and|by|of|this");
    });
}

/// What follows the sign or the word in a copyright line. Empty for "MATLAB©", and for a word processor's
/// "©" in place of the panel letter "(c)".
std::string_view copyright_line(std::string_view clause, bool lacks_panel_c) {
    const std::string lower = lower_case(clause);
    if (const size_t word = lower.find("copyright"); word != std::string::npos) {
        const bool is_denied = Words(clause).has(
            "no copyright|copyright free|free of copyright|without copyright|out of copyright");
        return is_denied ? "" : clause.substr(word);
    }
    const size_t sign = clause.find("©");
    if (sign == std::string::npos) {
        // "(c) 2015 ..." is more often a panel than a notice.
        const std::string_view line = clause.substr(std::min(lower.find("(c) "), clause.size()));
        const bool has_year = line.size() > 8 && is_year(line.substr(4, 4));
        return has_year && Words(line).has(publishers) ? line.substr(4) : "";
    }
    const Words start(clause.substr(sign, 60));
    const bool is_trademark = sign > 0 && (is_letter(clause[sign - 1]) || is_digit(clause[sign - 1]));
    const bool is_doubtful = is_trademark || lacks_panel_c || start.list().size() < 2;
    return is_doubtful && std::ranges::none_of(start.list(), is_year) ? "" : clause.substr(sign);
}

/// "5 cc by catheter" names no licence.
License named_license(std::string_view clause) {
    const bool is_named = clause.find("CC") != std::string::npos ||
                          Words(clause).has("creative commons|creativecommons|public domain");
    return is_named ? license_in(clause) : License{};
}

}  // namespace

Owners owners_of(const Figure& figure, std::string_view copyright) {
    std::string text = std::string(copyright) + ' ' + figure.date.substr(0, 4);
    for (const std::string& author : figure.authors) text += ' ' + author;
    const Words words(text);
    const std::vector<std::string_view> list = words.list();
    return {list.begin(), list.end()};
}

License license_of_permissions(std::string_view wording, const License& linked, const Owners& owners) {
    License granted = stricter(linked, license_in(std::string(wording) + ' ' + linked.url));
    for (const std::string_view clause : clauses_of(wording)) {
        const Words words(clause);
        if (withholds_license(words)) return no_open_license;
        if (granted.name.empty() && !is_consent(words) && !names_only(words, owners)) return no_open_license;
    }
    return granted;
}

License with_notice(const License& license, std::string_view caption, const Owners& owners) {
    if (!Words(caption).has("copyright*|permission*|rights|licen*|cc|creative*|reservados|courtesy|c"))
        return license;
    const std::string lower = lower_case(caption);
    const bool lacks_panel_c =
        lower.find("(b)") != std::string::npos && lower.find("(c)") == std::string::npos;
    const std::vector<std::string_view> clauses = clauses_of(caption);
    License result = license;
    for (size_t i = 0; i < clauses.size(); ++i) {
        const Words words(clauses[i]);
        if (withholds_license(words)) return no_open_license;
        if (const License named = named_license(clauses[i]); !named.name.empty()) {
            // It may cover one panel only, so it gives no licence to a figure that has none.
            if (!result.name.empty()) result = stricter(result, named);
            continue;
        }
        if (is_by_permission(words)) return no_open_license;
        const std::string_view line = copyright_line(clauses[i], lacks_panel_c);
        if (line.empty() || names_only(Words(line.substr(0, line.find(')', 4))), owners)) continue;
        // "© 2019 Roe et al. Licensed under CC BY 4.0."
        const auto is_licensed = [&](size_t other) {
            return other < clauses.size() && !named_license(clauses[other]).name.empty();
        };
        if (!is_licensed(i + 1) && !(i > 0 && is_licensed(i - 1))) return no_open_license;
    }
    return result;
}

}  // namespace fovea::readers
