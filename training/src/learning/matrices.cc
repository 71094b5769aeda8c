#include "learning/matrices.h"

#include <Eigen/Cholesky>
#include <Eigen/Eigenvalues>
#include <numeric>

#include "network/product.h"

namespace fovea {
namespace {

using Matrix = Eigen::MatrixXf;

Matrix to_eigen(const cv::Mat1f& mat) {
    using RowMajor = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
    return Eigen::Map<const RowMajor, 0, Eigen::OuterStride<>>(mat[0], mat.rows, mat.cols,
                                                               {static_cast<int>(mat.step1())});
}

cv::Mat1f to_mat(Matrix matrix) {
    return cv::Mat1f(matrix.cols(), matrix.rows(), matrix.data()).t();
}

}  // namespace

cv::Mat1f cross_product(const cv::Mat1f& a, const cv::Mat1f& b) {
    return matrix_product(a.t(), b);
}

cv::Mat1f matrix_product(const cv::Mat1f& a, const cv::Mat1f& b) {
    // Eigen has no run-time dispatch, and is four times slower here. The blocks stay in the cache.
    constexpr int block_width = 6 * product_step, block_depth = 256;
    const int width = cv::alignSize(b.cols, product_step);
    cv::Mat1f result(a.rows, width, 0.F), block;
    std::vector<int> rows(a.rows), result_rows(a.rows), columns(block_depth);
    std::iota(columns.begin(), columns.end(), 0);
    for (int i = 0; i < a.rows; ++i) {
        rows[i] = i * a.step1();
        result_rows[i] = i * width;
    }
    for (int y = 0; y < b.rows; y += block_depth) {
        for (int x = 0; x < b.cols; x += block_width) {
            const cv::Mat1f part = b(cv::Rect(x, y, block_width, block_depth) & cv::Rect({}, b.size()));
            cv::copyMakeBorder(part, block, 0, 0, 0, -part.cols & (product_step - 1),
                               cv::BORDER_CONSTANT | cv::BORDER_ISOLATED);
            multiply({a[0] + y, rows, std::span(columns).first(block.rows), block[0], block.cols,
                      result[0] + x, result_rows.data()});
        }
    }
    return result.colRange(0, b.cols).clone();
}

cv::Mat1f column_means(const cv::Mat1f& rows) {
    cv::Mat1f mean;
    cv::reduce(rows, mean, 0, cv::REDUCE_AVG);
    return mean;
}

cv::Mat1f centred(const cv::Mat1f& rows, const cv::Mat1f& mean) {
    return rows - cv::repeat(mean, rows.rows, 1);
}

cv::Mat1f unit_rows(const cv::Mat1f& rows) {
    cv::Mat1f result(rows.size());
    for (int i = 0; i < rows.rows; ++i) cv::normalize(rows.row(i), result.row(i));
    return result;
}

Axes leading_axes(const cv::Mat1f& covariance, int count) {
    const Eigen::SelfAdjointEigenSolver<Matrix> solver(to_eigen(covariance));
    Axes axes{to_mat(solver.eigenvectors().rightCols(count).rowwise().reverse())};
    for (int i = 1; i <= count; ++i) axes.variances.push_back(solver.eigenvalues()[covariance.rows - i]);
    return axes;
}

cv::Mat1f scaled_directions(const Axes& axes, float power, float floor) {
    cv::Mat1f directions = axes.directions.clone();
    for (int i = 0; i < directions.cols; ++i) directions.col(i) *= std::pow(axes.variances[i] + floor, power);
    return directions;
}

cv::Mat1f spread_evenly(const cv::Mat1f& directions) {
    cv::Mat1f noise(directions.cols, directions.cols);
    cv::RNG(1).fill(noise, cv::RNG::NORMAL, 0, 1);
    return matrix_product(directions, leading_axes(cross_product(noise, noise), noise.cols).directions);
}

cv::Mat1f inverse_root(const cv::Mat1f& gram) {
    return to_mat(to_eigen(gram).llt().matrixU().solve(Matrix::Identity(gram.rows, gram.rows)));
}

cv::Mat1f solve_damped(const cv::Mat1f& gram, float damping, const cv::Mat1f& targets) {
    Matrix damped = to_eigen(gram);
    damped.diagonal().array() += damping;
    return to_mat(damped.llt().solve(to_eigen(targets)));
}

}  // namespace fovea
