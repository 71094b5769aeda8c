#include "readers/figure_outlet.h"

#include <algorithm>
#include "readers/pdf_source.h"
#include "readers/reader.h"
#include "readers/same_figure.h"

namespace fovea::readers {
namespace {

void survey_pdf(const Document& document, Survey& survey) {
    survey.companions.add_pdf(document);
}

bool read_pdf_document(const Document& document, FigureOutlet& outlet) {
    if (outlet.described.is_records_image(document.path)) return true;
    if (outlet.survey.companions.is_companion(document.path)) {
        outlet.pass_over_known(companion_kind);
        return true;
    }
    const PdfSource pdf(document.tree, document.path);
    if (pdf.contents.is_graphic) {
        if (outlet.described.is_articles(document.folder()) && !document.is_named()) return false;
        outlet.add_loose_image(document);
    } else if (outlet.survey.companions.is_companion(pdf.contents.shared)) {
        outlet.pass_over_known(companion_kind);
    } else {
        Article article = pdf.article();
        article.edition.version = version_in_name(document.path, "", true);
        // A supplement bears its article's DOI, and must not take its place.
        const bool is_supplement =
            !article.figures.empty() &&
            std::ranges::all_of(pdf.contents.figures, &pdf::PrintedFigure::is_supplementary);
        if (is_supplement || outlet.survey.editions.is_shared_doi(article.shared)) {
            if (!article.shared.doi.empty()) article.shared.url = "https://doi.org/" + article.shared.doi;
            article.shared.doi.clear();
        }
        if (article.figures.empty())
            outlet.pass_over_known("pdf without figures");
        else
            outlet.add_article(std::move(article), document, 0);
    }
    return true;
}

}  // namespace

extern const Reader pdf_reader{
    .extensions = ".pdf",
    .read = read_pdf_document,
    .survey = survey_pdf,
    .recognises = [](const fs::path&, std::string_view start) { return start.starts_with("%PDF-"); },
    .turn = Reader::Turn::last};

}  // namespace fovea::readers
