#include "fovea/caption_cluster_selector.h"
#include "fovea/schema.h"
#include "refresh.h"

namespace fovea {
namespace {

std::vector<unsigned> with_similar_captions(const Xapian::Database& database, Xapian::docid figure,
                                            unsigned count) {
    const std::string prefix = 'Z' + Schema().caption.prefix;
    std::vector<std::string> terms;
    auto term = database.termlist_begin(figure);
    for (term.skip_to(prefix); term != database.termlist_end(figure) && (*term).starts_with(prefix); ++term)
        terms.push_back(*term);
    Xapian::Enquire enquire(database);
    enquire.set_query({Xapian::Query::OP_ELITE_SET, terms.begin(), terms.end(), 30});
    const Xapian::MSet found = enquire.get_mset(0, count + 1);
    std::vector<unsigned> others(found.begin(), found.end());
    std::erase(others, figure);
    others.resize(std::min<size_t>(others.size(), count));
    return others;
}

}  // namespace

void reselect_regions(IndexWriter& writer, const IndexOptions& options, const IndexReport& report) {
    const Xapian::Database& database = writer.database();
    const CaptionNeighbours collection{
        [&](unsigned figure, unsigned count) { return with_similar_captions(database, figure, count); },
        [&](unsigned figure) { return writer.load(figure).analysis; }};
    writer.for_each_figure([&](StoredFigure&& stored, Provenance&& provenance) {
        if (stored.analysis.pointers.empty()) return;
        select_by_caption_clusters(index_format::find_document(database, stored.figure.id), stored.analysis,
                                   collection);
        writer.put(writer.prepare(stored.figure, stored.analysis, provenance));
        report_progress(options, report);
    });
}

}  // namespace fovea
