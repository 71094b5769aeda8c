#include "learning/stored_matrix.h"

namespace fovea {

void write_matrix(ByteWriter& writer, const cv::Mat1f& matrix, Precision precision) {
    writer.fixed(static_cast<std::uint8_t>(precision));
    writer.varint(matrix.rows);
    writer.varint(matrix.cols);
    if (precision == Precision::full) {
        for (const float value : matrix) writer.real(value);
        return;
    }
    for (int i = 0; i < matrix.rows; ++i) {
        const float step = cv::norm(matrix.row(i), cv::NORM_INF) / 127;
        cv::Mat multiples;
        matrix.row(i).convertTo(multiples, CV_8S, step > 0 ? 1 / step : 0);
        writer.real(step);
        writer.raw(multiples.data, matrix.cols);
    }
}

cv::Mat1f read_matrix(ByteReader& reader) {
    const auto precision = static_cast<Precision>(reader.fixed<std::uint8_t>());
    const size_t rows = reader.count(), columns = reader.count(std::max<size_t>(1, rows));
    cv::Mat1f matrix(static_cast<int>(rows), static_cast<int>(columns));
    for (int i = 0; i < matrix.rows && columns > 0; ++i) {
        float* row = matrix[i];
        if (precision == Precision::full) {
            for (size_t j = 0; j < columns; ++j) row[j] = reader.real();
            continue;
        }
        const float step = reader.real();
        const std::string_view multiples = reader.raw(columns);
        for (size_t j = 0; j < columns; ++j) row[j] = step * static_cast<std::int8_t>(multiples[j]);
    }
    return matrix;
}

std::string serialise_matrix(const cv::Mat1f& matrix, Precision precision) {
    ByteWriter writer;
    write_matrix(writer, matrix, precision);
    return writer.bytes;
}

cv::Mat1f parse_matrix(std::string_view bytes) {
    ByteReader reader(bytes);
    cv::Mat1f matrix = read_matrix(reader);
    reader.expect_end();
    return matrix;
}

}  // namespace fovea
