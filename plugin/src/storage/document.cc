#include "fovea/document.h"

#include "fovea/figure_vectors.h"
#include "fovea/index_layout.h"
#include "query/facets.h"
#include "retrieve/anchor_terms.h"
#include "retrieve/lsh_terms.h"
#include "storage/date_keys.h"
#include "storage/text_terms.h"

namespace fovea {
namespace {

void add_image(Xapian::Document& document, const Analysis& analysis, const Schema& schema) {
    VectorSets vectors = figure_vectors(analysis);
    add_lsh_terms(document, vectors[picture_vectors], SignatureKind::picture, schema);
    add_lsh_terms(document, vectors[region_vectors], SignatureKind::region, schema);
    for (const LocalFeature& anchor : analysis.features.anchors)
        document.add_boolean_term(anchor_term(schema, word_of(anchor.signs)));
    for (const auto& [slot, value] : index_format::image_values(analysis, schema)) {
        if (!value.empty()) document.add_value(slot, value);
    }
}

}  // namespace

void add_figure(Xapian::Document& document, const Figure& figure, const Analysis& analysis,
                const Vocabularies& vocabularies, const Schema& schema, Xapian::termpos first_position) {
    add_text_terms(document, figure, analysis, vocabularies, schema, first_position);
    add_facets(document, figure, analysis, schema);
    add_date_keys(document, figure, schema);
    document.add_value(schema.id_slot, figure.id);
    document.add_value(schema.article_slot, seal(figure.article.empty() ? ' ' + figure.id : figure.article));
    add_image(document, analysis, schema);
}

std::string article_term(const std::string& article, const Schema& schema) {
    return facet_term(schema, "article", article);
}

}  // namespace fovea
