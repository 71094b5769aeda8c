#include <map>
#include <optional>
#include <pugixml.hpp>

#include "fovea/plain_text.h"
#include "pdf/front_matter.h"
#include "readers/article.h"
#include "readers/words.h"

namespace fovea::pdf {
namespace {

using readers::Words;

/// XMP writes a property as an element, with or without a list in it, or as an attribute.
std::string xmp_property(pugi::xml_node root, const char* name) {
    std::string value;
    root.find_node([&](pugi::xml_node node) {
        value = node.attribute(name).value();
        if (std::string_view(node.name()) == name)
            value = node.find_node([](pugi::xml_node inner) { return inner.type() == pugi::node_pcdata; })
                        .value();
        return !value.empty();
    });
    return std::string(trimmed(value));
}

/// A page's text, a paragraph or a running head at a time.
struct PrintedText {
    std::string text;
    size_t page;
    bool is_furniture;
};

/// The DOIs in a text, each with the offset at which it starts.
std::vector<std::pair<size_t, std::string>> dois_in(std::string_view text) {
    std::vector<std::pair<size_t, std::string>> dois;
    for (size_t at = 0; (at = text.find("10.", at)) != std::string_view::npos; ++at) {
        size_t end = at + 3;
        const auto skip_space = [&] { end += end < text.size() && text[end] == ' ' ? 1 : 0; };
        skip_space();
        const size_t registrant = end;
        while (end < text.size() && is_digit(text[end])) ++end;
        if (end - registrant < 4 || (at > 0 && is_digit(text[at - 1]))) continue;
        skip_space();
        if (end == text.size() || text[end] != '/') continue;
        // A line may break after a slash, a stop or a hyphen.
        while (end < text.size()) {
            while (end < text.size() && text[end] > ' ' &&
                   std::string_view("\"|,[]").find(text[end]) == std::string_view::npos)
                ++end;
            const std::string_view next = text.substr(std::min(end + 1, text.size()));
            const std::string_view word = next.substr(0, next.find(' '));
            const bool has_suffix =
                std::ranges::any_of(text.substr(text.find('/', at), end - text.find('/', at)), is_digit);
            const bool is_broken =
                std::string_view("/.-_").find(text[end - 1]) != std::string_view::npos && !word.empty() &&
                text[end] == ' ' && std::ranges::any_of(word, is_digit) &&
                (!has_suffix || (is_digit(word[0]) && word.size() > 3 &&
                                 (text[end - 1] != '.' || !word.ends_with('.') || word.size() > 5)));
            if (!is_broken) break;
            ++end;
        }
        std::string doi(text.substr(at, end - at));
        std::erase(doi, ' ');
        const auto is_unmatched = [&] {
            return doi.ends_with(')') && std::ranges::count(doi, ')') > std::ranges::count(doi, '(');
        };
        while (doi.ends_with('.') || doi.ends_with(';') || doi.ends_with(':') || is_unmatched())
            doi.pop_back();
        // PLOS numbers an article's figures, tables and supplements after it, and others its supplement.
        const size_t stop = doi.rfind('.');
        if (doi.size() == stop + 5 && std::string_view("gts").find(doi[stop + 1]) != std::string_view::npos &&
            doi[stop + 2] == '0')
            doi.resize(stop);
        for (const std::string_view part : {"/-/DC", "/suppl", "/full", "/fig-", "/table-", "#"})
            doi.resize(std::min(doi.size(), doi.find(part)));
        if (!doi.ends_with('/') && doi.find('/') != std::string::npos) dois.emplace_back(at, std::move(doi));
    }
    return dois;
}

/// Each place where a DOI stands is evidence that it is the article's own, or that of a work which it cites.
std::string own_doi(std::span<const PrintedText> passages, const Properties& properties,
                    const std::string& title) {
    struct Evidence {
        std::string doi;
        float weight = 0;
    };
    std::vector<Evidence> all;
    const auto add = [&](const std::string& doi, float weight) {
        const auto same = std::ranges::find(all, lower_case(doi),
                                            [](const Evidence& each) { return lower_case(each.doi); });
        (same != all.end() ? *same : all.emplace_back(Evidence{doi})).weight += weight;
    };
    for (const auto& [at, doi] : dois_in(properties.identifiers)) add(doi, 3);
    const std::string title_key = name_key(title).substr(0, 40);
    for (const auto& [text, page, is_furniture] : passages) {
        for (const auto& [at, doi] : dois_in(text)) {
            const std::string_view before =
                std::string_view(text).substr(at - std::min<size_t>(at, 300), std::min<size_t>(at, 300));
            const Words context(before);
            const bool cites_itself =
                context.has("cite this|how to cite|citation|this article|published online") ||
                (title_key.size() > 15 && name_key(before).find(title_key) != std::string::npos);
            const bool is_other = context.has(
                "related research|related article|refers to|original "
                "article|dryad|osf|zenodo|figshare|erratum|correction to|commentary on");
            const bool stands_alone = text.size() < doi.size() + 40;
            const float weight = is_other                    ? 0
                                 : is_furniture              ? 2
                                 : page == 0                 ? (cites_itself || stands_alone ? 2.F : 1)
                                 : cites_itself              ? 1.5F
                                 : stands_alone && page == 1 ? 0.6F
                                                             : 0;
            if (weight > 0) add(doi, weight);
        }
    }
    const auto best = std::ranges::max_element(all, {}, &Evidence::weight);
    return best != all.end() && best->weight >= 1 ? best->doi : "";
}

/// The offset of the first year in a text.
std::optional<size_t> year_in(std::string_view text) {
    for (size_t at = 0; at + 4 <= text.size(); ++at) {
        const std::string_view year = text.substr(at, 4);
        const bool is_alone = (at == 0 || (!is_digit(text[at - 1]) && !is_letter(text[at - 1]))) &&
                              (at + 4 == text.size() || !is_digit(text[at + 4]));
        if (is_alone && is_number(year) && year > "1900" && year < "2060") return at;
    }
    return {};
}

/// The day it was published, else the year of its running head or its copyright, else of its acceptance.
std::string date_in(std::span<const PrintedText> passages) {
    const auto after = [&](std::initializer_list<std::string_view> cues, bool has_day) -> std::string {
        for (const PrintedText& passage : passages) {
            const std::string lower = lower_case(passage.text);
            for (const std::string_view cue : cues) {
                const size_t at = lower.find(cue);
                if (at == std::string::npos || (passage.page > 1 && lower.size() > 300)) continue;
                const std::string_view rest =
                    std::string_view(lower).substr(at + cue.size(), has_day ? 32 : 60);
                const std::optional<size_t> year = year_in(rest);
                if (!year || (has_day && Words(rest.substr(0, *year)).has("by|in|under"))) continue;
                return readers::read_date(has_day ? rest.substr(0, *year + 4) : rest.substr(*year, 4)).iso;
            }
        }
        return "";
    };
    std::string date = after({"published", "available online", "version posted"}, true);
    for (const PrintedText& passage : passages) {
        if (!date.empty() || !passage.is_furniture || Words(passage.text).has("downloaded|accessed"))
            continue;
        if (const std::optional<size_t> year =
                year_in(std::string_view(passage.text).substr(0, passage.text.find("10."))))
            date = passage.text.substr(*year, 4);
    }
    if (date.empty()) date = after({"©", "copyright"}, false);
    return date.empty() ? after({"accepted", "approved"}, false) : date;
}

}  // namespace

Properties properties_of(const File& file) {
    pugi::xml_document xmp;
    const std::string packet = file.metadata();
    xmp.load_buffer(packet.data(), packet.size());
    Properties properties{file.information("Title"), xmp_property(xmp, "prism:publicationName"),
                          xmp_property(xmp, "prism:coverDate")};
    if (properties.title.empty()) properties.title = xmp_property(xmp, "dc:title");
    for (const char* name : {"prism:doi", "dc:identifier", "crossmark:DOI"})
        properties.identifiers += xmp_property(xmp, name) + " | ";
    for (const char* key : {"doi", "DOI", "WPS-ARTICLEDOI"})
        properties.identifiers += file.information(key) + " | ";
    // Some put the abstract there, which may cite others.
    if (const std::string subject = file.information("Subject"); subject.size() < 200)
        properties.identifiers += subject;
    properties.rights = xmp_property(xmp, "dc:rights") + ' ' + xmp_property(xmp, "xmpRights:WebStatement");
    return properties;
}

std::string read_imprint(std::span<const Sheet> sheets, const Properties& properties, const RowJoiner& joiner,
                         Figure& article) {
    std::vector<PrintedText> passages;
    for (size_t page = 0; page < sheets.size(); ++page) {
        if (page >= 3 && page + 3 < sheets.size()) continue;
        for (const Row& row : sheets[page].rows) {
            if (row.is(Row::Role::furniture) || row.turns != 0)
                passages.push_back({row.text, page, row.is(Row::Role::furniture)});
        }
        for (const Block& block : sheets[page].blocks) {
            if (!block[0]->is(Row::Role::figure)) passages.push_back({joiner.text_of(block), page, false});
        }
    }
    article.doi = own_doi(passages, properties, article.title);
    if (const auto hidden = dois_in(sheets[0].hidden_text); article.doi.empty() && hidden.size() == 1)
        article.doi = hidden[0].second;
    article.journal = properties.journal;
    article.date = date_in(passages);
    if (article.date.empty()) article.date = readers::read_date(properties.date).iso;

    // The first statement of a licence is the article's. Running heads may be parts of one statement.
    std::string copyright, heads;
    readers::License license;
    bool is_reserved = false;
    for (const PrintedText& passage : passages) {
        if (passage.is_furniture && passage.page < 2) heads += passage.text + ' ';
    }
    passages.push_back({heads, 0, true});
    passages.push_back({properties.rights, 0, true});
    for (const PrintedText& passage : passages) {
        const Words words(passage.text);
        const size_t sign = std::min(passage.text.find("©"), passage.text.find("Copyright"));
        if (copyright.empty() && sign != std::string::npos) copyright = passage.text.substr(sign, 120);
        is_reserved |= words.has("rights reserved");
        const bool is_of_article = words.has(
                                       "this article|this is an|this work|this paper|this preprint|this "
                                       "open|open access|the author*|copyright") ||
                                   passage.is_furniture || (passage.page == 0 && passage.text.size() < 200);
        if (!is_of_article || !words.has("creative commons|creativecommons|cc by|cc0")) continue;
        // An address may have been broken at a line's end.
        std::string text = passage.text;
        for (const std::string_view broken :
             {"creativecommons. org", "creative commons.org", "creativecommons .org"}) {
            if (const size_t at = text.find(broken); at != std::string::npos)
                text.replace(at, broken.size(), "creativecommons.org");
        }
        const readers::License stated = readers::license_in(text);
        if (license.name.empty() || stated.name.starts_with("CC BY"))
            license = readers::stricter(license, stated);
    }
    readers::set_license(article, license.name.empty() && (is_reserved || !copyright.empty())
                                      ? readers::no_open_license
                                      : license);
    return copyright;
}

}  // namespace fovea::pdf
