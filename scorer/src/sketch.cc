#include "fovea/sketch.h"

#include "fovea/bytes.h"

namespace fovea {

std::string serialise_sketch(const SignatureTable& table) {
    if (table.pictures.empty()) return {};
    ByteWriter out;
    out.fixed<std::uint8_t>(table.pictures.size());
    out.raw(table.pictures.data(), table.pictures.size_bytes());
    for (const Signature& region : table.regions) {
        std::uint64_t negative = 0;
        for (size_t i = 0; i < region.size(); ++i) negative |= std::uint64_t{region[i] < 0} << i;
        out.fixed(negative);
    }
    return std::move(out.bytes);
}

Sketch::Sketch(std::string_view bytes) {
    if (bytes.empty()) return;
    ByteReader in(bytes);
    const size_t picture_count = in.fixed<std::uint8_t>();
    pictures = {reinterpret_cast<const Signature*>(in.raw(picture_count * sizeof(Signature)).data()),
                picture_count};
    const size_t region_count = in.rest().size() / sizeof(Signs);
    regions = {reinterpret_cast<const Signs*>(in.raw(region_count * sizeof(Signs)).data()), region_count};
    in.expect_end();
}

SignComparer::SignComparer(const Signature& query) {
    for (size_t i = 0; i < query.size(); ++i) {
        for (unsigned signs = 0; signs < 256; ++signs)
            sums_[i / 8][signs] += (signs >> i % 8 & 1) != 0 ? -query[i] : query[i];
    }
}

float SignComparer::nearest(std::span<const Sketch::Signs> regions) const {
    // A vector of 64 signs has the length 8.
    constexpr int most = 8 * static_cast<int>(signature_scale);
    int best = -most;
    for (const Sketch::Signs& signs : regions) {
        int product = 0;
        for (size_t i = 0; i < signs.size(); ++i) product += sums_[i][signs[i]];
        best = std::max(best, product);
    }
    return static_cast<float>(best) / most;
}

}  // namespace fovea
