#pragma once

#include <xapian.h>

#include <string>
#include <string_view>

namespace fovea {

struct Field {
    std::string prefix;
    /// What one occurrence adds to a term's frequency. A narrower concept adds half of it.
    Xapian::termcount weight = 2;
};

/// Where Fovea's terms and values go in a document. The defaults are those of a Fovea index; a portal with
/// its own database chooses others, and must search with those that it indexed with.
struct Schema {
    Field caption{"XC", 6}, title{"S", 4}, abstract{"XA"}, mention{"XM"}, mesh{"XH"}, outcome{"XO"},
        keyword{"K"};
    std::string any_field;  ///< The prefix under which the words of every field also stand.
    std::string lexicon_concept = "XK:", supplied_concept = "XV:";
    std::string pointed = "XP:";     ///< Before the terms of a phrase that a pointer marks.
    std::string likelihood = "XL:";  ///< A modality or panel type, with its probability as the frequency.
    std::string facet = "XF:";
    std::string visual = "XI:";  ///< Locality-sensitive hashes of signatures.
    std::string pair = "XJ:";    ///< Words and concepts that are near each other, or in a panel of some type.

    Xapian::valueno id_slot = 0, article_slot = 1, facets_slot = 2;
    Xapian::valueno signatures_slot = 3;  ///< Those of the whole figure and its panels.
    Xapian::valueno pointers_slot = 4;    ///< The descriptors of pointers' regions, which `paper` reads.
    Xapian::valueno pictures_slot = 5;    ///< Those of the whole, its panels and its characteristic regions.
    Xapian::valueno shortlist_slot = 6;   ///< A sketch, for a search by image in a large index.
    /// Every other set of vectors has a slot among the 2^24 from this one, chosen by a hash of its name.
    Xapian::valueno first_vector_slot = 0x46000000;

    std::string anchor = "XW:";  ///< The words of local features, by which a picture's source is found.
    Field inside{"XN"};          ///< The words printed in the picture.

    /// The slot of "picture", "region" or a name in Analysis::vectors.
    Xapian::valueno vector_slot(std::string_view name) const;
};

}  // namespace fovea
