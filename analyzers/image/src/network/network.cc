#include "network/network.h"

#include <algorithm>

#include "network/matrix_bytes.h"
#include "network/product.h"

namespace fovea {
namespace {

/// The offsets of a grid of `size` points in each of `batch` items.
void list_offsets(std::vector<int>& offsets, int first, int batch, cv::Size size, cv::Vec3i steps) {
    offsets.resize(batch * size.area());
    int* next = offsets.data();
    for (int item = 0; item < batch; ++item) {
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x)
                *next++ = first + item * steps[0] + y * steps[1] + x * steps[2];
        }
    }
}

cv::Size output_size(const Layer& layer, cv::Size input) {
    const auto length = [&](int side, int kernel) {
        return (side + 2 * layer.padding - layer.dilation * (kernel - 1) - 1) / layer.stride + 1;
    };
    return {length(input.width, layer.kernel.width), length(input.height, layer.kernel.height)};
}

}  // namespace

std::string Network::serialise() const {
    ByteWriter writer;
    writer.fixed<std::uint8_t>(inputs);
    for (const Layer& layer : layers) {
        for (const int field : {layer.outputs / product_step, layer.kernel.width, layer.kernel.height,
                                layer.stride, layer.padding, layer.dilation})
            writer.fixed<std::uint8_t>(field);
        write_halves(writer, layer.weights);
        write_halves(writer, layer.bias);
    }
    return writer.bytes;
}

Network Network::parse(std::string_view bytes) {
    ByteReader reader(bytes);
    const auto field = [&]() -> int { return reader.fixed<std::uint8_t>(); };
    Network network{field()};
    int channels = network.inputs;
    do {
        Layer layer{field() * product_step, {field(), field()}, field(), field(), field()};
        if (channels == 0 || layer.outputs == 0 || layer.kernel.empty() || layer.stride == 0)
            throw CorruptError("a stored network has an empty layer");
        layer.weights = read_halves(reader, layer.kernel.area() * channels, layer.outputs);
        layer.bias = read_halves(reader, 1, layer.outputs);
        channels = layer.outputs;
        network.layers.push_back(layer);
    } while (!reader.at_end());
    return network;
}

cv::Mat ForwardPass::Map::view(int item) {
    return {size, CV_32FC(channels), values[0] + pixels[item * size.area()], row_step() * sizeof(float)};
}

void ForwardPass::Map::allocate(int batch) {
    if (values.cols < batch * item_step()) values.create(1, batch * item_step());
    const int side = border * channels, top = border * row_step();
    list_offsets(pixels, top + side, batch, size, {item_step(), row_step(), channels});
    for (int item = 0; item < batch && border > 0; ++item) {
        float* first = values[0] + item * item_step();
        std::fill_n(first, top, 0.F);
        std::fill_n(first + item_step() - top, top, 0.F);
        for (int y = 0; y <= size.height; ++y)
            std::fill_n(first + top + y * row_step() - side, 2 * side, 0.F);
    }
}

void ForwardPass::prepare(const Network& network, int batch, cv::Size size) {
    network_ = &network;
    maps_.resize(network.layers.size() + 1);
    for (size_t i = 0; i < maps_.size(); ++i) {
        Map& map = maps_[i];
        const bool last = i == network.layers.size();
        map.size = size;
        map.channels = i == 0 ? network.inputs : network.layers[i - 1].outputs;
        map.border = last ? 0 : network.layers[i].padding;
        map.allocate(batch);
        if (last) break;
        const Layer& layer = network.layers[i];
        size = output_size(layer, size);
        list_offsets(map.windows, 0, batch, size,
                     {map.item_step(), layer.stride * map.row_step(), layer.stride * map.channels});
        list_offsets(map.taps, 0, layer.kernel.height, {map.channels, layer.kernel.width},
                     {layer.dilation * map.row_step(), layer.dilation * map.channels, 1});
    }
}

void ForwardPass::run() {
    for (size_t i = 0; i + 1 < maps_.size(); ++i) {
        const Layer& layer = network_->layers[i];
        multiply({maps_[i].values[0], maps_[i].windows, maps_[i].taps, layer.weights[0], layer.outputs,
                  maps_[i + 1].values[0], maps_[i + 1].pixels.data(), layer.bias[0], i + 2 < maps_.size()});
    }
}

std::vector<float> softmax(const float* logits, int count) {
    std::vector<float> shares(logits, logits + count);
    const float largest = std::ranges::max(shares);
    float sum = 0;
    for (float& share : shares) sum += share = std::exp(share - largest);
    for (float& share : shares) share /= sum;
    return shares;
}

}  // namespace fovea
