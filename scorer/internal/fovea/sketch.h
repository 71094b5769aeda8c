#pragma once

#include "fovea/signature_table.h"

namespace fovea {

/// Enough of a signature table to tell whether the rest is worth reading, in far fewer bytes: the
/// pictures' signatures, and the signs of the regions'. Empty for a figure without an image.
std::string serialise_sketch(const SignatureTable& table);

/// Reads that in place. The bytes must outlive it. Throws CorruptError.
struct Sketch {
    using Signs = std::array<std::uint8_t, sizeof(Signature) / 8>;

    explicit Sketch(std::string_view bytes);

    std::span<const Signature> pictures;
    std::span<const Signs> regions;
};

/// Compares one signature with the signs of many.
class SignComparer {
  public:
    explicit SignComparer(const Signature& query);
    /// The largest cosine between the query and a vector of those signs, or -1 if there is none.
    float nearest(std::span<const Sketch::Signs> regions) const;

  private:
    /// For each eight coordinates, their sum under each choice of signs.
    std::array<std::array<std::int16_t, 256>, sizeof(Sketch::Signs)> sums_{};
};

}  // namespace fovea
