#pragma once

#include <xapian.h>

#include <map>
#include <string>

#include "fovea/encoder_name.h"

namespace fovea {

/// The one value that says what makes an index: the version of each stage of analysis, the settings, the
/// vocabularies and the terms, each by name. Shards must agree in it, and a refresh redoes the figures that
/// were made by another.
struct Recipe {
    std::map<std::string, std::string> parts;

    /// Empty if the database has none. Throws CorruptError.
    static Recipe of(const Xapian::Database& database);
    /// What to store under index_format::recipe_key.
    std::string sealed() const;
    /// The term of the figures that it made.
    std::string term() const;

    /// Empty if it has no such part.
    std::string part(const std::string& name) const;
    /// descriptor_model_id() of the build that made it.
    std::string descriptor_model() const;
    EncoderName encoder() const { return {part("encoder"), part("encoder files")}; }
    /// "selector 'kim' and 'learned'", for each part in which the two differ.
    std::string differences(const Recipe& other) const;

    bool operator==(const Recipe&) const = default;
};

/// Changes with the code and the tables by which add_figure makes terms and values.
std::string document_version();

}  // namespace fovea
