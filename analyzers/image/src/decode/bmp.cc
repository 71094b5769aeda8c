#include <array>
#include <bit>

#include "decode/codecs.h"
#include "fovea/bytes.h"

namespace fovea {
namespace {

enum BmpCompression : std::uint32_t { plain_rows, runs_of_8, runs_of_4, bit_fields, alpha_bit_fields = 6 };

struct BmpHeader {
    cv::Size size;
    bool is_top_down = false;
    unsigned bits = 0;
    std::uint32_t compression = plain_rows;
    std::array<std::uint32_t, 4> masks{};  ///< Of blue, green, red and alpha.
    std::array<cv::Vec4b, 256> palette{};
    std::string_view pixels;
};

BmpHeader read_bmp_header(std::string_view bytes) {
    ByteReader in(bytes);
    in.raw(10);
    const auto pixels_at = in.fixed<std::uint32_t>(), length = in.fixed<std::uint32_t>();
    const bool is_os2 = length == 12;
    const auto side = [&]() -> std::int64_t {
        return is_os2 ? in.fixed<std::uint16_t>() : static_cast<std::int32_t>(in.fixed<std::uint32_t>());
    };
    const std::int64_t width = side(), height = side();
    BmpHeader header{checked_size(std::max<std::int64_t>(width, 0), std::abs(height)), height < 0};
    in.raw(2);
    header.bits = in.fixed<std::uint16_t>();
    if (!is_os2) header.compression = in.fixed<std::uint32_t>();
    header.masks = header.bits == 16 ? std::array{0x1FU, 0x3E0U, 0x7C00U, 0U}
                                     : std::array{0xFFU, 0xFF00U, 0xFF0000U, 0U};
    if (header.compression == bit_fields || header.compression == alpha_bit_fields) {
        in.raw(20);
        for (const int channel : {2, 1, 0}) header.masks[channel] = in.fixed<std::uint32_t>();
        if (length >= 56 || header.compression == alpha_bit_fields)
            header.masks[3] = in.fixed<std::uint32_t>();
    } else if (header.compression > runs_of_4) {
        throw Error("the BMP holds a JPEG or a PNG; save it as that");
    }
    if (header.bits != 24 && (!std::has_single_bit(header.bits) || header.bits > 32))
        throw_damaged("BMP", "its depth is unknown");
    ByteReader whole(bytes);
    ByteReader colours(whole.raw(pixels_at));
    header.pixels = whole.rest();
    colours.raw(14 + std::uint64_t{length});
    for (cv::Vec4b& colour : header.palette) {
        if (colours.rest().size() < 4 - size_t{is_os2}) break;
        const uchar* entry = as_unsigned(colours.raw(is_os2 ? 3 : 4));
        colour = {entry[0], entry[1], entry[2], 255};
    }
    return header;
}

void read_bmp_rows(const BmpHeader& header, cv::Mat4b& pixels) {
    ByteReader in(header.pixels);
    const size_t bits = header.bits, row_bytes = (pixels.cols * bits + 7) / 8;
    for (int y = 0; y < pixels.rows; ++y) {
        const uchar* row = as_unsigned(in.raw(row_bytes));
        if (y + 1 < pixels.rows) in.raw(-row_bytes % 4);
        for (int x = 0; x < pixels.cols; ++x) {
            if (bits <= 8) {
                pixels(y, x) =
                    header.palette[row[x * bits / 8] >> (8 - bits - x * bits % 8) & ((1U << bits) - 1)];
                continue;
            }
            std::uint32_t value = 0;
            for (size_t byte = 0; byte < bits / 8; ++byte)
                value |= std::uint32_t{row[x * bits / 8 + byte]} << 8 * byte;
            for (int c = 0; c < 4; ++c) {
                const std::uint64_t mask = header.masks[c];
                pixels(y, x)[c] = mask == 0 ? 255 : (value & mask) * 255 / mask;
            }
        }
    }
}

void read_bmp_runs(const BmpHeader& header, cv::Mat4b& pixels) {
    ByteReader in(header.pixels);
    std::int64_t x = 0, y = 0;
    const bool has_nibbles = header.compression == runs_of_4;
    const auto put = [&](unsigned byte, int i) {
        if (x < pixels.cols)
            pixels(y, x++) = header.palette[!has_nibbles ? byte : i % 2 == 0 ? byte >> 4 : byte & 15];
    };
    enum Escape { end_of_row, end_of_picture, jump };
    while (y < pixels.rows) {
        const int count = in.fixed<std::uint8_t>(), value = in.fixed<std::uint8_t>();
        if (count > 0) {
            for (int i = 0; i < count; ++i) put(value, i);
        } else if (value == end_of_row) {
            x = 0;
            ++y;
        } else if (value == end_of_picture) {
            return;
        } else if (value == jump) {
            x += in.fixed<std::uint8_t>();
            y += in.fixed<std::uint8_t>();
        } else {
            const int size = has_nibbles ? (value + 1) / 2 : value;
            const uchar* literal = as_unsigned(in.raw(size + size % 2));
            for (int i = 0; i < value; ++i) put(literal[has_nibbles ? i / 2 : i], i);
        }
    }
}

}  // namespace

CodecImage decode_bmp(std::string_view bytes) try {
    const BmpHeader header = read_bmp_header(bytes);
    const bool has_runs = header.compression == runs_of_8 || header.compression == runs_of_4;
    if (!has_runs) ByteReader(header.pixels).raw(std::uint64_t{header.bits} * header.size.area() / 8);
    cv::Mat4b pixels(header.size, cv::Vec4b::all(255));
    (has_runs ? read_bmp_runs : read_bmp_rows)(header, pixels);
    if (!header.is_top_down) cv::flip(pixels, pixels, 0);
    return {over_white(pixels), header.size};
} catch (const CorruptError&) {
    throw_damaged("BMP", "the file ends too soon");
}

}  // namespace fovea
