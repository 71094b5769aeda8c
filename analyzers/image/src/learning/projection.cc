#include "learning/projection.h"

#include <numeric>

#include "learning/kernels.h"
#include "learning/stored_matrix.h"
#include "network/product.h"

namespace fovea {

namespace {

void require_fit(const cv::Mat1f& features, int inputs, int outputs) {
    if (features.cols != inputs || outputs % product_step != 0)
        throw CorruptError("a model does not fit its features");
}

}  // namespace

cv::Mat1f project(const cv::Mat1f& features, const cv::Mat1f& projection) {
    require_fit(features, projection.rows - 1, projection.cols);
    cv::Mat1f result = cv::repeat(projection.row(features.cols), features.rows, 1).clone();
    std::vector<int> rows(features.rows), result_rows(features.rows), columns(features.cols);
    std::iota(columns.begin(), columns.end(), 0);
    for (int i = 0; i < features.rows; ++i) {
        rows[i] = i * features.step1();
        result_rows[i] = i * result.cols;
    }
    multiply({features[0], rows, columns, projection[0], projection.cols, result[0], result_rows.data()});
    return result;
}

cv::Mat1f centring_projection(const cv::Mat1f& mean, const cv::Mat1f& directions) {
    cv::Mat1f projection;
    cv::vconcat(directions, cv::Mat1f(-mean * directions), projection);
    return projection;
}

CompactProjection::CompactProjection(const cv::Mat1f& projection)
    : steps_(1, projection.rows - 1),
      offsets_(projection.row(steps_.cols).clone()),
      multiples_(steps_.cols, projection.cols) {
    for (int i = 0; i < multiples_.rows; ++i) {
        steps_(i) = cv::norm(projection.row(i), cv::NORM_INF) / 127;
        projection.row(i).convertTo(multiples_.row(i), CV_8S, steps_(i) > 0 ? 1 / steps_(i) : 0);
    }
}

CompactProjection::CompactProjection(ByteReader& reader)
    : steps_(read_matrix(reader)), offsets_(read_matrix(reader)) {
    const std::string_view bytes = reader.raw(steps_.total() * offsets_.total());
    multiples_.create(steps_.cols, offsets_.cols);
    bytes.copy(multiples_.ptr<char>(), multiples_.total());
}

void CompactProjection::write(ByteWriter& writer) const {
    write_matrix(writer, steps_);
    write_matrix(writer, offsets_);
    writer.raw(multiples_.data, multiples_.total());
}

cv::Mat1f CompactProjection::operator()(const cv::Mat1f& features) const {
    require_fit(features, multiples_.rows, multiples_.cols);
    cv::Mat1f result = cv::repeat(offsets_, features.rows, 1).clone();
    for (int i = 0; i < features.rows; ++i) {
        const cv::Mat1f factors = features.row(i).mul(steps_);
        add_weighted_rows(factors[0], multiples_[0], multiples_.rows, multiples_.cols, result[i]);
    }
    return result;
}

}  // namespace fovea
