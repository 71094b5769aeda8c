#pragma once

#include <functional>
#include <string>
#include <vector>

#include "settings.h"

/// The parts of a tokenizer.json, as Hugging Face's `tokenizers` library defines them. Each maker takes its
/// section of that file, and throws Error for a kind that it does not know.
namespace fovea::tokenizer {

using Text = std::u32string;
using Ids = std::vector<std::int64_t>;

using Normalizer = std::function<Text(const Text&)>;
Normalizer make_normalizer(const Settings& section);
/// SentencePiece's table of replacements, in base 64.
Normalizer make_precompiled_normalizer(const std::string& table);

using PreTokenizer = std::function<std::vector<Text>(const Text&)>;
PreTokenizer make_pre_tokenizer(const Settings& section);

/// Appends the ids of one word.
using WordModel = std::function<void(const Text& word, Ids& ids)>;
WordModel make_word_piece(const Settings& section);
WordModel make_byte_pairs(const Settings& section);
WordModel make_unigram(const Settings& section);

/// Bytes that are not UTF-8 become U+FFFD.
Text from_utf8(std::string_view bytes);
std::string to_utf8(std::u32string_view text);
bool is_white(char32_t c);

[[noreturn]] void refuse_part(std::string_view part, std::string_view kind);

}  // namespace fovea::tokenizer
