#include "fovea/sketch.h"

#include <cmath>

namespace fovea {
namespace {

size_t sign_bytes(const Vector& vector) {
    return (vector.values.size() + 7) / 8;
}

}  // namespace

std::string serialise_sketch(std::span<const PlacedVector> pictures, std::span<const PlacedVector> regions) {
    if (pictures.empty()) return {};
    ByteWriter out;
    VectorRows::write(out, pictures);
    if (regions.empty()) return std::move(out.bytes);
    out.fixed(regions[0].vector.model);
    out.varint(sign_bytes(regions[0].vector));
    for (const PlacedVector& region : regions) {
        std::vector<std::uint8_t> signs(sign_bytes(region.vector));
        for (size_t i = 0; i < region.vector.values.size(); ++i)
            signs[i / 8] |= (region.vector.values[i] < 0 ? 1 : 0) << i % 8;
        out.raw(signs.data(), signs.size());
    }
    return std::move(out.bytes);
}

Sketch::Sketch(std::string_view bytes) {
    if (bytes.empty()) return;
    ByteReader in(bytes);
    pictures = VectorRows(in);
    if (in.at_end()) return;
    region_model = in.fixed<ModelId>();
    bytes_per_region = in.count();
    if (bytes_per_region > 0) region_signs = in.raw(in.rest().size() / bytes_per_region * bytes_per_region);
    in.expect_end();
}

SignComparer::SignComparer(const Vector& query)
    : model_(query.model),
      norms_(query.scale * std::sqrt(static_cast<float>(query.values.size()))),
      sums_(sign_bytes(query)) {
    for (size_t i = 0; i < query.values.size(); ++i) {
        for (unsigned signs = 0; signs < 256; ++signs)
            sums_[i / 8][signs] += (signs >> i % 8 & 1) != 0 ? -query.values[i] : query.values[i];
    }
}

float SignComparer::nearest(const Sketch& sketch) const {
    if (sketch.region_signs.empty() || sketch.region_model != model_ ||
        sketch.bytes_per_region != sums_.size())
        return -1;
    int best = INT32_MIN;
    for (size_t first = 0; first < sketch.region_signs.size(); first += sums_.size()) {
        int product = 0;
        for (size_t i = 0; i < sums_.size(); ++i)
            product += sums_[i][static_cast<std::uint8_t>(sketch.region_signs[first + i])];
        best = std::max(best, product);
    }
    return static_cast<float>(best) / norms_;
}

}  // namespace fovea
