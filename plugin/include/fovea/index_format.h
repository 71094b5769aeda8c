#pragma once

#include <xapian.h>

#include <array>

#include "fovea/searcher.h"
#include "fovea/vocabulary.h"

/// What a Fovea index holds beside the terms and values of add_figure. All of it is in the one Xapian
/// database, so a commit covers it, and compaction and replication carry it. Bulk data is user metadata,
/// which a search does not read and a remote shard does not send with its documents.
namespace fovea::index_format {

constexpr unsigned version = 2;

constexpr const char* version_key = "fovea/format";
constexpr const char* model_key = "fovea/descriptor-model";
/// Counts commits, because a remote shard does not tell its revision.
constexpr const char* commit_key = "fovea/commit";

constexpr size_t longest_id = 200;

inline std::string id_term(const std::string& id) {
    return 'Q' + id;
}

/// Holds the start of the metadata keys of a figure's bulk: bulk_prefix, a serial number, and its id.
constexpr Xapian::valueno bulk_slot = 7;
constexpr const char* bulk_prefix = "fovea/figure/";

/// The bulk of one figure. Each part's key ends in its letter.
constexpr std::array<char, 3> bulk_letters{'a', 's', 't'};
using Bulk = std::array<std::string, bulk_letters.size()>;

Bulk make_bulk(const Analysis& analysis);

/// Holds checksums of what cannot be sealed, because Xapian's own tools read it.
constexpr Xapian::valueno checksums_slot = 8;
/// Sums the document's id, data and terms, so call it once they are complete.
void add_checksums(Xapian::Document& document);

/// Reads every posting and position, and returns the documents whose terms fail their checksum.
std::vector<Xapian::docid> documents_with_damaged_terms(const Xapian::Database& shard);

/// Xapian knows a database by this file.
constexpr const char* version_file_name = "iamglass";
/// Keeps a sealed copy of Xapian's version file in the folder, for Shards to check. Call it after a commit.
void seal_version_file(const std::filesystem::path& folder);

/// Throws Error, which calls the database `name`, unless it is an index that this release reads.
void check_version(const Xapian::Database& database, const std::string& name);

/// Reads pages from `database` as they are needed. It has no concepts where none were stored.
Vocabularies load_vocabularies(const Xapian::Database& database);

/// Replaces the stored ones. A portal may call it on its own database.
void store_vocabularies(Xapian::WritableDatabase& database, const Vocabularies& vocabularies);

/// 0 if the shard has no such figure.
Xapian::docid find_document(const Xapian::Database& shard, const std::string& id);

enum class Load { without_segments_and_thumbnail, everything };

/// Throws CorruptError.
StoredFigure load_figure(const Xapian::Database& shard, Xapian::docid document, Load load = Load::everything);

/// Empty for a figure without an image.
std::string load_thumbnail(const Xapian::Database& shard, Xapian::docid document);

}  // namespace fovea::index_format
