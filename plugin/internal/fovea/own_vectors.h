#pragma once

#include <xapian.h>

#include "fovea/vectors.h"

/// The vectors that records and queries bring, which users know as `embedding`.
namespace fovea {

/// From numbers parted by commas or spaces, perhaps in square brackets. Throws RequestError.
std::vector<float> parse_embedding(std::string_view text);

/// Throws RequestError for a number that is not finite, for zeros alone, and for a length other than
/// `length`, unless that is 0.
Vector own_vector(std::span<const float> embedding, size_t length = 0);

/// That of the vectors which the figures of `database` brought, or 0 if none did.
size_t own_vector_length(const Xapian::Database& database);

}  // namespace fovea
