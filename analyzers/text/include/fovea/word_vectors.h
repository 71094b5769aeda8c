#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "fovea/tokens.h"
#include "fovea/vectors.h"

/// A built-in table of word vectors, distilled from all-MiniLM-L6-v2. It needs no loading, and all of this is
/// thread-safe.
namespace fovea {

constexpr size_t word_vector_size = 128;

/// A word's row of the table.
using WordId = std::uint16_t;

/// Changes with the table. Word ids and vectors of different tables cannot be compared.
ModelId word_vectors_model();

/// The row of the word, or else of its singular. Rare words have none.
std::optional<WordId> find_word(const Token& token);

/// One row, unpacked for many comparisons.
class WordVector {
  public:
    /// Throws CorruptError for an id past the table.
    explicit WordVector(WordId word);

    float cosine(const WordVector& other) const;
    /// Adds `weight` times its unit vector.
    void add_to(std::span<float, word_vector_size> sum, float weight) const;

  private:
    std::array<std::int16_t, word_vector_size> values_;
    float inverse_length_;
};

/// One vector for a whole caption or request: the sum of its words' unit vectors, in which a word counts less
/// the commoner it is (Arora et al. 2017). Absent if the table has none of its words.
std::optional<Vector> text_vector(std::span<const Token> tokens);
std::optional<Vector> text_vector(std::string_view text);

/// Whether it is a word of ordinary English that is usually written in small letters: "aid" and "fish", but
/// not "mri" or "shh".
bool is_everyday_word(const Token& token);

}  // namespace fovea
