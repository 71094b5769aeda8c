#pragma once

#include <array>

#include "fovea/index_format.h"
#include "fovea/provenance.h"
#include "fovea/schema.h"
#include "fovea/searcher.h"

/// What a Fovea index holds beside the terms and values of add_figure. All of it is in the one Xapian
/// database, so a commit covers it, and compaction and replication carry it. Bulk data is user metadata,
/// which a search does not read and a remote shard does not send with its documents.
namespace fovea::index_format {

constexpr const char* version_key = "fovea/format";
constexpr const char* recipe_key = "fovea/recipe";
/// A new random number at each commit. Copies of an index share their UUID and may reach the same revision.
constexpr const char* commit_key = "fovea/commit";

constexpr size_t longest_id = 200;

inline std::string id_term(const std::string& id) {
    return 'Q' + id;
}

/// Holds the start of the metadata keys of a figure's bulk: bulk_prefix, a serial number, and its id.
constexpr Xapian::valueno bulk_slot = 7;
constexpr const char* bulk_prefix = "fovea/figure/";
/// Holds checksums of what cannot be sealed, because Xapian's own tools read it.
constexpr Xapian::valueno checksums_slot = 8;
constexpr Xapian::valueno provenance_slot = 9;

/// The bulk of one figure. Each part's key ends in its letter.
enum BulkPart { analysis_part, segments_part, thumbnail_part };
constexpr std::array<char, 3> bulk_letters{'a', 's', 't'};
using Bulk = std::array<std::string, bulk_letters.size()>;

Bulk make_bulk(const Analysis& analysis);
/// One part, unsealed and inflated. Throws CorruptError.
std::string read_bulk(const Xapian::Database& shard, const Xapian::Document& document, BulkPart part);

/// Sums the document's id, data and terms, so call it once they are complete.
void add_checksums(Xapian::Document& document);
/// Changes a stored document's data, and that checksum alone.
void replace_record(Xapian::Document& document, const std::string& record);

/// Reads every posting and position, and returns the documents whose terms fail their checksum.
std::vector<Xapian::docid> documents_with_damaged_terms(const Xapian::Database& shard);

/// The sealed values of the image slots, by slot. A slot that the figure leaves empty has an empty value.
std::map<Xapian::valueno, std::string> image_values(const Analysis& analysis, const Schema& schema);

/// Xapian knows a database by this file.
constexpr const char* version_file_name = "iamglass";
/// Keeps a sealed copy of Xapian's version file in the folder, for Shards to check. Call it after a commit.
void seal_version_file(const std::filesystem::path& folder);

/// Throws Error, which calls the database `name`, unless it is an index of a released format up to this one.
unsigned version_of(const Xapian::Database& database, const std::string& name);

/// 0 if the shard has no such figure.
Xapian::docid find_document(const Xapian::Database& shard, const std::string& id);

/// These throw CorruptError. The record's image path is the one that was written: see Provenance::locate.
Figure read_record(const Xapian::Document& document);
Provenance read_provenance(const Xapian::Document& document);

enum class Load { without_segments_and_thumbnail, everything };

/// `folder` is where the shard is now, by which the image is located. It is empty for a remote shard.
StoredFigure load_figure(const Xapian::Database& shard, Xapian::docid document, Load load = Load::everything,
                         const std::filesystem::path& folder = {});

}  // namespace fovea::index_format
