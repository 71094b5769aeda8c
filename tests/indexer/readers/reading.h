#pragma once

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <map>

#include "fovea/error.h"
#include "fovea/read_figures.h"
#include "support/files.h"

namespace fovea::test {

using Texts = std::vector<std::string>;

/// All that read_figures says of some inputs.
struct Findings {
    std::vector<SourceFigure> sources;
    Texts ids, refusals, warnings;
    Texts unread;   ///< "path" or "path#id".
    Texts notices;  ///< "PMC id/PMID/DOI", then each heading, then "retracted".
    std::map<std::string, SourceArticle> articles;
    std::map<std::string, int> passed_over;

    explicit Findings(const std::vector<std::filesystem::path>& inputs) {
        read_figures(
            inputs, {.figure =
                         [&](SourceFigure&& source) {
                             if (source.from_whole_article)
                                 BOOST_TEST(articles.contains(source.figure.article));
                             ids.push_back(source.figure.id);
                             sources.push_back(std::move(source));
                         },
                     .refusal = [&](auto& origin, auto& cause) { refusals.push_back(origin + ": " + cause); },
                     .warning = [&](auto& origin, auto& cause) { warnings.push_back(origin + ": " + cause); },
                     .unread =
                         [&](const UnreadInput& input) {
                             unread.push_back(input.path.string() + (input.id.empty() ? "" : "#" + input.id));
                         },
                     .article = [&](const SourceArticle& article) { articles[article.id] = article; },
                     .notice =
                         [&](const ArticleNotice& notice) {
                             notices.push_back(notice.pmc_id + "/" + notice.pmid + "/" + notice.doi);
                             for (const std::string& heading : notice.mesh) notices.back() += " " + heading;
                             if (notice.retracted) notices.back() += " retracted";
                         },
                     .passed_over = [&](const std::string& kind) { ++passed_over[kind]; }});
    }
    const Figure& operator[](size_t index) const { return sources.at(index).figure; }
    std::string image(size_t index) const { return sources.at(index).load_image(); }
};

inline boost::test_tools::assertion_result mentions(const std::string& text, const std::string& part) {
    boost::test_tools::assertion_result result(text.find(part) != std::string::npos);
    result.message() << '"' << text << "\" lacks \"" << part << '"';
    return result;
}

template <class Action>
std::string error_of(const Action& action) {
    try {
        action();
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

inline std::string jats(const std::string& body, int pmc = 1, const std::string& meta = "") {
    return fmt::format(
        R"(<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="case-report"><front><article-meta>)"
        R"(<article-id pub-id-type="pmc">{}</article-id>{}</article-meta></front><body>{}</body></article>)",
        pmc, meta, body);
}

inline std::string fig(int number, const std::string& href = "") {
    return fmt::format(
        R"(<fig id="F{0}"><label>Figure {0}.</label><caption><p>Caption {0}</p></caption><graphic xlink:href="{1}"/></fig>)",
        number, href);
}

/// The format follows the file's extension.
inline std::filesystem::path write_archive(const std::filesystem::path& file,
                                           const std::vector<std::pair<std::string, std::string>>& members) {
    archive* writer = archive_write_new();
    archive_write_set_format_filter_by_ext(writer, file.c_str());
    archive_write_open_filename(writer, file.c_str());
    for (const auto& [name, bytes] : members) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, bytes.size());
        archive_write_header(writer, entry);
        archive_write_data(writer, bytes.data(), bytes.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return file;
}

}  // namespace fovea::test
