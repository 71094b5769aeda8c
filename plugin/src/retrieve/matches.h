#pragma once

#include <xapian.h>

#include <vector>

namespace fovea {

/// Matches without weighing, in order of docid.
inline Xapian::Enquire boolean_enquire(const Xapian::Database& database, const Xapian::Query& query) {
    Xapian::Enquire enquire(database);
    enquire.set_weighting_scheme(Xapian::BoolWeight());
    enquire.set_query(query);
    return enquire;
}

/// Past this many, a number of matches may be an estimate.
constexpr Xapian::doccount counted_exactly = 5000;

inline Xapian::MSet count_roughly(const Xapian::Database& database, const Xapian::Query& query) {
    return boolean_enquire(database, query).get_mset(0, 1, counted_exactly);
}

inline std::vector<Xapian::docid> all_matches(const Xapian::Database& database, const Xapian::Query& query) {
    const Xapian::MSet matches = boolean_enquire(database, query).get_mset(0, database.get_doccount());
    return {matches.begin(), matches.end()};
}

/// Several times as fast as all_matches.
inline std::vector<Xapian::docid> postings(const Xapian::Database& database, const std::string& term) {
    std::vector<Xapian::docid> documents;
    for (auto id = database.postlist_begin(term); id != Xapian::PostingIterator(); ++id)
        documents.push_back(*id);
    return documents;
}

}  // namespace fovea
