#pragma once

#include "fovea/bytes.h"
#include "fovea/vectors.h"

namespace fovea {

struct NearestVector {
    int index = -1;     ///< Stays so if nothing could be compared.
    float cosine = -1;  ///< From -1 to 1.
};

/// Stored vectors of one model and length, read in place. The bytes must outlive it.
class VectorRows {
  public:
    /// Throws Error if the vectors differ in model or length.
    static void write(ByteWriter& out, std::span<const PlacedVector> rows);

    VectorRows() = default;
    /// Throws CorruptError.
    explicit VectorRows(ByteReader& in);

    size_t size() const { return size_; }
    Vector at(size_t row) const;
    /// The first row with the largest cosine, or none if `query` is of another model or length.
    NearestVector nearest(const Vector& query) const;

  private:
    float scale(size_t row) const;
    const std::int8_t* values(size_t row) const;

    ModelId model_ = 0;
    size_t length_ = 0, size_ = 0;
    std::string_view scales_, values_;
};

/// The stored form of a set of vectors with their boxes. An empty set gives no bytes.
std::string serialise_vectors(std::span<const PlacedVector> rows);

/// Reads that in place. The bytes must outlive it. Throws CorruptError.
class VectorTable {
  public:
    explicit VectorTable(std::string_view bytes);

    Box box(size_t row) const;
    bool has_pointed_row() const { return pointed_.find('\1') != std::string_view::npos; }
    std::vector<PlacedVector> all() const;

    VectorRows rows;

  private:
    std::string_view pointed_, boxes_;
};

void write_vector(ByteWriter& out, const Vector& vector);
Vector read_vector(ByteReader& in);
void write_vectors(ByteWriter& out, std::span<const Vector> vectors);
std::vector<Vector> read_vectors(ByteReader& in);

}  // namespace fovea
