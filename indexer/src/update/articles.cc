#include "update/articles.h"

#include <algorithm>

#include "readers/same_figure.h"

namespace fovea {
namespace {

// An article's id is its PMC id, else its DOI, else its PMID, else a hash.
int rank_of_id(const std::string& id, const std::string& pmid, const std::string& doi) {
    return id.starts_with("PMC") ? 3 : !doi.empty() ? 2 : !pmid.empty() ? 1 : 0;
}

bool outranks(const IndexedFigure& indexed, const SourceArticle& article) {
    const Provenance& stored = indexed.provenance;
    // A file always replaces what it held before. A migrated figure's edition is unknown.
    if (stored.file == article.file || (stored.file.empty() && indexed.figure.article == article.id))
        return false;
    if (stored.text_is_from_pdf != article.text_is_from_pdf) return article.text_is_from_pdf;
    if (stored.is_published != article.edition.is_published) return stored.is_published;
    // Version numbers compare only within one id, and only if both are known.
    const Figure& figure = indexed.figure;
    if (figure.article == article.id)
        return article.edition.version != 0 && stored.version > article.edition.version;
    return rank_of_id(figure.article, figure.pmid, figure.doi) >
           rank_of_id(article.id, article.pmid, article.doi);
}

std::set<Xapian::docid> cited_by(const IndexWriter& writer, const std::string& article,
                                 const std::string& pmid, const std::string& doi) {
    std::set<Xapian::docid> documents;
    for (const std::string& key : article_keys(article, pmid, doi)) {
        for (const Xapian::docid document : writer.with_term(upkeep_terms::citation(key)))
            documents.insert(document);
    }
    return documents;
}

}  // namespace

std::vector<IndexedFigure> Articles::indexed_figures(const SourceArticle& article) const {
    const IndexWriter& writer = ledger_.writer;
    std::set<Xapian::docid> documents = cited_by(writer, article.id, article.pmid, article.doi);
    for (const std::string& id : article.lesser_ids) documents.merge(cited_by(writer, id, {}, {}));
    std::vector<IndexedFigure> figures;
    for (const Xapian::docid document : documents) {
        IndexedFigure indexed = writer.read(document);
        // The abstracts of one conference may share a DOI.
        const std::string& other = indexed.figure.article;
        const bool is_another =
            other != article.id && other.starts_with("PMC") && article.id.starts_with("PMC");
        // Within one run the readers choose among versions.
        if (indexed.provenance.from_whole_article && !is_another && !ledger_.has_seen(indexed.figure.id))
            figures.push_back(std::move(indexed));
    }
    return figures;
}

void Articles::pair_forms(const SourceArticle& article, const std::vector<IndexedFigure>& indexed) {
    if (indexed.empty() || indexed[0].provenance.text_is_from_pdf == article.text_is_from_pdf) return;
    std::vector<readers::FigureText> offered, held;
    for (const auto& [label, caption] : article.figure_texts) offered.push_back({label, caption});
    for (const IndexedFigure& each : indexed) held.push_back({each.figure.label, each.figure.caption});
    for (size_t i = 0; const std::optional<size_t>& partner : readers::pair_figures(offered, held)) {
        if (partner) other_form_ids_[article.figure_ids[i]] = indexed[*partner].figure.id;
        ++i;
    }
}

void Articles::begin(const SourceArticle& article) {
    const std::vector<IndexedFigure> indexed = indexed_figures(article);
    pair_forms(article, indexed);
    if (std::ranges::any_of(indexed,
                            [&](const IndexedFigure& figure) { return outranks(figure, article); })) {
        superseded_.insert(article.id);
        for (const IndexedFigure& figure : indexed) ledger_.see(figure.figure.id);
        return ledger_.pass_over(article.text_is_from_pdf && !indexed[0].provenance.text_is_from_pdf
                                     ? readers::companion_kind
                                     : "older version");
    }
    if (article.edition != Edition()) editions_[article.id] = article.edition;
    const std::unordered_set<std::string> ids(article.figure_ids.begin(), article.figure_ids.end());
    for (const IndexedFigure& old : indexed) {
        const Figure& figure = old.figure;
        const std::string new_id = figure.id.starts_with(figure.article)
                                       ? article.id + figure.id.substr(figure.article.size())
                                       : figure.id;
        if (ids.contains(figure.id)) {
            // It stays even if it is refused, or its picture is missing and so gives no record.
            listed_.push_back(figure.id);
        } else if (ids.contains(new_id) && ledger_.is_ours(article.id)) {
            former_ids_[new_id] = figure.id;
        } else {
            leftovers_.push_back(figure.id);
        }
    }
}

Edition Articles::edition_of(const std::string& article) const {
    const auto found = editions_.find(article);
    return found == editions_.end() ? Edition() : found->second;
}

std::string Articles::former_id(const std::string& figure) const {
    const auto found = former_ids_.find(figure);
    return found == former_ids_.end() ? "" : found->second;
}

std::string Articles::other_form_id(const std::string& figure) const {
    const auto found = other_form_ids_.find(figure);
    return found == other_form_ids_.end() ? "" : found->second;
}

void Articles::apply(const ArticleNotice& notice) {
    IndexWriter& writer = ledger_.writer;
    const std::vector<std::string> keys = article_keys(notice.pmc_id, notice.pmid, notice.doi);
    if (keys.empty()) return;
    if (notice.retracted && !ledger_.options.is_dry_run) retractions_.add(writer, keys, keys[0]);
    for (const Xapian::docid document : cited_by(writer, notice.pmc_id, notice.pmid, notice.doi)) {
        IndexedFigure indexed = writer.read(document);
        Figure figure = indexed.figure;
        figure.retracted = figure.retracted || notice.retracted;
        const bool is_named = figure.pmid.empty() || figure.pmid == notice.pmid;
        if (!notice.mesh.empty() && is_named && (figure.mesh.empty() || indexed.provenance.mesh_is_joined)) {
            figure.mesh = notice.mesh;
            indexed.provenance.mesh_is_joined = true;
        }
        if (figure == indexed.figure) continue;
        ledger_.put(writer.prepare(figure, writer.analysis_of(document), indexed.provenance));
        ledger_.report.retracted += figure.retracted != indexed.figure.retracted ? 1 : 0;
        ledger_.count_amended(figure.id);
    }
}

void Articles::remove_leftovers() {
    for (const std::string& id : listed_) ledger_.see(id);
    for (const std::string& id : leftovers_) {
        if (!ledger_.has_seen(id)) ledger_.remove(id);
    }
    for (const auto& [new_id, old_id] : former_ids_) {
        if (ledger_.options.is_dry_run || index_format::find_document(ledger_.writer.database(), new_id) != 0)
            ledger_.remove(old_id, true);
        else
            ledger_.see(old_id);
    }
}

}  // namespace fovea
