#pragma once

#include <xapian.h>

#include "fovea/vocabulary.h"

namespace fovea::index_format {

constexpr unsigned version = 3;

/// Reads pages from `database` as they are needed. It has no concepts where none were stored.
Vocabularies load_vocabularies(const Xapian::Database& database);

/// Replaces the stored ones. A portal may call it on its own database.
void store_vocabularies(Xapian::WritableDatabase& database, const Vocabularies& vocabularies);

}  // namespace fovea::index_format
