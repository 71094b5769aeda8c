#include "words/typeset_words.h"

#include <zlib.h>

#include <cmath>

#include "decode/codecs.h"
#include "fovea/bytes.h"
#include "fovea/plain_text.h"

namespace fovea {
namespace {

/// The cases of its letters mean: optional, private, and to be dropped by a program that changes the pixels.
constexpr std::string_view words_chunk = "foVW";
constexpr size_t longest_typeset_word = 100;

std::string big_endian(std::uint32_t number) {
    ByteWriter out;
    out.fixed(number);
    return {out.bytes.rbegin(), out.bytes.rend()};
}

}  // namespace

std::string with_typeset_words(std::string png, const std::vector<Word>& words) {
    if (words.empty()) return png;
    ByteWriter chunk{std::string(words_chunk)};
    for (const Word& word : words) {
        chunk.text(word.text);
        for (const float edge : {word.box.x0, word.box.y0, word.box.x1, word.box.y1}) chunk.real(edge);
        chunk.varint(word.line);
    }
    constexpr size_t end_chunk_bytes = 12;
    return png.insert(png.size() - end_chunk_bytes,
                      big_endian(chunk.bytes.size() - words_chunk.size()) + chunk.bytes +
                          big_endian(crc32_z(0, as_unsigned(chunk.bytes), chunk.bytes.size())));
}

std::vector<Word> typeset_words_in(std::string_view image) try {
    std::vector<Word> words;
    if (!image.starts_with("\x89PNG")) return words;
    for (ByteReader in(png_chunk(image, words_chunk)); !in.at_end();) {
        Word word{std::string(in.text()),
                  {in.real(), in.real(), in.real(), in.real()},
                  1,
                  0,
                  static_cast<int>(in.varint())};
        if (std::isfinite(word.box.width() + word.box.height()) && word.text.size() <= longest_typeset_word &&
            is_utf8(word.text))
            words.push_back(std::move(word));
    }
    return words;
} catch (const CorruptError&) {
    return {};
}

}  // namespace fovea
