#include <gif_lib.h>

#include <array>
#include <memory>

#include "decode/codecs.h"

namespace fovea {
namespace {

int take_bytes(GifFileType* gif, GifByteType* to, int size) {
    auto& rest = *static_cast<std::string_view*>(gif->UserData);
    const size_t taken = rest.copy(reinterpret_cast<char*>(to), size);
    rest.remove_prefix(taken);
    return static_cast<int>(taken);
}

[[noreturn]] void throw_gif_error(int code) {
    const char* cause = GifErrorString(code);
    throw_damaged("GIF", cause != nullptr ? cause : "its frame cannot be read");
}

void require(GifFileType* gif, int status) {
    if (status != GIF_OK) throw_gif_error(gif->Error);
}

/// Reads up to the pixels of the first frame, and gives the index of its transparent colour.
int read_to_first_frame(GifFileType* gif) {
    GraphicsControlBlock control{.TransparentColor = NO_TRANSPARENT_COLOR};
    while (true) {
        GifRecordType record = UNDEFINED_RECORD_TYPE;
        require(gif, DGifGetRecordType(gif, &record));
        if (record == IMAGE_DESC_RECORD_TYPE) break;
        if (record != EXTENSION_RECORD_TYPE) throw_damaged("GIF", "it has no frame");
        int code = 0;
        GifByteType* block = nullptr;
        require(gif, DGifGetExtension(gif, &code, &block));
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr)
            DGifExtensionToGCB(block[0], block + 1, &control);
        while (block != nullptr) require(gif, DGifGetExtensionNext(gif, &block));
    }
    require(gif, DGifGetImageDesc(gif));
    return control.TransparentColor;
}

}  // namespace

// Not DGifSlurp, which would unpack every frame before any size could be checked.
CodecImage decode_gif(std::string_view bytes) {
    int error = 0;
    const auto close = [](GifFileType* file) { DGifCloseFile(file, nullptr); };
    const std::unique_ptr<GifFileType, decltype(close)> gif(DGifOpen(&bytes, take_bytes, &error), close);
    if (!gif) throw_gif_error(error);
    const int transparent = read_to_first_frame(gif.get());
    const GifImageDesc& frame = gif->Image;
    CodecImage image{.size = checked_size(std::max(gif->SWidth, frame.Left + frame.Width),
                                          std::max(gif->SHeight, frame.Top + frame.Height))};

    const ColorMapObject* colours = frame.ColorMap != nullptr ? frame.ColorMap : gif->SColorMap;
    if (colours == nullptr) throw_damaged("GIF", "it has no palette");
    std::array<cv::Vec3b, 256> palette;
    palette.fill({255, 255, 255});
    for (int i = 0; i < colours->ColorCount; ++i) {
        const GifColorType& colour = colours->Colors[i];
        if (i != transparent) palette[i] = {colour.Blue, colour.Green, colour.Red};
    }

    image.pixels = cv::Mat(image.size, CV_8UC3, cv::Scalar::all(255));
    std::vector<GifPixelType> line(frame.Width);
    const auto read_rows = [&](int first, int step) {
        for (int y = first; y < frame.Height; y += step) {
            require(gif.get(), DGifGetLine(gif.get(), line.data(), frame.Width));
            cv::Vec3b* row = image.pixels.ptr<cv::Vec3b>(frame.Top + y) + frame.Left;
            for (int x = 0; x < frame.Width; ++x) row[x] = palette[line[x]];
        }
    };
    if (frame.Interlace) {
        for (const auto& [first, step] : {std::pair{0, 8}, {4, 8}, {2, 4}, {1, 2}}) read_rows(first, step);
    } else {
        read_rows(0, 1);
    }
    return image;
}

}  // namespace fovea
