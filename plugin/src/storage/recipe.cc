#include "fovea/recipe.h"

#include <fmt/format.h>

#include "fovea/bytes.h"
#include "fovea/facet_table.h"
#include "fovea/field_table.h"
#include "fovea/index_layout.h"
#include "fovea/word_vectors.h"

namespace fovea {

Recipe Recipe::of(const Xapian::Database& database) {
    const std::string bytes = unseal(database.get_metadata(index_format::recipe_key));
    Recipe recipe;
    for (ByteReader in(bytes); !in.at_end();) {
        std::string& version = recipe.parts[std::string(in.text())];
        version = in.text();
    }
    return recipe;
}

std::string Recipe::sealed() const {
    ByteWriter out;
    for (const auto& [name, version] : parts) {
        out.text(name);
        out.text(version);
    }
    return seal(out.bytes);
}

std::string Recipe::term() const {
    return fmt::format("XR:{:016x}", hash_bytes(sealed()));
}

std::string Recipe::part(const std::string& name) const {
    const auto found = parts.find(name);
    return found == parts.end() ? "" : found->second;
}

std::string Recipe::descriptor_model() const {
    return part("descriptor model");
}

std::string Recipe::differences(const Recipe& other) const {
    std::map<std::string, std::string> names = parts;
    names.insert(other.parts.begin(), other.parts.end());
    std::vector<std::string> found;
    for (const auto& [name, version] : names) {
        if (part(name) != other.part(name))
            found.push_back(fmt::format("{} '{}' and '{}'", name, part(name), other.part(name)));
    }
    return fmt::to_string(fmt::join(found, "; "));
}

// Raise the number with any change of code that changes a document.
std::string document_version() {
    std::string tables;
    for (const TextField& field : field_table())
        tables += fmt::format("{} {} ", field.name, field.in(Schema()).weight);
    for (const Facet& facet : facet_table()) tables += fmt::format("{} ", facet.name);
    return "documents-3-" + short_digest(tables + std::to_string(word_vectors_model()));
}

}  // namespace fovea
