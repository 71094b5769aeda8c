#pragma once

#include <pugixml.hpp>
#include <string>
#include <vector>

namespace fovea::readers {

/// What an <article> defines in its glossary, paragraphs and captions, for Figure::abbreviations.
std::vector<std::string> jats_abbreviations(pugi::xml_node article);

}  // namespace fovea::readers
