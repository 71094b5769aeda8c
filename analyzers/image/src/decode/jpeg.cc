#include <turbojpeg.h>

#include <memory>
#include <opencv2/imgproc.hpp>

#include "decode/codecs.h"
#include "decode/decode_image.h"
#include "fovea/error.h"

namespace fovea {
namespace {

using Handle = std::unique_ptr<void, decltype(&tjDestroy)>;

/// Whether the decoder only complained of a quirk that loses no pixels. It reports just its first warning,
/// which could hide a truncation, so the last scan must also reach the end marker.
bool is_harmless(tjhandle decoder, std::string_view bytes) {
    if (tjGetErrorCode(decoder) != TJERR_WARNING) return false;
    if (bytes.find("\xFF\xD9", bytes.rfind("\xFF\xDA")) == std::string_view::npos) return false;
    const std::string_view warning = tjGetErrorStr2(decoder);
    for (const char* quirk : {"extraneous bytes", "JFIF revision", "Adobe color", "Invalid SOS"}) {
        if (warning.find(quirk) != std::string_view::npos) return true;
    }
    return false;
}

/// Whether a Huffman-coded file has begun the last scan of every coefficient, and has no end marker. A
/// progressive file that is cut between scans decodes without complaint, so the scans' headers must tell.
bool lacks_end_after_last_scan(std::string_view bytes) {
    const auto byte = [&](size_t at) -> int { return at < bytes.size() ? as_unsigned(bytes)[at] : 0; };
    constexpr int baseline = 0xC0, progressive = 0xC2, first_restart = 0xD0, end = 0xD9, scan = 0xDA;
    int frame = 0, wanted = 0, finished = 0;
    for (size_t at = 2; (at = bytes.find('\xFF', at)) != std::string_view::npos; ++at) {
        const int marker = byte(at + 1);
        if (marker == end) return false;
        if (marker < baseline || marker == 0xFF || (marker >= first_restart && marker < end)) continue;
        if (marker <= progressive) {
            frame = marker;
            wanted = 64 * byte(at + 9);
        } else if (marker == scan) {
            // After the components come the first and last coefficient, and the number of bits still to come.
            const int components = byte(at + 4);
            const size_t band = at + 5 + size_t{2} * components;
            if (frame != progressive) {
                finished += 64 * components;
            } else if (byte(band + 2) % 16 == 0) {
                finished += (byte(band + 1) - byte(band) + 1) * components;
            }
            if (finished > wanted) return false;
        }
        at += 1 + 256 * byte(at + 2) + byte(at + 3);
    }
    return wanted > 0 && finished == wanted;
}

/// CMYK JPEGs store each ink inverted, as Photoshop does.
cv::Mat bgr_from_inks(const cv::Mat& inks) {
    cv::Mat planes[4], bgr;
    cv::split(inks, planes);
    for (int c = 0; c < 3; ++c) cv::multiply(planes[c], planes[3], planes[c], 1.0 / 255);
    cv::merge(std::vector{planes[2], planes[1], planes[0]}, bgr);
    return bgr;
}

}  // namespace

CodecImage decode_jpeg(std::string_view bytes, int longer_side) {
    const Handle decoder(tjInitDecompress(), tjDestroy);
    if (!decoder) throw std::bad_alloc();
    int width = 0, height = 0, subsampling = 0, space = 0;
    // Its status is also bad for unusual subsampling, which decodes well.
    tjDecompressHeader3(decoder.get(), as_unsigned(bytes), bytes.size(), &width, &height, &subsampling,
                        &space);
    if (width <= 0 || height <= 0) throw_damaged("JPEG", tjGetErrorStr2(decoder.get()));
    CodecImage image{.size = checked_size(width, height), .orientation = exif_orientation(bytes)};

    const tjscalingfactor scale{std::clamp(8 * longer_side / std::max(width, height), 1, 8), 8};
    const bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
    image.pixels.create(TJSCALED(height, scale), TJSCALED(width, scale), inks ? CV_8UC4 : CV_8UC3);
    const auto decodes_cleanly = [&](std::string_view file) {
        return tjDecompress2(decoder.get(), as_unsigned(file), file.size(), image.pixels.data,
                             image.pixels.cols, 0, image.pixels.rows, inks ? TJPF_CMYK : TJPF_BGR,
                             TJFLAG_LIMITSCANS) == 0;
    };
    // With the end marker added, the decoder complains only if pixels are missing.
    if (!decodes_cleanly(bytes) && !is_harmless(decoder.get(), bytes) &&
        !(lacks_end_after_last_scan(bytes) && decodes_cleanly(std::string(bytes) + "\xFF\xD9")))
        throw_damaged("JPEG", tjGetErrorStr2(decoder.get()));
    if (inks) image.pixels = bgr_from_inks(image.pixels);
    return image;
}

std::string encode_jpeg(const cv::Mat& pixels, int quality) {
    const Handle encoder(tjInitCompress(), tjDestroy);
    if (!encoder) throw std::bad_alloc();
    const bool grey = pixels.channels() == 1;
    const int subsampling = grey ? TJSAMP_GRAY : quality >= 90 ? TJSAMP_444 : TJSAMP_420;
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    const int status = tjCompress2(encoder.get(), pixels.data, pixels.cols, pixels.step, pixels.rows,
                                   grey ? TJPF_GRAY : TJPF_BGR, &bytes, &size, subsampling, quality, 0);
    const std::unique_ptr<unsigned char, decltype(&tjFree)> owner(bytes, tjFree);
    if (status != 0) throw Error(std::string("cannot write a JPEG: ") + tjGetErrorStr2(encoder.get()));
    return {bytes, bytes + size};
}

}  // namespace fovea
