#pragma once

#include "query/stretch.h"

namespace fovea {

struct Respelling {
    std::string_view typed;  ///< A view of the query.
    std::string likelier;
    bool is_sure = false;
};

/// A likelier spelling of a plain word that no figure has. It is sure if the word is no name and no known
/// word, and the change is small for its length.
std::optional<Respelling> respell(const Stretch& stretch, const Aspect& aspect);

}  // namespace fovea
