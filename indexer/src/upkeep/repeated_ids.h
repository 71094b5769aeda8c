#pragma once

#include "fovea/index_layout.h"

namespace fovea {

inline std::vector<std::string> repeated_ids(const Xapian::Database& database) {
    const std::string prefix = index_format::id_term("");
    std::vector<std::string> ids;
    for (auto id = database.allterms_begin(prefix); id != database.allterms_end(prefix); ++id) {
        if (id.get_termfreq() > 1) ids.push_back((*id).substr(prefix.size()));
    }
    return ids;
}

}  // namespace fovea
