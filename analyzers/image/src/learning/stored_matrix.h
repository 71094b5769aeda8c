#pragma once

#include <opencv2/core.hpp>

#include "fovea/bytes.h"

namespace fovea {

void write_matrix(ByteWriter& writer, const cv::Mat1f& matrix);

/// Throws CorruptError.
cv::Mat1f read_matrix(ByteReader& reader);

/// For a file of one matrix.
std::string serialise_matrix(const cv::Mat1f& matrix);
cv::Mat1f parse_matrix(std::string_view bytes);

}  // namespace fovea
