// Adds Fovea's terms and values to a portal's own documents, then searches them with a region posting source.
// usage: own_database NEW_DATABASE FIGURES TEXT EXAMPLE_IMAGE
#include <fovea/analyze.h>
#include <fovea/document.h>
#include <fovea/read_figures.h>
#include <fovea/region_source.h>
#include <fovea/text_query.h>

#include <iostream>

int main(int argc, char** argv) {
    if (argc != 5) {
        std::cerr << "usage: own_database NEW_DATABASE FIGURES TEXT EXAMPLE_IMAGE\n";
        return 2;
    }
    // This portal uses the unprefixed terms, "S" and the slots below 100 itself.
    const fovea::Schema schema{.title = {"XT", 4},
                               .any_field = "XZ",
                               .id_slot = 100,
                               .article_slot = 101,
                               .facets_slot = 102,
                               .signatures_slot = 103,
                               .pointers_slot = 104,
                               .pictures_slot = 105,
                               .shortlist_slot = 106};
    const fovea::Vocabularies vocabularies{fovea::imaging_lexicon()};

    Xapian::WritableDatabase database(argv[1], Xapian::DB_CREATE);
    const auto add = [&](fovea::SourceFigure&& source) {
        Xapian::Document document;
        document.set_data("https://portal.example/figures/" + source.figure.id);
        const auto image = source.load_image ? std::optional(source.load_image()) : std::nullopt;
        fovea::add_figure(document, source.figure, fovea::analyze_figure(source.figure, image), vocabularies,
                          schema);
        database.add_document(document);
    };
    const auto report = [](const std::string& origin, const std::string& cause) {
        std::cerr << origin << ": " << cause << '\n';
    };
    fovea::read_figures({argv[2]}, {add, report});
    // Keep this, and index again if a later release gives another.
    database.set_metadata("figure models", fovea::descriptor_model_id());
    database.commit();

    const fovea::Example example = fovea::describe_example(fovea::read_file(argv[4]));
    fovea::RegionPostingSource regions(example.regions.empty() ? std::vector{example.whole} : example.regions,
                                       5, {}, schema.pointers_slot);
    Xapian::Enquire enquire(database);
    enquire.set_weighting_scheme(fovea::text_weighting());
    enquire.set_query({Xapian::Query::OP_AND_MAYBE,
                       fovea::parse_query({argv[3]}, database, vocabularies, schema).query,
                       Xapian::Query(&regions)});
    const Xapian::MSet hits = enquire.get_mset(0, 5);
    for (auto hit = hits.begin(); hit != hits.end(); ++hit)
        std::cout << hit.get_document().get_data() << '\n';
}
