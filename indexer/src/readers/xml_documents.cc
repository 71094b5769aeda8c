#include <optional>

#include "fovea/error.h"
#include "fovea/limits.h"
#include "fovea/plain_text.h"
#include "readers/figure_outlet.h"
#include "readers/reader.h"
#include "readers/xml_reader.h"

namespace fovea::readers {
namespace {

constexpr std::string_view pubmed_root = "PubmedArticleSet";

XmlReader::Role figure_roles(std::string_view root, std::string_view element) {
    using enum XmlReader::Role;
    if (element == "article" || element == "PubmedArticle" || element == "Record") return record;
    if (element == "document") return root == "collection" ? record : ordinary;
    return element == "ref" || element == "fulltext" || element == "ReferenceList" ? unwanted : ordinary;
}

XmlReader::Role front_matter_roles(std::string_view root, std::string_view element) {
    for (const std::string_view part : {"body", "back", "floats-group", "sub-article", "abstract"}) {
        if (element == part) return XmlReader::Role::unwanted;
    }
    return figure_roles(root, element);
}

std::optional<Article> article_of(pugi::xml_node record, const Document& document, bool is_alone) {
    std::optional<Article> article;
    if (record.child("passage"))
        article = bioc_article(record);
    else if (record.child("figures"))
        article = imageclef_article(record);
    else if (record.child("front") || record.child("body"))
        article = jats_article(record);
    if (!article) return {};
    if (is_alone) {
        const fs::path name = document.path.filename();
        const fs::path stem = content_extension(name) == lower_case(name.extension().native())
                                  ? name.stem()
                                  : name.stem().stem();
        for (const char* ending : {".pdf", ".PDF"}) article->own_pdfs.push_back(stem.native() + ending);
    }
    // PMC's numbering in a name outranks the article's own, and that outranks a publisher's file name.
    unsigned& version = article->edition.version;
    if (const unsigned named =
            version_in_name(document.path, article->shared.article, is_alone && version == 0))
        version = named;
    return article;
}

void read_pubmed(XmlReader& xml, const Document& document, Survey& survey) {
    if (survey.finished.contains(document.path)) return;
    while (const pugi::xml_node record = xml.next()) survey.notices.add_pubmed(record);
    survey.finished.insert(document.path);
}

void survey_xml(const Document& document, Survey& survey) {
    check_size(document.tree.size(document.path), limits::xml_bytes, "an XML file");
    XmlReader xml(document.tree.open(document.path), front_matter_roles, limits::xml_bytes);
    if (xml.root() == pubmed_root) return read_pubmed(xml, document, survey);
    check_unpacked_size(document.path, limits::xml_bytes, "an XML file");
    while (const pugi::xml_node record = xml.next()) {
        if (const std::optional<Article> article = article_of(record, document, xml.root() == "article")) {
            survey.editions.add(*article, document);
            survey.notices.add_article(*article);
            survey.companions.add_article(*article, document);
        }
    }
}

bool add_xml_record(pugi::xml_node record, XmlReader& xml, const Document& document, FigureOutlet& outlet) {
    if (child_named(record, "figureID")) {
        Figure figure = imageclef_record(record);
        figure.image =
            document.tree.find_image(document.folder(), figure.image.empty() ? figure.id : figure.image);
        outlet.add_record(std::move(figure), document, xml.line());
        return true;
    }
    std::optional<Article> article = article_of(record, document, xml.root() == "article");
    if (article) outlet.add_article(std::move(*article), document, xml.line());
    return article.has_value();
}

bool read_xml_document(const Document& document, FigureOutlet& outlet) {
    std::optional<XmlReader> xml;
    bool is_known = false;
    try {
        check_size(document.tree.size(document.path), limits::xml_bytes, "an XML file");
        if (xml.emplace(document.tree.open(document.path), figure_roles, limits::xml_bytes).root() ==
            pubmed_root) {
            read_pubmed(*xml, document, outlet.survey);
            outlet.count_file_of_notices();
            return true;
        }
        check_unpacked_size(document.path, limits::xml_bytes, "an XML file");
        while (const pugi::xml_node record = xml->next())
            is_known |= add_xml_record(record, *xml, document, outlet);
    } catch (const Error& error) {
        outlet.refuse(document, xml ? xml->line() : 0, error.what());
        // It may be an article, whose pictures must not become figures of their own.
        outlet.described.add_article_folder(document.folder());
        for (const char* name : usual_image_folders)
            outlet.described.add_article_folder(document.folder() / name);
        return true;
    }
    return is_known;
}

}  // namespace

extern const Reader xml_reader{.extensions = ".xml .nxml",
                               .read = read_xml_document,
                               .survey = survey_xml,
                               .other_format = "this XML is not JATS, BioC, PubMed or ImageCLEFmed",
                               .opening = "<",
                               .turn = Reader::Turn::first};

}  // namespace fovea::readers
