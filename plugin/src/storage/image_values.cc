#include "fovea/figure_vectors.h"
#include "fovea/index_layout.h"
#include "fovea/sketch.h"
#include "storage/picture_list.h"

namespace fovea {

Xapian::valueno Schema::vector_slot(std::string_view name) const {
    return name == picture_vectors ? signatures_slot : first_vector_slot + hash_bytes(name) % (1U << 24);
}

std::map<Xapian::valueno, std::string> index_format::image_values(const Analysis& analysis,
                                                                  const Schema& schema) {
    VectorSets vectors = figure_vectors(analysis);
    std::vector<Region> pointed;
    pointed.reserve(analysis.pointers.size());
    for (const Pointer& pointer : analysis.pointers) pointed.push_back(pointer.roi);
    std::map<Xapian::valueno, std::string> values{
        {schema.shortlist_slot, seal(serialise_sketch(vectors[picture_vectors], vectors[region_vectors]))},
        {schema.pictures_slot, analysis.has_image() ? seal(serialise_pictures(analysis)) : ""},
        {schema.pointers_slot, pointed.empty() ? "" : seal(serialise_regions(pointed))}};
    for (const auto& [name, rows] : vectors) {
        if (!values.emplace(schema.vector_slot(name), seal(serialise_vectors(rows))).second)
            throw Error("the slot of the vectors '" + name + "' is taken; give them another name");
    }
    return values;
}

}  // namespace fovea
