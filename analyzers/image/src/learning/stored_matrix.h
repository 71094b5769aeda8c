#pragma once

#include <opencv2/core.hpp>

#include "fovea/bytes.h"

namespace fovea {

/// With `byte`, each value is a whole multiple, from -127 to 127, of its row's step.
enum class Precision : std::uint8_t { full, byte };

void write_matrix(ByteWriter& writer, const cv::Mat1f& matrix, Precision precision = Precision::full);

/// Throws CorruptError.
cv::Mat1f read_matrix(ByteReader& reader);

/// For a file of one matrix.
std::string serialise_matrix(const cv::Mat1f& matrix, Precision precision = Precision::full);
cv::Mat1f parse_matrix(std::string_view bytes);

}  // namespace fovea
