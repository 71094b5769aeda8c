#include <fmt/format.h>

#include <unordered_set>

#include "fovea/encoder_name.h"
#include "fovea/index_vectors.h"
#include "fovea/index_writer.h"
#include "fovea/own_vectors.h"
#include "fovea/shards.h"

namespace fovea {

void set_embeddings(const std::filesystem::path& index, std::span<const std::string> ids,
                    std::span<const float> numbers) {
    if (ids.empty() || numbers.size() % ids.size() != 0)
        throw RequestError(
            fmt::format("{} numbers are not a row for each of {} ids", numbers.size(), ids.size()));
    const size_t length = numbers.size() / ids.size();
    IndexWriter writer(index, IndexWriter::IfMissing::refuse);
    const Xapian::Database& database = writer.database();
    if (index_format::version_of(database, index) != index_format::version ||
        database.get_termfreq(writer.recipe().term()) < database.get_doccount())
        throw Error(fmt::format("run 'fovea refresh {}' first", index.string()));

    const Xapian::valueno slot = Schema().vector_slot(own_vectors);
    std::vector<Xapian::docid> documents;
    std::unordered_set<Xapian::docid> seen;
    size_t kept = database.get_value_freq(slot);
    for (const std::string& id : ids) {
        const Xapian::docid document = documents.emplace_back(index_format::find_document(database, id));
        if (document == 0) throw RequestError(fmt::format("no figure has the id '{}'", id));
        if (!seen.insert(document).second) throw RequestError(fmt::format("the id '{}' is given twice", id));
        kept -= database.get_document(document).get_value(slot).empty() ? 0 : 1;
    }
    const size_t required = kept > 0 ? own_vector_length(database) : 0;
    constexpr size_t spill_interval = 2000;
    for (size_t i = 0; i < ids.size(); ++i) {
        const IndexedFigure indexed = writer.read(documents[i]);
        Analysis analysis = writer.analysis_of(documents[i]);
        try {
            analysis.vectors[own_vectors] = {{own_vector(numbers.subspan(i * length, length), required)}};
        } catch (const RequestError& error) {
            throw RequestError(fmt::format("{}: {}", ids[i], error.what()));
        }
        writer.put(writer.prepare(indexed.figure, analysis, indexed.provenance));
        if (i % spill_interval == spill_interval - 1) writer.spill();
    }
    writer.commit();
}

}  // namespace fovea
