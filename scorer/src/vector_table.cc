#include "fovea/vector_table.h"

#include "box_bytes.h"
#include "kernels.h"

namespace fovea {
namespace {

constexpr std::uint8_t version = 2;

}  // namespace

void VectorRows::write(ByteWriter& out, std::span<const PlacedVector> rows) {
    const Vector none;
    const Vector& first = rows.empty() ? none : rows[0].vector;
    out.fixed(first.model);
    out.varint(first.values.size());
    out.varint(rows.size());
    for (const PlacedVector& row : rows) {
        if (row.vector.model != first.model || row.vector.values.size() != first.values.size())
            throw Error("the vectors of one set differ in model or length");
        out.real(row.vector.scale);
    }
    for (const PlacedVector& row : rows) out.raw(row.vector.values.data(), row.vector.values.size());
}

VectorRows::VectorRows(ByteReader& in)
    : model_(in.fixed<ModelId>()),
      length_(in.count()),
      size_(in.count(length_ + sizeof(float))),
      scales_(in.raw(size_ * sizeof(float))),
      values_(in.raw(size_ * length_)) {}

float VectorRows::scale(size_t row) const {
    return ByteReader(scales_.substr(row * sizeof(float))).real();
}

const std::int8_t* VectorRows::values(size_t row) const {
    return reinterpret_cast<const std::int8_t*>(values_.data()) + row * length_;
}

Vector VectorRows::at(size_t row) const {
    return {model_, scale(row), {values(row), values(row + 1)}};
}

NearestVector VectorRows::nearest(const Vector& query) const {
    NearestVector nearest;
    if (query.model != model_ || query.values.size() != length_) return nearest;
    constexpr size_t batch = 32;
    std::array<std::int32_t, batch> products;
    for (size_t first = 0; first < size_; first += batch) {
        const size_t count = std::min(batch, size_ - first);
        dot_products(query.values, values(first), {products.data(), count});
        for (size_t i = 0; i < count; ++i) {
            const float cosine = static_cast<float>(products[i]) / (query.scale * scale(first + i));
            if (nearest.index < 0 || cosine > nearest.cosine) nearest = {static_cast<int>(first + i), cosine};
        }
    }
    nearest.cosine = std::clamp(nearest.cosine, -1.F, 1.F);
    return nearest;
}

std::string serialise_vectors(std::span<const PlacedVector> rows) {
    if (rows.empty()) return {};
    ByteWriter out;
    out.fixed(version);
    VectorRows::write(out, rows);
    for (const PlacedVector& row : rows) out.fixed<std::uint8_t>(row.is_pointed ? 1 : 0);
    for (const PlacedVector& row : rows) write_box(out, row.box);
    return std::move(out.bytes);
}

VectorTable::VectorTable(std::string_view bytes) {
    if (bytes.empty()) return;
    ByteReader in(bytes);
    read_version(in, version, "vectors");
    rows = VectorRows(in);
    pointed_ = in.raw(rows.size());
    boxes_ = in.raw(rows.size() * box_bytes);
    in.expect_end();
}

Box VectorTable::box(size_t row) const {
    ByteReader in(boxes_.substr(row * box_bytes));
    return read_box(in);
}

std::vector<PlacedVector> VectorTable::all() const {
    std::vector<PlacedVector> placed(rows.size());
    for (size_t row = 0; row < placed.size(); ++row)
        placed[row] = {rows.at(row), box(row), pointed_[row] != 0};
    return placed;
}

void write_vector(ByteWriter& out, const Vector& vector) {
    out.fixed(vector.model);
    out.real(vector.scale);
    out.varint(vector.values.size());
    out.raw(vector.values.data(), vector.values.size());
}

Vector read_vector(ByteReader& in) {
    Vector vector{in.fixed<ModelId>(), in.real()};
    const std::string_view values = in.text();
    vector.values.assign(values.begin(), values.end());
    return vector;
}

void write_vectors(ByteWriter& out, std::span<const Vector> vectors) {
    out.varint(vectors.size());
    for (const Vector& vector : vectors) write_vector(out, vector);
}

std::vector<Vector> read_vectors(ByteReader& in) {
    std::vector<Vector> vectors(in.count());
    for (Vector& vector : vectors) vector = read_vector(in);
    return vectors;
}

}  // namespace fovea
