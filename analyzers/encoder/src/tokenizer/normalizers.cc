#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>

#include "fovea/error.h"
#include "tokenizer/parts.h"

namespace fovea::tokenizer {
namespace {

icu::UnicodeString to_icu(std::u32string_view text) {
    return icu::UnicodeString::fromUTF32(reinterpret_cast<const UChar32*>(text.data()),
                                         static_cast<int>(text.size()));
}

Text from_icu(const icu::UnicodeString& text) {
    Text points;
    for (int i = 0; i < text.length(); i = text.moveIndex32(i, 1)) points.push_back(text.char32At(i));
    return points;
}

// `form` is NFC, NFD, NFKC or NFKD.
Text in_normal_form(const Text& text, std::string_view form) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* normalizer =
        icu::Normalizer2::getInstance(nullptr, form[2] == 'K' ? "nfkc" : "nfc",
                                      form.back() == 'C' ? UNORM2_COMPOSE : UNORM2_DECOMPOSE, status);
    if (normalizer == nullptr) throw Error("ICU lacks its normalisation data");
    return from_icu(normalizer->normalize(to_icu(text), status));
}

// A character at a time, so that a final sigma is like any other. Only the dotted I becomes two.
Text lowered(const Text& text) {
    Text lower;
    for (const char32_t c : text) {
        lower.push_back(u_tolower(static_cast<UChar32>(c)));
        if (c == U'\u0130') lower.push_back(U'\u0307');
    }
    return lower;
}

Text without_categories(Text text, std::uint32_t categories) {
    std::erase_if(text, [&](char32_t c) { return (U_GET_GC_MASK(c) & categories) != 0; });
    return text;
}

bool is_ideograph(char32_t c) {
    return (c >= 0x3400 && c <= 0x4DBF) || (c >= 0x4E00 && c <= 0x9FFF) || (c >= 0xF900 && c <= 0xFAFF) ||
           (c >= 0x20000 && c <= 0x2CEAF) || (c >= 0x2F800 && c <= 0x2FA1F);
}

Normalizer bert_normalizer(const Settings& section) {
    const bool lowers = setting(section, "lowercase", true);
    return [lowers, cleans = setting(section, "clean_text", true),
            parts_ideographs = setting(section, "handle_chinese_chars", true),
            strips_accents = setting(section, "strip_accents", lowers)](const Text& text) {
        Text clean;
        for (const char32_t c : text) {
            const bool is_control = (U_GET_GC_MASK(c) & (U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK)) != 0 &&
                                    c != '\t' && c != '\n' && c != '\r';
            if (cleans && (is_control || c == 0xFFFD)) continue;
            if (parts_ideographs && is_ideograph(c))
                clean += {U' ', c, U' '};
            else
                clean += cleans && is_white(c) ? U' ' : c;
        }
        if (strips_accents) clean = without_categories(in_normal_form(clean, "NFD"), U_GC_MN_MASK);
        return lowers ? lowered(clean) : clean;
    };
}

// Of regular expressions, it knows those that CLIP's and SentencePiece's tokenizers use.
Normalizer replacing_normalizer(const Settings& section) {
    const std::string expression = text_setting(section.at("pattern"), "Regex");
    const bool takes_white = expression == R"(\s+)";
    if (!expression.empty() && !takes_white && expression != " {2,}") refuse_part("pattern", expression);
    return [takes_white, literal = from_utf8(text_setting(section.at("pattern"), "String")),
            content = from_utf8(text_setting(section, "content"))](const Text& text) {
        const auto length_at = [&](size_t at) -> size_t {
            if (!literal.empty()) return text.compare(at, literal.size(), literal) == 0 ? literal.size() : 0;
            size_t end = at;
            while (end < text.size() && (takes_white ? is_white(text[end]) : text[end] == ' ')) ++end;
            return takes_white || end - at > 1 ? end - at : 0;
        };
        Text replaced;
        for (size_t at = 0; at < text.size();) {
            const size_t length = length_at(at);
            replaced += length > 0 ? content : Text(1, text[at]);
            at += std::max<size_t>(length, 1);
        }
        return replaced;
    };
}

Normalizer stripping_normalizer(const Settings& section) {
    return [left = setting(section, "strip_left", true),
            right = setting(section, "strip_right", true)](Text text) {
        while (right && !text.empty() && is_white(text.back())) text.pop_back();
        if (left) text.erase(text.begin(), std::ranges::find_if_not(text, is_white));
        return text;
    };
}

}  // namespace

Text from_utf8(std::string_view bytes) {
    return from_icu(icu::UnicodeString::fromUTF8({bytes.data(), static_cast<int>(bytes.size())}));
}

std::string to_utf8(std::u32string_view text) {
    std::string bytes;
    to_icu(text).toUTF8String(bytes);
    return bytes;
}

bool is_white(char32_t c) {
    return u_isUWhiteSpace(static_cast<UChar32>(c)) != 0;
}

Normalizer make_normalizer(const Settings& section) {
    const std::string kind = text_setting(section, "type");
    if (section.is_null() || kind == "Sequence") {
        std::vector<Normalizer> steps;
        for (const Settings& step : setting(section, "normalizers")) steps.push_back(make_normalizer(step));
        return [steps](Text text) {
            for (const Normalizer& step : steps) text = step(text);
            return text;
        };
    }
    if (kind == "NFC" || kind == "NFD" || kind == "NFKC" || kind == "NFKD")
        return [kind](const Text& text) { return in_normal_form(text, kind); };
    if (kind == "StripAccents") return [](const Text& text) { return without_categories(text, U_GC_M_MASK); };
    if (kind == "Lowercase") return lowered;
    if (kind == "BertNormalizer") return bert_normalizer(section);
    if (kind == "Replace") return replacing_normalizer(section);
    if (kind == "Strip") return stripping_normalizer(section);
    if (kind == "Precompiled")
        return make_precompiled_normalizer(text_setting(section, "precompiled_charsmap"));
    refuse_part("normalizer", kind);
}

}  // namespace fovea::tokenizer
