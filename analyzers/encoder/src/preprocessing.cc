#include "preprocessing.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "fovea/error.h"
#include "settings.h"

namespace fovea {
namespace {

using Size = Preprocessing::Size;

enum Filter : std::uint8_t { nearest, lanczos, bilinear, bicubic };

Size size_in(const Settings& size) {
    if (size.is_number()) return {size, size};
    if (size.is_array()) return {size.at(1), size.at(0)};
    return {setting(size, "width", 0), setting(size, "height", 0)};
}

std::array<float, 3> channels_in(const Settings& values) {
    return values.is_number() ? std::array<float, 3>{values, values, values}
                              : values.get<std::array<float, 3>>();
}

Preprocessing as_transformers(const Settings& file) {
    for (const auto& [key, value] : file.items()) {
        constexpr std::array steps{"do_resize", "do_center_crop", "do_rescale", "do_normalize",
                                   "do_convert_rgb"};
        if (key.starts_with("do_") && value == true && std::ranges::count(steps, key) == 0)
            throw Error(fmt::format("the encoder's preprocessing has '{}', which Fovea cannot run", key));
    }
    const Settings& size = setting(file, "size");
    const bool crops = setting(file, "do_center_crop", false);
    Preprocessing stated{
        size_in(size), setting(size, "shortest_edge", 0), {}, setting<int>(file, "resample", bilinear)};
    // In older files a bare number is the shortest edge of a picture that is then cropped, except for DeiT.
    const bool is_deit = text_setting(file, "feature_extractor_type").starts_with("DeiT");
    if (size.is_number() && ((crops && !is_deit) || file.contains("crop_pct"))) stated.shortest_edge = size;
    stated.cropped = crops ? size_in(file.at("crop_size")) : stated.resized;
    // ConvNeXt and ResNet crop a share of the picture, but squeeze it whole from 384 pixels up.
    if (const int side = stated.shortest_edge; side > 0 && !crops && file.contains("crop_pct")) {
        stated.resized = stated.cropped = {side, side};
        stated.shortest_edge = side < 384 ? static_cast<int>(side / setting(file, "crop_pct", 0.875)) : 0;
    }
    stated.scale = setting(file, "do_rescale", true) ? setting(file, "rescale_factor", stated.scale) : 1;
    if (setting(file, "do_normalize", true)) {
        stated.mean = channels_in(file.at("image_mean"));
        stated.deviation = channels_in(file.at("image_std"));
    }
    if (!setting(file, "do_resize", true)) stated.cropped = {};
    return stated;
}

Preprocessing as_open_clip(const Settings& file) {
    const Settings& steps = file.at("preprocess_cfg");
    const Size size = size_in(file.at("model_cfg").at("vision_cfg").at("image_size"));
    const std::string mode = setting<std::string>(steps, "resize_mode", "shortest");
    if (mode != "shortest" && mode != "squash")
        throw Error(fmt::format("the encoder's preprocessing has '{}', which Fovea cannot run", mode));
    return {.resized = size,
            .shortest_edge = mode == "shortest" ? std::max(size.width, size.height) : 0,
            .cropped = size,
            .filter = text_setting(steps, "interpolation") == "bilinear" ? bilinear : bicubic,
            .mean = channels_in(steps.at("mean")),
            .deviation = channels_in(steps.at("std"))};
}

double filter_weight(int filter, double x) {
    x = std::abs(x);
    if (filter == bilinear) return std::max(0., 1 - x);
    if (filter == bicubic)
        return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0;
    const auto sinc = [](double t) {
        return t == 0 ? 1 : std::sin(t * std::numbers::pi) / (t * std::numbers::pi);
    };
    return x < 3 ? sinc(x) * sinc(x / 3) : 0;
}

/// The samples that make one resized sample.
struct Taps {
    int first = 0;
    std::vector<float> weights;
};

// For the middle `kept` samples of a line that is resized `from` `to`. As in Pillow, a filter widens by the
// factor of reduction.
std::vector<Taps> taps_for(int filter, int from, int to, int kept) {
    const double step = static_cast<double>(from) / to, width = std::max(1., step);
    const double reach = width * (filter == lanczos ? 3 : filter == bicubic ? 2 : 1);
    const int skipped = (to - kept) / 2;
    std::vector<Taps> all;
    for (int i = skipped; i < skipped + kept; ++i) {
        const double centre = (i + 0.5) * step;
        if (filter == nearest) {
            all.push_back({static_cast<int>(centre), {1}});
            continue;
        }
        Taps& taps = all.emplace_back(Taps{std::max(0, static_cast<int>(std::lround(centre - reach)))});
        float sum = 0;
        for (int at = taps.first; at < std::min<long>(from, std::lround(centre + reach)); ++at)
            sum += taps.weights.emplace_back(filter_weight(filter, (at + 0.5 - centre) / width));
        for (float& weight : taps.weights) weight /= sum;
    }
    return all;
}

// Resizes the rows, and turns them into columns, so that a second call does the other direction.
RgbPicture resized_and_transposed(const RgbPicture& picture, const std::vector<Taps>& all) {
    RgbPicture turned{picture.height, static_cast<int>(all.size())};
    turned.samples.resize(all.size() * picture.height * 3);
    for (size_t y = 0; y < static_cast<size_t>(picture.height); ++y) {
        for (size_t x = 0; x < all.size(); ++x) {
            const std::uint8_t* sample = &picture.samples[(y * picture.width + all[x].first) * 3];
            std::array<float, 3> sums{};
            for (const float weight : all[x].weights) {
                for (float& sum : sums) sum += weight * static_cast<float>(*sample++);
            }
            std::ranges::transform(sums, &turned.samples[(x * picture.height + y) * 3], [](float sum) {
                return static_cast<std::uint8_t>(std::lrint(std::clamp(sum, 0.F, 255.F)));
            });
        }
    }
    return turned;
}

}  // namespace

Preprocessing Preprocessing::stated_in(const std::filesystem::path& folder) {
    const Settings file = read_settings(folder / "preprocessor_config.json");
    const Settings open_clip = read_settings(folder / "open_clip_config.json");
    if (file.is_null() && open_clip.is_null())
        throw Error(fmt::format("the image encoder in {} has no preprocessor_config.json", folder.string()));
    const Preprocessing stated = file.is_null() ? as_open_clip(open_clip) : as_transformers(file);
    constexpr int largest = 4096;
    const auto [width, height] =
        stated.shortest_edge > 0 ? Size{stated.shortest_edge, stated.shortest_edge} : stated.resized;
    if (std::min(stated.cropped.width, stated.cropped.height) <= 0 || stated.cropped.width > width ||
        stated.cropped.height > height || std::max(width, height) > largest)
        throw Error(
            "the encoder's preprocessing must resize and crop to a fixed size, of at most 4096 pixels");
    if (stated.filter < nearest || stated.filter > bicubic)
        throw Error(fmt::format("the encoder's preprocessing has 'resample' {}, which Fovea cannot run",
                                stated.filter));
    return stated;
}

Tensor Preprocessing::operator()(const RgbPicture& picture) const {
    const std::int64_t shorter = std::min(picture.width, picture.height);
    if (shorter <= 0 || picture.samples.size() != size_t{3} * picture.width * picture.height)
        throw RequestError(
            "a picture must have three samples for each of its pixels, and at least one pixel");
    const auto scaled = [&](std::int64_t side) {
        return static_cast<int>(std::min<std::int64_t>(side * shortest_edge / shorter, INT32_MAX));
    };
    const Size size = shortest_edge > 0 ? Size{scaled(picture.width), scaled(picture.height)} : resized;
    const RgbPicture small = resized_and_transposed(
        resized_and_transposed(picture, taps_for(filter, picture.width, size.width, cropped.width)),
        taps_for(filter, picture.height, size.height, cropped.height));
    Tensor input{{1, 3, small.height, small.width}};
    input.values.reserve(small.samples.size());
    for (size_t channel = 0; channel < 3; ++channel) {
        for (size_t i = channel; i < small.samples.size(); i += 3)
            input.values.push_back((static_cast<float>(small.samples[i]) * scale - mean[channel]) /
                                   deviation[channel]);
    }
    return input;
}

}  // namespace fovea
