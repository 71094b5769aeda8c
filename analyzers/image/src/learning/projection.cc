#include "learning/projection.h"

#include <numeric>

#include "fovea/error.h"
#include "network/product.h"

namespace fovea {

cv::Mat1f project(const cv::Mat1f& features, const cv::Mat1f& projection) {
    if (features.cols != projection.rows - 1 || projection.cols % product_step != 0)
        throw CorruptError("a model does not fit its features");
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

}  // namespace fovea
