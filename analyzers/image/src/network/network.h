#pragma once

#include <opencv2/core.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace fovea {

/// A convolution. One whose kernel covers its whole input is a fully connected layer.
struct Layer {
    int outputs = 0;  ///< A multiple of product_step.
    cv::Size kernel{3, 3};
    int stride = 1, padding = 1, dilation = 1;
    cv::Mat1f weights;  ///< A row for each tap and input channel, a column for each output.
    cv::Mat1f bias;
};

/// A chain of convolutions, with a rectifier after each but the last.
struct Network {
    int inputs = 0;  ///< Channels.
    std::vector<Layer> layers;

    /// Weights are stored in half precision.
    std::string serialise() const;
    /// Throws CorruptError.
    static Network parse(std::string_view bytes);
};

/// The memory in which a network runs on a batch of equal pictures. Keep one to save allocating it.
class ForwardPass {
  public:
    /// `network` must outlive the calls that follow.
    void prepare(const Network& network, int batch, cv::Size size);
    /// To be filled, in place, before run().
    cv::Mat input(int item) { return maps_.front().view(item); }
    void run();
    cv::Mat output(int item) { return maps_.back().view(item); }

  private:
    /// The values that enter one layer: by item, row, column and channel, inside a border of zeros.
    struct Map {
        cv::Size size;
        int channels = 0, border = 0;
        cv::Mat1f values;
        std::vector<int> pixels;  ///< Where each pixel inside the border starts.
        std::vector<int> windows,
            taps;  ///< Where each window of the layer starts, and its values from there.

        int row_step() const { return (size.width + 2 * border) * channels; }
        int item_step() const { return (size.height + 2 * border) * row_step(); }
        cv::Mat view(int item);
        void allocate(int batch);
    };

    const Network* network_ = nullptr;
    std::vector<Map> maps_;
};

inline float sigmoid(float logit) {
    return 1 / (1 + std::exp(-logit));
}

/// Probabilities from `count` logits.
std::vector<float> softmax(const float* logits, int count);

}  // namespace fovea
