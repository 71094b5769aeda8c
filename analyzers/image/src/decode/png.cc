#include <png.h>

#include <bit>
#include <cstdio>

#include "decode/codecs.h"
#include "decode/decode_image.h"
#include "decode/samples.h"
#include "fovea/error.h"

namespace fovea {
namespace {

/// One reading of a file. Not libpng's simplified reader, which applies gAMA and cannot give 16-bit samples
/// as they are stored.
class PngReader {
  public:
    explicit PngReader(std::string_view bytes) : rest_(bytes) {
        png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error,
                                      [](png_structp, png_const_charp) {});
        info_ = png_create_info_struct(png_);
    }
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;

    cv::Size read_header() {
        if (info_ == nullptr) throw std::bad_alloc();
        guarded([&] {
            png_set_read_fn(png_, this, take_bytes);
            png_set_benign_errors(png_, 1);
            // Skips every chunk but IHDR, PLTE, tRNS and IDAT.
            png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
            png_read_info(png_, info_);
        });
        size_ = checked_size(png_get_image_width(png_, info_), png_get_image_height(png_, info_));
        guarded([&] {
            png_set_expand(png_);
            if (std::endian::native == std::endian::little) png_set_swap(png_);
            png_read_update_info(png_, info_);
        });
        return size_;
    }

    SampleLayout layout() const {
        const int channels = png_get_channels(png_, info_);
        return {.bits = png_get_bit_depth(png_, info_),
                .colours = channels < 3 ? SampleLayout::Colours::grey : SampleLayout::Colours::rgb,
                .alpha = channels % 2 == 0 ? SampleLayout::Alpha::straight : SampleLayout::Alpha::none,
                .alpha_channel = channels - 1};
    }

    /// An interlaced file gives its seven passes in turn, each a grid of every so many rows and columns.
    void read_rows(const std::function<void(const SampleRow&)>& take) {
        std::vector<uchar> data(png_get_rowbytes(png_, info_));
        const auto read_grid = [&](int x, int x_step, int first_y, int y_step) {
            const int count = (size_.width - x + x_step - 1) / x_step;
            for (int y = first_y; y < size_.height && count > 0; y += y_step) {
                guarded([&] { png_read_row(png_, data.data(), nullptr); });
                take({data.data(), x, y, count, x_step, 0, png_get_channels(png_, info_)});
            }
        };
        if (png_get_interlace_type(png_, info_) == PNG_INTERLACE_NONE) return read_grid(0, 1, 0, 1);
        for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; ++pass) {
            read_grid(PNG_PASS_START_COL(pass), PNG_PASS_COL_OFFSET(pass), PNG_PASS_START_ROW(pass),
                      PNG_PASS_ROW_OFFSET(pass));
        }
    }

  private:
    /// libpng leaves by longjmp, so `calls` must hold nothing that has a destructor.
    template <class Calls>
    void guarded(Calls calls) {
        if (setjmp(png_jmpbuf(png_)) != 0) throw_damaged("PNG", error_);
        calls();
    }
    static void on_error(png_structp png, png_const_charp message) {
        auto& error = static_cast<PngReader*>(png_get_error_ptr(png))->error_;
        std::snprintf(error, sizeof error, "%s", message);
        png_longjmp(png, 1);
    }
    static void take_bytes(png_structp png, png_bytep to, size_t size) {
        std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (size > rest.size()) png_error(png, "the file ends too soon");
        rest.remove_prefix(rest.copy(reinterpret_cast<char*>(to), size));
    }

    std::string_view rest_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
    cv::Size size_;
    char error_[128] = "";
};

}  // namespace

std::string_view png_chunk(std::string_view bytes, std::string_view type) {
    for (size_t at = 8; at + 12 <= bytes.size();) {
        const size_t length = png_get_uint_32(as_unsigned(bytes) + at);
        if (bytes.substr(at + 4, 4) == type) return bytes.substr(at + 8, length);
        at += length + 12;
    }
    return {};
}

CodecImage decode_png(std::string_view bytes) {
    PngReader header(bytes);
    const cv::Size size = header.read_header();
    const auto read_rows = [&](const std::function<void(const SampleRow&)>& take) {
        PngReader reader(bytes);
        reader.read_header();
        reader.read_rows(take);
    };
    // Exif may follow the pixels, where libpng is not asked to read.
    return {pixels_from_samples(size, header.layout(), read_rows), size,
            exif_orientation(png_chunk(bytes, "eXIf"))};
}

std::string encode_png(const cv::Mat& pixels, bool quickly) {
    png_image png{.version = PNG_IMAGE_VERSION};
    png.width = pixels.cols;
    png.height = pixels.rows;
    png.format = pixels.channels() == 1 ? PNG_FORMAT_GRAY : PNG_FORMAT_BGR;
    png.flags = quickly ? PNG_IMAGE_FLAG_FAST : 0;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, pixels.data, pixels.step, nullptr) == 0) {
        throw Error(std::string("cannot write a PNG: ") + png.message);
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace fovea
