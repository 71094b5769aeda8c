#pragma once

#include "fovea/cascade.h"
#include "value_cache.h"

namespace fovea {

/// The hits in their order, scored by their weights relative to the best.
std::vector<RankedDocument> by_text(const Xapian::MSet& hits);

/// Gives each document its score under the query's ranking, and sorts them by it. Ties keep their order.
/// Documents either all have a text part or, in a search by image alone, all lack one.
void rank_by_image(std::vector<RankedDocument>& documents, const ImageQuery& query, ValueReader& values,
                   const Schema& schema);

/// Calls `visit(document, value)` for each document, reading a bounded number of values at a time.
template <class Visit>
void for_each_value(std::span<RankedDocument> documents, ValueReader& values, Xapian::valueno slot,
                    Visit visit) {
    constexpr size_t batch_size = 2048;
    for (size_t first = 0; first < documents.size(); first += batch_size) {
        const std::span batch = documents.subspan(first, std::min(batch_size, documents.size() - first));
        std::vector<Xapian::docid> ids(batch.size());
        for (size_t i = 0; i < batch.size(); ++i) ids[i] = batch[i].docid;
        const std::vector<std::string_view> read = values.read(slot, ids);
        for (size_t i = 0; i < batch.size(); ++i) visit(batch[i], read[i]);
    }
}

/// Sets the picture and region parts from the descriptor that the query names.
void compare_by_name(std::span<RankedDocument> documents, const ImageQuery& query, ValueReader& values,
                     const Schema& schema);

}  // namespace fovea
