#include "caption_cluster_selector.h"
#include "fovea/schema.h"
#include "refresh.h"

namespace fovea {

void reselect_regions(IndexWriter& writer, const IndexOptions& options, const IndexReport& report) {
    const Xapian::Database& database = writer.database();
    const CaptionNeighbours collection{database, 'Z' + Schema().caption.prefix,
                                       [&](Xapian::docid figure) { return writer.load(figure).analysis; }};
    writer.for_each_figure([&](StoredFigure&& stored, Provenance&& provenance) {
        if (stored.analysis.pointers.empty()) return;
        select_by_caption_clusters(index_format::find_document(database, stored.figure.id), stored.analysis,
                                   collection);
        writer.put(writer.prepare(stored.figure, stored.analysis, provenance));
        report_progress(options, report);
    });
}

}  // namespace fovea
