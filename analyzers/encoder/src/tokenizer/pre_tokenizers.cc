#include <unicode/uchar.h>

#include <algorithm>

#include "tokenizer/parts.h"

namespace fovea::tokenizer {
namespace {

using Words = std::vector<Text>;

enum class Class : std::uint8_t { white, letter, number, other };

Class class_of(char32_t c) {
    const std::uint32_t category = U_GET_GC_MASK(c);
    return is_white(c)                     ? Class::white
           : (category & U_GC_L_MASK) != 0 ? Class::letter
           : (category & U_GC_N_MASK) != 0 ? Class::number
                                           : Class::other;
}

Words split_at_white(const Text& text, bool isolates_punctuation) {
    Words words;
    bool is_in_word = false;
    for (const char32_t c : text) {
        const bool stands_alone = isolates_punctuation && (c < 128 ? std::ispunct(static_cast<int>(c)) != 0
                                                                   : (U_GET_GC_MASK(c) & U_GC_P_MASK) != 0);
        if (!is_white(c)) {
            if (!is_in_word || stands_alone) words.emplace_back();
            words.back() += c;
        }
        is_in_word = !is_white(c) && !stands_alone;
    }
    return words;
}

size_t contraction_length(std::u32string_view rest) {
    for (const std::u32string_view ending : {U"'s", U"'t", U"'re", U"'ve", U"'m", U"'ll", U"'d"}) {
        if (rest.starts_with(ending)) return ending.size();
    }
    return 0;
}

size_t run_length(std::u32string_view rest) {
    return std::ranges::find_if(rest, [&](char32_t c) { return class_of(c) != class_of(rest[0]); }) -
           rest.begin();
}

// 's|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+
Words split_as_gpt_2(std::u32string_view rest) {
    Words words;
    while (!rest.empty()) {
        size_t length = contraction_length(rest);
        if (length == 0) {
            const size_t space = rest.size() > 1 && rest[0] == ' ' && !is_white(rest[1]) ? 1 : 0;
            length = space + run_length(rest.substr(space));
            if (is_white(rest[space]) && length > 1 && length < rest.size()) --length;
        }
        words.emplace_back(rest.substr(0, length));
        rest.remove_prefix(length);
    }
    return words;
}

constexpr std::string_view clip_pattern = R"('s|'t|'re|'ve|'m|'ll|'d|[\p{L}]+|[\p{N}]|[^\s\p{L}\p{N}]+)";

Words split_as_clip(std::u32string_view rest) {
    Words words;
    while (!rest.empty()) {
        size_t length = contraction_length(rest);
        if (length == 0) length = class_of(rest[0]) == Class::number ? 1 : run_length(rest);
        if (!is_white(rest[0])) words.emplace_back(rest.substr(0, length));
        rest.remove_prefix(length);
    }
    return words;
}

// Visible bytes of Latin-1 stand for themselves, and the others take the characters from 256 up in turn.
char32_t character_for_byte(std::uint8_t byte) {
    if (byte <= 32) return 256 + byte;
    if (byte >= 127 && byte <= 160) return 289 + (byte - 127);
    return byte == 173 ? 323 : byte;
}

PreTokenizer byte_level(const Settings& section) {
    return [adds_space = setting(section, "add_prefix_space", true),
            splits = setting(section, "use_regex", true)](Text text) {
        if (adds_space && !text.starts_with(' ')) text.insert(0, 1, ' ');
        Words words = splits ? split_as_gpt_2(text) : Words{text};
        for (Text& word : words) {
            const std::string bytes = to_utf8(word);
            word.resize(bytes.size());
            std::ranges::transform(bytes, word.begin(), character_for_byte);
        }
        return words;
    };
}

PreTokenizer metaspace(const Settings& section) {
    return [mark = from_utf8(text_setting(section, "replacement")).at(0),
            splits = setting(section, "split", true),
            prepends = setting(section, "add_prefix_space", true) &&
                       text_setting(section, "prepend_scheme") != "never"](Text text) {
        std::ranges::replace(text, U' ', mark);
        if (prepends && !text.starts_with(mark)) text.insert(0, 1, mark);
        Words words;
        for (const char32_t c : text) {
            if (words.empty() || (splits && c == mark)) words.emplace_back();
            words.back() += c;
        }
        return words;
    };
}

PreTokenizer in_sequence(const Settings& sections) {
    std::vector<PreTokenizer> steps;
    for (const Settings& step : sections) steps.push_back(make_pre_tokenizer(step));
    return [steps](const Text& text) {
        Words words{text};
        for (const PreTokenizer& step : steps) {
            Words finer;
            for (const Text& word : words) std::ranges::move(step(word), std::back_inserter(finer));
            words = std::move(finer);
        }
        return words;
    };
}

}  // namespace

PreTokenizer make_pre_tokenizer(const Settings& section) {
    const std::string kind = text_setting(section, "type");
    if (section.is_null() || kind == "Sequence") return in_sequence(setting(section, "pretokenizers"));
    if (kind == "BertPreTokenizer" || kind == "WhitespaceSplit")
        return [is_bert = kind == "BertPreTokenizer"](const Text& text) {
            return split_at_white(text, is_bert);
        };
    if (kind == "ByteLevel") return byte_level(section);
    if (kind == "Metaspace") return metaspace(section);
    if (kind != "Split") refuse_part("pre-tokenizer", kind);
    if (!text_setting(section.at("pattern"), "Regex").ends_with(clip_pattern) ||
        !setting(section, "invert", false) || text_setting(section, "behavior") != "Removed")
        refuse_part("pattern", section.at("pattern").dump());
    return split_as_clip;
}

}  // namespace fovea::tokenizer
