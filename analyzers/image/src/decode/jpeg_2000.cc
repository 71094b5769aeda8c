#include <openjpeg.h>

#include <memory>
#include <opencv2/imgproc.hpp>

#include "decode/codecs.h"
#include "decode/samples.h"
#include "fovea/plain_text.h"

namespace fovea {
namespace {

/// What OpenJPEG reads from.
struct Jpeg2000Source {
    std::string_view bytes;
    size_t at = 0;

    static OPJ_SIZE_T read(void* buffer, OPJ_SIZE_T size, void* self) {
        auto& [bytes, at] = *static_cast<Jpeg2000Source*>(self);
        if (at >= bytes.size()) return static_cast<OPJ_SIZE_T>(-1);
        const size_t count = bytes.copy(static_cast<char*>(buffer), size, at);
        at += count;
        return count;
    }
    static OPJ_OFF_T skip(OPJ_OFF_T count, void* self) {
        static_cast<Jpeg2000Source*>(self)->at += count;
        return count;
    }
    static OPJ_BOOL seek(OPJ_OFF_T to, void* self) {
        static_cast<Jpeg2000Source*>(self)->at = to;
        return OPJ_TRUE;
    }
};

/// How often the picture can be halved, by leaving out wavelet levels, and still be large enough.
unsigned spare_levels(opj_codec_t* codec, cv::Size size, int longer_side) {
    opj_codestream_info_v2_t* stream = opj_get_cstr_info(codec);
    if (stream == nullptr) return 0;
    unsigned levels = 0;
    while ((std::max(size.width, size.height) >> (levels + 1)) >= longer_side) ++levels;
    for (unsigned i = 0; i < stream->nbcomps; ++i)
        levels = std::min(levels, stream->m_default_tile_info.tccp_info[i].numresolutions - 1);
    opj_destroy_cstr_info(&stream);
    return levels;
}

cv::Mat pixels_of_components(const opj_image_t& image) {
    const opj_image_comp_t& first = image.comps[0];
    const cv::Size size(static_cast<int>(first.w), static_cast<int>(first.h));
    const bool is_deep = first.prec > 8;
    using enum SampleLayout::Colours;
    SampleLayout layout{
        .number = is_deep ? SampleLayout::Number::signed_integer : SampleLayout::Number::unsigned_integer,
        .bits = is_deep ? 32 : 8,
        .colours = image.numcomps < 3                                           ? grey
                   : image.color_space == OPJ_CLRSPC_CMYK && image.numcomps > 3 ? cmyk
                                                                                : rgb};
    int channels = layout.colour_channels();
    if (std::cmp_less(channels, image.numcomps) && image.comps[channels].alpha != 0 && !is_deep) {
        layout.alpha = SampleLayout::Alpha::straight;
        layout.alpha_channel = channels++;
    }
    std::vector<cv::Mat> planes(channels);
    for (int c = 0; c < channels; ++c) {
        const opj_image_comp_t& part = image.comps[c];
        if (part.data == nullptr || part.w == 0 || part.h == 0)
            throw_damaged("JPEG 2000", "a component is missing");
        planes[c] = cv::Mat(static_cast<int>(part.h), static_cast<int>(part.w), CV_32S, part.data);
        if (!is_deep)
            planes[c].convertTo(planes[c], CV_8U, 255 / (std::exp2(part.prec) - 1), part.sgnd != 0 ? 128 : 0);
        if (planes[c].size() != size) cv::resize(planes[c], planes[c], size, 0, 0, cv::INTER_NEAREST);
    }
    // A bare codestream names no colour space, but only chroma is ever stored at a lower resolution.
    if (channels == 3 && !is_deep && (image.color_space == OPJ_CLRSPC_SYCC || image.comps[1].dx > first.dx)) {
        cv::Mat colour;
        cv::merge(std::vector{planes[0], planes[2], planes[1]}, colour);
        cv::cvtColor(colour, colour, cv::COLOR_YCrCb2BGR);
        return colour;
    }
    cv::Mat samples;
    cv::merge(planes, samples);
    return pixels_from_samples(size, layout, [&](const std::function<void(const SampleRow&)>& take) {
        for (int y = 0; y < size.height; ++y) take({samples.ptr(y), 0, y, size.width, 1, 0, channels});
    });
}

}  // namespace

CodecImage decode_jpeg_2000(std::string_view bytes, int longer_side) {
    const std::unique_ptr<opj_codec_t, decltype(&opj_destroy_codec)> codec(
        opj_create_decompress(bytes.starts_with('\xFF') ? OPJ_CODEC_J2K : OPJ_CODEC_JP2), opj_destroy_codec);
    const std::unique_ptr<opj_stream_t, decltype(&opj_stream_destroy)> stream(
        opj_stream_default_create(OPJ_TRUE), opj_stream_destroy);
    if (!codec || !stream) throw std::bad_alloc();
    Jpeg2000Source source{bytes};
    opj_stream_set_user_data(stream.get(), &source, nullptr);
    opj_stream_set_user_data_length(stream.get(), bytes.size());
    opj_stream_set_read_function(stream.get(), Jpeg2000Source::read);
    opj_stream_set_skip_function(stream.get(), Jpeg2000Source::skip);
    opj_stream_set_seek_function(stream.get(), Jpeg2000Source::seek);
    std::string cause;
    opj_set_error_handler(
        codec.get(), [](const char* message, void* last) { *static_cast<std::string*>(last) = message; },
        &cause);
    const auto check = [&](OPJ_BOOL succeeded) {
        if (succeeded == OPJ_FALSE)
            throw_damaged("JPEG 2000", cause.empty() ? "it cannot be read" : trimmed(cause));
    };
    opj_dparameters_t parameters;
    opj_set_default_decoder_parameters(&parameters);
    check(opj_setup_decoder(codec.get(), &parameters));
    opj_image_t* header = nullptr;
    const OPJ_BOOL has_header = opj_read_header(stream.get(), codec.get(), &header);
    const std::unique_ptr<opj_image_t, decltype(&opj_image_destroy)> image(header, opj_image_destroy);
    check(has_header);
    const cv::Size size = checked_size(image->x1 - image->x0, image->y1 - image->y0);
    constexpr unsigned most_components = 5;
    if (image->numcomps > most_components) throw_damaged("JPEG 2000", "it has more components than colours");
    check(opj_set_decoded_resolution_factor(codec.get(), spare_levels(codec.get(), size, longer_side)));
    check(opj_set_decode_area(codec.get(), image.get(), 0, 0, 0, 0));
    check(opj_decode(codec.get(), stream.get(), image.get()));
    return {pixels_of_components(*image), size};
}

}  // namespace fovea
