#pragma once

#include <bit>

#include "fovea/bytes.h"
#include "fovea/tokens.h"

/// What the writer and the reader of a compiled vocabulary agree on. docs/index-format.md has the layout.
namespace fovea::vocabulary_pages {

constexpr std::uint8_t version = 1;
constexpr std::uint32_t names_per_page = 512, concepts_per_page = 64;
constexpr size_t longest_name = 12;

/// An entry is a name's key and then a concept number, with these exceptions.
constexpr size_t entry_bytes = 12;
constexpr std::uint32_t needs_capitals = 1U << 31;
constexpr std::uint32_t starts_longer_name = needs_capitals - 1;

inline std::uint64_t extend_key(std::uint64_t key, const Token& token, bool by_stem) {
    return std::rotl(key, 23) * 0x9E3779B97F4A7C15U + hash_bytes(by_stem ? token.stem : token.singular);
}

/// Rises with the key, so sorted entries fall into pages in order.
inline std::uint32_t page_of(std::uint64_t key, std::uint32_t name_pages) {
    return 1 + static_cast<std::uint32_t>(((key >> 32) * name_pages) >> 32);
}

}  // namespace fovea::vocabulary_pages
