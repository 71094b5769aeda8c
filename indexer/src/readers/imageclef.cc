#include "readers/article.h"
#include "readers/passage.h"
#include "readers/xml_reader.h"

namespace fovea::readers {

Article imageclef_article(pugi::xml_node element) {
    Article article{.keeps_figure_ids = true};
    Figure& shared = article.shared;
    shared.article = pmc_id(element.attribute("pmcid").value());
    shared.pmid = element.attribute("pmid").value();
    shared.doi = element.attribute("doi").value();
    shared.url = element.attribute("url").value();
    shared.title = text_of(element.child("title"));
    shared.abstract = text_of(element.child("abstract"));
    for (const pugi::xml_node author : element.child("authors").children("author"))
        shared.authors.push_back(text_of(author));
    for (const pugi::xml_node figure : element.child("figures").children("figure")) {
        const std::string iri = figure.attribute("iri").value();
        article.figures.push_back(
            {.id = iri, .caption = text_of(figure.child("caption")), .graphics = {{iri}}});
    }
    return article;
}

Figure imageclef_record(pugi::xml_node record) {
    const auto field = [&](std::string_view name) { return text_of(child_named(record, name)); };
    return {.id = field("figureID"),
            .image = field("imageLocalName"),
            .caption = field("caption"),
            .title = field("title"),
            .article = field("pmid"),
            .pmid = field("pmid"),
            .url = field("articleURL")};
}

}  // namespace fovea::readers
