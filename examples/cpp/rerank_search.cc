// Adds re-ranking by pointed region to an ordinary Xapian search.
// usage: rerank_search INDEX TEXT EXAMPLE_ID
#include <fovea/cascade.h>
#include <fovea/searcher.h>

#include <iostream>

int main(int argc, char** argv) {
    if (argc != 4) {
        std::cerr << "usage: rerank_search INDEX TEXT EXAMPLE_ID\n";
        return 2;
    }
    // The search that you already have.
    const Xapian::Database database(argv[1]);
    Xapian::QueryParser parser;
    parser.set_stemmer(Xapian::Stem("english"));
    Xapian::Enquire enquire(database);
    enquire.set_query(parser.parse_query(argv[2]));
    const Xapian::MSet text_hits = enquire.get_mset(0, 1000);

    // What Fovea adds.
    fovea::ImageQuery like = fovea::Searcher(argv[1]).examples_of({.like = {argv[3]}});
    like.examples[0].is_whole = false;  // Also compare what its author points at.
    for (const fovea::RankedDocument& hit : fovea::rerank(database, text_hits, like)) {
        std::cout << database.get_document(hit.docid).get_value(fovea::Schema().id_slot) << ' ' << hit.score
                  << '\n';
    }
}
