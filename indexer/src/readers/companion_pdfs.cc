#include "readers/companion_pdfs.h"

#include <algorithm>

#include "fovea/error.h"
#include "fovea/plain_text.h"
#include "readers/pdf_source.h"

namespace fovea::readers {
namespace {

/// An XML and a PDF are of one article if they share a key. Titles count unless both have a DOI, since a
/// preprint has its article's title.
std::vector<std::string> companion_keys(const Figure& article, bool is_pdf) {
    constexpr size_t shortest_title = 25;
    std::vector<std::string> keys;
    if (!article.article.empty()) keys.push_back(article.article);
    if (!article.doi.empty()) keys.push_back(lower_case(article.doi));
    if (const std::string title = name_key(article.title); title.size() >= shortest_title) {
        if (!is_pdf || article.doi.empty()) keys.push_back("PDF without DOI " + title);
        if (is_pdf || article.doi.empty()) keys.push_back("XML without DOI " + title);
    }
    return keys;
}

std::string pmc_id_in_name(const fs::path& pdf) {
    return lower_case(pdf.filename().native()).starts_with("pmc") ? pmc_id(pdf.stem().native()) : "";
}

std::vector<fs::path> pdfs_named_by(const Article& article, const Document& document) {
    std::vector<fs::path> files;
    for (const std::string& name : article.own_pdfs) {
        const fs::path file = document.folder() / fs::path(name).filename();
        if (content_extension(file) == ".pdf" && std::ranges::count(files, file) == 0 &&
            document.tree.size(file) > 0 && document.tree.is_within(file, document.folder()))
            files.push_back(file);
    }
    return files;
}

}  // namespace

void CompanionPdfs::add_pdf(const Document& pdf) {
    // A link may lead to a file that the reading will refuse.
    if (pdf.is_named() || pdf.tree.is_within(pdf.path, pdf.input.path))
        pdfs_.push_back({pdf.path, pdf.on_disk()});
}

void CompanionPdfs::add_article(const Article& article, const Document& document) {
    for (const fs::path& file : pdfs_named_by(article, document)) named_.insert(file);
    for (const std::string& key : companion_keys(article.shared, false))
        article_keys_.insert(std::hash<std::string>()(key));
}

bool CompanionPdfs::is_companion(const fs::path& pdf) const {
    return named_.contains(pdf) || is_companion(Figure{.article = pmc_id_in_name(pdf)});
}

bool CompanionPdfs::is_companion(const Figure& printed) const {
    return std::ranges::any_of(companion_keys(printed, true), [&](const std::string& key) {
        return article_keys_.contains(std::hash<std::string>()(key));
    });
}

FileTree& CompanionPdfs::tree_of(const Listed& pdf) {
    if (pdf.on_disk == pdf.path) return disk_;
    if (!last_archive_ || last_archive_->on_disk(pdf.path) != pdf.on_disk)
        last_archive_ = std::make_unique<ArchiveTree>(pdf.on_disk);
    return *last_archive_;
}

void CompanionPdfs::identify() {
    auto& identified = identified_.emplace();
    for (size_t i = 0; i < pdfs_.size(); ++i) {
        const Listed& pdf = pdfs_[i];
        if (named_.contains(pdf.path)) continue;
        try {
            const Figure printed =
                is_companion(pdf.path)
                    ? Figure{.article = pmc_id_in_name(pdf.path)}
                    : PdfSource(tree_of(pdf), pdf.path, pdf::Extent::first_pages).contents.shared;
            for (const std::string& key : companion_keys(printed, true)) identified.emplace(key, i);
        } catch (const Error&) {
            continue;  // It is refused when its own turn comes.
        }
    }
}

void CompanionPdfs::complete(Article& article, const std::vector<bool>& lacks_picture,
                             const Document& document,
                             const std::function<void(const Document&, const std::string&)>& refuse) {
    const bool lacks_figures = article.figures.empty() && !article.has_body;
    if (!lacks_figures && std::ranges::count(lacks_picture, true) == 0) return;
    const auto complete_from = [&](FileTree& tree, const fs::path& file, const Input& input) {
        try {
            const PdfSource pdf(tree, file);
            if (!lacks_figures) return pdf.supply(article, lacks_picture);
            article.figures = pdf.article().figures;
            return !article.figures.empty();
        } catch (const Error& error) {
            refuse({tree, file, input}, error.what());
            return false;
        }
    };
    for (const fs::path& file : pdfs_named_by(article, document)) {
        if (complete_from(document.tree, file, document.input)) return;
    }
    if (!identified_) identify();
    std::set<size_t> candidates;
    for (const std::string& key : companion_keys(article.shared, false)) {
        for (auto [found, end] = identified_->equal_range(key); found != end; ++found)
            candidates.insert(found->second);
    }
    for (const size_t i : candidates) {
        if (complete_from(tree_of(pdfs_[i]), pdfs_[i].path, {pdfs_[i].path, pdfs_[i].path})) return;
    }
}

}  // namespace fovea::readers
