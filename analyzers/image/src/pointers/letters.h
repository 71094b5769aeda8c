#pragma once

#include <string_view>

#include "pointers/detector.h"

namespace fovea {

/// The characters of labels. Lower-case letters that look like their capitals are read as capitals.
constexpr std::string_view glyphs = "ABCDEFGHIJKLMNOPQRSTUVWXYZabdefghmnrt123456789";
constexpr int longest_label = 3;

}  // namespace fovea
