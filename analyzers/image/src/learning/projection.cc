#include "learning/projection.h"

#include <numeric>

#include "fovea/error.h"
#include "network/product.h"

namespace fovea {

cv::Mat1f project(const cv::Mat1f& features, const cv::Mat1f& projection) {
    if (features.cols + 1 != projection.rows || projection.cols % product_step != 0) {
        throw CorruptError("a model does not fit its features");
    }
    cv::Mat1f result = cv::repeat(projection.row(features.cols), features.rows, 1).clone();
    if (features.rows == 1) {
        // One row is bound by memory, which this reads in order.
        float* __restrict sums = result[0];
        for (int i = 0; i < features.cols; ++i) {
            const float *row = projection[i], value = features(0, i);
            for (int j = 0, end = result.cols; j < end; ++j) sums[j] += value * row[j];
        }
        return result;
    }
    std::vector<int> rows(features.rows), result_rows(features.rows), columns(features.cols);
    std::iota(columns.begin(), columns.end(), 0);
    for (int i = 0; i < features.rows; ++i) {
        rows[i] = i * features.step1();
        result_rows[i] = i * result.cols;
    }
    constexpr int depth = 256;  // Rows of the projection that stay in the cache.
    for (int first = 0; first < features.cols; first += depth) {
        multiply({features[0], rows,
                  std::span(columns).subspan(first, std::min(depth, features.cols - first)),
                  projection[first], projection.cols, result[0], result_rows.data()});
    }
    return result;
}

cv::Mat1f centring_projection(const cv::Mat1f& mean, const cv::Mat1f& directions) {
    cv::Mat1f projection;
    cv::vconcat(directions, cv::Mat1f(-mean * directions), projection);
    return projection;
}

}  // namespace fovea
