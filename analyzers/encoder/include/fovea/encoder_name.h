#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace fovea {

/// Which encoder an index uses. Empty for none.
struct EncoderName {
    std::string source;  ///< An absolute folder or OWNER/NAME@COMMIT, perhaps followed by :VARIANT.
    std::string digest;  ///< Of the model's files.

    bool empty() const { return source.empty(); }
    auto operator<=>(const EncoderName&) const = default;
};

/// Rows from the top, with a byte each for red, green and blue.
struct RgbPicture {
    int width = 0, height = 0;
    std::vector<std::uint8_t> samples;
};

/// Names in Analysis::vectors. The encoder's vectors of the title with the caption, then of the sub-captions
/// and the mentions.
inline constexpr const char* encoded_text_vectors = "encoder-text";
/// The encoder's vectors of the whole picture, then of its panels if it has several.
inline constexpr const char* encoded_image_vectors = "encoder-image";
/// The one vector that a record brought, whose model is model_id() of this name.
inline constexpr const char* own_vectors = "embedding";

}  // namespace fovea
