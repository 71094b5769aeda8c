#pragma once

#include "fovea/schema.h"
#include "fovea/vectors.h"

namespace fovea {

/// Pictures and regions have signatures of different models, and so terms of their own.
enum class SignatureKind { picture, region };

void add_lsh_terms(Xapian::Document& document, std::span<const PlacedVector> signatures, SignatureKind kind,
                   const Schema& schema);

struct Probe {
    std::string term;
    float promise;  ///< 1 for the signature's own term, and less where near signatures are less likely.
};

/// The terms that signatures near this one are likely to have, the likeliest first.
std::vector<Probe> probes_for(const Vector& signature, SignatureKind kind, const Schema& schema);

}  // namespace fovea
