#pragma once

#include "fovea/index_figures.h"
#include "fovea/index_writer.h"

namespace fovea {

/// Thrown to unwind a run that was told to stop.
struct Stopped {};

/// Brings an index up to this release's models and lexicon and the options' settings, in one commit, so that
/// no search sees a mixture. Returns the settings for new figures.
AnalysisOptions refresh(IndexWriter& writer, const IndexOptions& options, IndexReport& report);

/// The collection pass of Kim et al. section 2.2, over every figure with a pointer.
void reselect_regions(IndexWriter& writer, const IndexOptions& options, const IndexReport& report);

inline void report_progress(const IndexOptions& options, const IndexReport& report) {
    if (options.on_progress) options.on_progress(report);
    if (options.stop != nullptr && *options.stop) throw Stopped();
}

}  // namespace fovea
