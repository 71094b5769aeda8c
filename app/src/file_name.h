#pragma once

#include <fmt/format.h>

#include "fovea/bytes.h"
#include "fovea/plain_text.h"

namespace fovea::app {

/// An id may hold anything. One that is not a plain file name is cleaned, and kept distinct by its hash.
inline std::string file_name_for(const std::string& id) {
    std::string name = id.substr(0, 120);
    for (char& c : name) c = is_letter(c) || is_digit(c) || c == '-' || c == '.' ? c : '_';
    return name == id ? name : fmt::format("{}-{:016x}", name, hash_bytes(id));
}

}  // namespace fovea::app
