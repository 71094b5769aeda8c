#pragma once

#include <span>
#include <vector>

#include "fovea/tagged_text.h"

namespace fovea {

/// Marks what the text denies, in the manner of NegEx (Chapman et al. 2001). A scope is kept to the list of
/// noun phrases beside its trigger, since a finding wrongly denied can no longer be found.
std::vector<Polarity> find_polarity(std::span<const Token> tokens);

}  // namespace fovea
