#include "caption_cluster_selector.h"
#include "update/refresh.h"

namespace fovea {

void reselect_regions(IndexWriter& writer, const IndexOptions& options, const IndexReport& report) {
    const CaptionNeighbours collection{writer.database(), 'Z' + Schema().caption.prefix,
                                       [&](Xapian::docid figure) { return writer.analysis_of(figure); }};
    for (const Xapian::docid document : writer.with_term("")) {
        Analysis analysis = writer.analysis_of(document);
        if (analysis.pointers.empty()) continue;
        select_by_caption_clusters(document, analysis, collection);
        const IndexedFigure indexed = writer.read(document);
        writer.put(writer.prepare(indexed.figure, analysis, indexed.provenance));
        writer.commit_if_due();
        report_progress(options, report);
    }
}

}  // namespace fovea
