#pragma once

#include "fovea/figure.h"
#include "fovea/pdf_file.h"
#include "pdf/running_text.h"

namespace fovea::pdf {

/// What a PDF says of itself, outside its pages. Much of it is a file's name or a typesetter's.
struct Properties {
    std::string title, journal, date;
    std::string identifiers;  ///< The entries that may hold its DOI.
    std::string rights;
};

Properties properties_of(const File& file);

/// Fills in the title, authors, abstract and keywords. The rows of the first two become prose.
void read_front_matter(std::span<Sheet> sheets, const Properties& properties, const RowJoiner& joiner,
                       Figure& article);

/// Fills in the DOI, date, journal and licence. Returns the copyright line.
std::string read_imprint(std::span<const Sheet> sheets, const Properties& properties, const RowJoiner& joiner,
                         Figure& article);

}  // namespace fovea::pdf
