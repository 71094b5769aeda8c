#include "fovea/own_vectors.h"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "fovea/encoder_name.h"
#include "fovea/plain_text.h"
#include "fovea/schema.h"
#include "fovea/vector_table.h"

namespace fovea {

std::vector<float> parse_embedding(std::string_view text) {
    std::vector<float> embedding;
    for (const std::string_view written : split_list(text, "[], \t\n")) {
        double number = 0;
        const auto [end, error] = std::from_chars(written.begin(), written.end(), number);
        if (error != std::errc() || end != written.end())
            throw RequestError(
                fmt::format("the embedding must be a list of numbers, but has '{:.40}'", written));
        embedding.push_back(static_cast<float>(number));
    }
    return embedding;
}

Vector own_vector(std::span<const float> embedding, size_t length) {
    if (length > 0 && embedding.size() != length) {
        throw RequestError(fmt::format("the embedding has {} numbers, but those of the index have {}",
                                       embedding.size(), length));
    }
    float largest = 0;
    for (size_t i = 0; i < embedding.size(); ++i) {
        if (!std::isfinite(embedding[i]))
            throw RequestError(fmt::format("the embedding has a NaN or an infinity at index {}", i));
        largest = std::max(largest, std::abs(embedding[i]));
    }
    if (largest == 0) throw RequestError("the embedding has no number but 0, and so no direction");
    // Keeps the squares within a float's range.
    std::vector<float> scaled(embedding.begin(), embedding.end());
    for (float& number : scaled) number /= largest;
    return quantise(model_id(own_vectors), scaled);
}

size_t own_vector_length(const Xapian::Database& database) {
    const Xapian::valueno slot = Schema().vector_slot(own_vectors);
    if (database.get_value_freq(slot) == 0) return 0;
    const std::string value = unseal(*database.valuestream_begin(slot));
    return VectorTable(value).all().at(0).vector.values.size();
}

}  // namespace fovea
