#pragma once

#include "fovea/index_figures.h"
#include "fovea/index_writer.h"

namespace fovea {

/// Thrown to unwind a run that was told to stop.
struct Stopped {};

/// Brings an index of an older format to the present one, in one commit. Does nothing to any other.
void migrate(IndexWriter& writer, const IndexOptions& options, IndexReport& report);

/// Stores the recipe of this build and these options, then redoes the figures that another recipe made, and
/// the outdated ones whose image is back. It commits as it goes, so a later call carries on where it stopped.
void refresh(IndexWriter& writer, const IndexOptions& options, IndexReport& report);

/// The bytes of the figure's image, if they can be read and are those that were analysed.
std::optional<std::string> read_analysed_image(const Provenance& provenance);

/// The collection pass of Kim et al. section 2.2, over every figure with a pointer.
void reselect_regions(IndexWriter& writer, const IndexOptions& options, const IndexReport& report);

inline void report_progress(const IndexOptions& options, const IndexReport& report) {
    if (options.on_progress) options.on_progress(report);
    if (options.stop != nullptr && *options.stop) throw Stopped();
}

}  // namespace fovea
