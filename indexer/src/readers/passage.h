#pragma once

#include <pugixml.hpp>
#include <string>
#include <vector>

namespace fovea::readers {

/// The running text of some markup, with single spaces, and where its cross-references are.
struct Passage {
    struct Link {
        size_t begin = 0, end = 0;
        pugi::xml_node xref;
    };
    std::string text;
    std::vector<Link> links;
};

/// Leaves out floats that sit within it, and paragraphs that give only a DOI. Of a formula it takes one form.
Passage passage_of(pugi::xml_node node);

inline std::string text_of(pugi::xml_node node) {
    return passage_of(node).text;
}

/// A figure, table or the like, which may be placed within a paragraph without being part of it.
bool is_float(std::string_view element);

/// What keeps a superscript from changing the text before it: "^" for the power in 10^6, a space for the
/// reference in "asbestosis 8", and nothing in "cm2" or "Ca2+".
std::string_view before_superscript(std::string_view text, std::string_view superscript);

/// Whether a numerator or denominator needs brackets once its fraction is written on one line.
bool is_compound(std::string_view operand);

/// Adds a sentence or a heading to a text, with a full stop between them if there was none.
void append_sentence(std::string& text, std::string_view sentence);

}  // namespace fovea::readers
