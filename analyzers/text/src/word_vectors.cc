#include "fovea/word_vectors.h"

#include <algorithm>
#include <cmath>

#include "embedded/word_vectors_bin.h"
#include "fovea/bytes.h"

namespace fovea {
namespace {

constexpr size_t word_row_bytes = word_vector_size / 2;

// The file has a 32-bit count of words; for each word a row, with coordinate i in the low half of byte i and
// coordinate 64 + i in the high half; for each a byte of weight, whose top bit marks an everyday word; the
// 32-bit offsets of the words' starts and of the end; and the words, in order.
struct WordTable {
    WordTable() {
        ByteReader in(embedded::word_vectors_bin());
        count = in.fixed<std::uint32_t>();
        rows = in.raw(count * word_row_bytes);
        weights = in.raw(count);
        offsets = in.raw((count + 1) * sizeof(std::uint32_t));
        letters = in.rest();
    }

    std::string_view word(std::uint32_t row) const {
        ByteReader in(offsets.substr(row * sizeof(std::uint32_t)));
        const auto begin = in.fixed<std::uint32_t>();
        return letters.substr(begin, in.fixed<std::uint32_t>() - begin);
    }

    std::optional<WordId> find(std::string_view wanted) const {
        std::uint32_t first = 0;
        for (std::uint32_t step = std::bit_floor(count); step > 0; step /= 2) {
            if (first + step < count && word(first + step) <= wanted) first += step;
        }
        return word(first) == wanted ? std::optional<WordId>(first) : std::nullopt;
    }

    std::uint32_t count = 0;
    std::string_view rows, weights, offsets, letters;
};

const WordTable& word_table() {
    static const WordTable table;
    return table;
}

}  // namespace

ModelId word_vectors_model() {
    static const ModelId id = model_id("words-" + std::string(embedded::word_vectors_bin_digest()));
    return id;
}

std::optional<WordId> find_word(const Token& token) {
    const std::optional<WordId> found = word_table().find(token.word);
    return found || token.singular == token.word ? found : word_table().find(token.singular);
}

// The sixteen levels of a coordinate stand for the odd numbers from -15 to 15.
WordVector::WordVector(WordId word) {
    if (word >= word_table().count) throw CorruptError("a word is past the table of vectors");
    const auto* row = reinterpret_cast<const std::uint8_t*>(&word_table().rows[word * word_row_bytes]);
    for (size_t i = 0; i < word_row_bytes; ++i) {
        values_[i] = static_cast<std::int16_t>(2 * (row[i] & 15) - 15);
        values_[word_row_bytes + i] = static_cast<std::int16_t>(2 * (row[i] >> 4) - 15);
    }
    inverse_length_ = 1;
    inverse_length_ = 1 / std::sqrt(cosine(*this));
}

float WordVector::cosine(const WordVector& other) const {
    int sum = 0;
    for (size_t i = 0; i < word_vector_size; ++i) sum += values_[i] * other.values_[i];
    return static_cast<float>(sum) * inverse_length_ * other.inverse_length_;
}

void WordVector::add_to(std::span<float, word_vector_size> sum, float weight) const {
    for (size_t i = 0; i < word_vector_size; ++i) sum[i] += weight * inverse_length_ * values_[i];
}

std::optional<Vector> text_vector(std::span<const Token> tokens) {
    std::array<float, word_vector_size> sum{};
    bool has_words = false;
    for (const Token& token : tokens) {
        const std::optional<WordId> word = is_stop_word(token.word) ? std::nullopt : find_word(token);
        if (!word) continue;
        WordVector(*word).add_to(sum, static_cast<float>(word_table().weights[*word] & 127));
        has_words = true;
    }
    return has_words ? std::optional(quantise(word_vectors_model(), sum)) : std::nullopt;
}

std::optional<Vector> text_vector(std::string_view text) {
    return text_vector(tokenize(text));
}

bool is_everyday_word(const Token& token) {
    const auto is_marked = [](std::string_view word) {
        const std::optional<WordId> row = word_table().find(word);
        return row && (word_table().weights[*row] & 128) != 0;
    };
    return is_stop_word(token.word) || is_marked(token.word) || is_marked(token.singular);
}

}  // namespace fovea
