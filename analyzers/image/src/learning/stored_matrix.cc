#include "learning/stored_matrix.h"

#include <algorithm>

namespace fovea {

void write_matrix(ByteWriter& writer, const cv::Mat1f& matrix) {
    writer.varint(matrix.rows);
    writer.varint(matrix.cols);
    for (int i = 0; i < matrix.rows; ++i) {
        for (int j = 0; j < matrix.cols; ++j) writer.real(matrix(i, j));
    }
}

cv::Mat1f read_matrix(ByteReader& reader) {
    const size_t rows = reader.count(), columns = reader.count(std::max<size_t>(1, rows));
    cv::Mat1f matrix(static_cast<int>(rows), static_cast<int>(columns));
    std::generate_n(reinterpret_cast<float*>(matrix.data), matrix.total(), [&] { return reader.real(); });
    return matrix;
}

std::string serialise_matrix(const cv::Mat1f& matrix) {
    ByteWriter writer;
    write_matrix(writer, matrix);
    return writer.bytes;
}

cv::Mat1f parse_matrix(std::string_view bytes) {
    ByteReader reader(bytes);
    cv::Mat1f matrix = read_matrix(reader);
    reader.expect_end();
    return matrix;
}

}  // namespace fovea
