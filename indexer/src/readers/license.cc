#include "readers/license.h"

#include "readers/words.h"

namespace fovea::readers {
namespace {

bool has_term(const License& license, std::string_view term) {
    return license.name.find(term) != std::string::npos;
}

/// No-derivatives is stricter than share-alike, and no licence has both.
std::string attribution_license(bool non_commercial, bool no_derivatives, bool share_alike) {
    return std::string("CC BY") + (non_commercial ? "-NC" : "") +
           (no_derivatives ? "-ND"
            : share_alike  ? "-SA"
                           : "");
}

/// The first of "1.0" to "4.0" that stands alone.
std::string version_in(std::string_view text) {
    for (size_t dot = text.find('.', 1); dot < text.size() - 1 && !text.empty();
         dot = text.find('.', dot + 1)) {
        const bool is_alone = (dot == 1 || (!is_digit(text[dot - 2]) && text[dot - 2] != '.')) &&
                              (dot + 2 == text.size() || !is_digit(text[dot + 2]));
        if (is_alone && text[dot - 1] >= '1' && text[dot - 1] <= '4' &&
            (text[dot + 1] == '0' || text[dot + 1] == '5'))
            return std::string(text.substr(dot - 1, 3));
    }
    return "";
}

/// From what follows "creativecommons.org/". The link is rebuilt, so that no other text gets into it.
License license_at(std::string_view path) {
    const std::vector<std::string_view> parts =
        split_list(path.substr(0, path.find_first_of(" \"')]>,;")), "/");
    if (parts.size() < 2) return {};
    License license{.version = parts.size() > 2 ? version_in(parts[2]) : ""};
    const Words terms(parts[1]);
    std::string code;
    if (parts[0].starts_with("licen") && terms.has("by")) {
        license.name = attribution_license(terms.has("nc"), terms.has("nd"), terms.has("sa"));
        code = "licenses/" + lower_case(license.name.substr(3));
    } else if (parts[0] == "publicdomain" && terms.has("zero|mark")) {
        license.name = terms.has("zero") ? "CC0" : "public domain";
        code = terms.has("zero") ? "publicdomain/zero" : "publicdomain/mark";
    } else {
        return {};
    }
    license.url = "https://creativecommons.org/" + code + "/";
    if (!license.version.empty()) license.url += license.version + "/";
    // A port to one jurisdiction, such as "uk" or "igo".
    if (parts.size() > 3 && !license.version.empty() && parts[3].size() <= 3 && name_key(parts[3]).size() > 1)
        license.url += name_key(parts[3]) + "/";
    return license;
}

bool forbids_commerce(const Words& words) {
    if (words.has("commercial and non commercial|commercial or non commercial|non commercial and commercial|"
                  "non commercial or commercial|commercial and noncommercial|commercial or noncommercial"))
        return false;
    return words.has(
        "non commercial*|noncommercial*|by nc|by nd nc|not permit commercial|not allow commercial|"
        "not for commercial|not used for commercial|not be used for commercial|no commercial|"
        "not used commercially|not be used commercially|commercial use is not|commercial use is prohibited|"
        "commercial reuse is not|commercial re use is not|prohibits commercial|excluding commercial|"
        "not for profit purposes|nao comercial|no comercial");
}

bool forbids_derivatives(const Words& words) {
    return words.has(
        "noderiv*|no deriv*|nonderiv*|non deriv*|by nd|nc nd|no modifications|not permit deriv*|"
        "not altered|not be changed|cannot be changed|not be altered|not be modified");
}

}  // namespace

License license_in(std::string_view statement) {
    const std::string lower = lower_case(statement);
    constexpr std::string_view site = "creativecommons.org/";
    License linked;
    for (size_t at = lower.find(site); at != std::string::npos; at = lower.find(site, at + 1))
        linked = stricter(linked, license_at(std::string_view(lower).substr(at + site.size(), 60)));
    const Words words(statement);
    License worded;
    if (linked.name.starts_with("CC BY") || words.has("cc by|ccby*|cc attribution") ||
        (words.has("creative commons") && words.has("attribution*"))) {
        worded.name = attribution_license(forbids_commerce(words) || words.has("ccbync*"),
                                          forbids_derivatives(words) || words.has("ccbynd|ccbyncnd"),
                                          words.has("sharealike|share alike|by sa|nc sa|ccbysa|ccbyncsa"));
        // The first version may be that of the CC0 waiver for an article's data.
        if (const std::string version = version_in(lower); version != "1.0") worded.version = version;
    } else if (words.has("cc0|cc 0|cc zero|creative commons zero|public domain dedication")) {
        worded.name = "CC0";
    } else if (words.has("public domain") && !words.has("not in the public domain")) {
        worded.name = "public domain";
    }
    // The wording goes on to that waiver, or describes CC0 as the public domain.
    return !linked.name.empty() && !worded.name.starts_with("CC BY") ? linked : stricter(linked, worded);
}

License license_of_code(std::string_view code) {
    const License license = license_in(code);
    return license.name.empty() && !trimmed(code).empty() ? no_open_license : license;
}

License stricter(const License& a, const License& b) {
    const auto rank = [](const License& license) {
        return license.name.empty() ? 0 : license.name == "other" ? 3 : has_term(license, "CC BY") ? 2 : 1;
    };
    if (rank(a) != rank(b)) return rank(a) > rank(b) ? a : b;
    if (a.name == b.name) {
        if (a.version.empty() && a.url.empty()) return b;
        return a.url.empty() && a.version == b.version ? b : a;
    }
    if (rank(a) == 1) return a;
    const auto either = [&](std::string_view term) { return has_term(a, term) || has_term(b, term); };
    const std::string name = attribution_license(either("-NC"), either("-ND"), either("-SA"));
    return name == a.name ? a : name == b.name ? b : License{name};
}

void set_license(Figure& figure, const License& license) {
    figure.license = license.name;
    figure.license_version = license.version;
    figure.license_url = license.url;
}

}  // namespace fovea::readers
