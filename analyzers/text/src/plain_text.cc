#include "fovea/plain_text.h"

#include <unicode/uchar.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <utility>

namespace fovea {

bool is_number(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, is_digit);
}

bool is_utf8(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<int32_t>(text.size()), &status);
    return status != U_INVALID_CHAR_FOUND;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view no_break_space = "\u00a0";
    while (!text.empty()) {
        if (is_space(text.front()))
            text.remove_prefix(1);
        else if (is_space(text.back()))
            text.remove_suffix(1);
        else if (text.starts_with(no_break_space))
            text.remove_prefix(no_break_space.size());
        else if (text.ends_with(no_break_space))
            text.remove_suffix(no_break_space.size());
        else
            break;
    }
    return text;
}

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& c : lower) c = is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
    return lower;
}

std::string name_key(std::string_view name) {
    std::string key = lower_case(name);
    std::erase_if(key, [](char c) { return !is_lower(c) && !is_digit(c); });
    return key;
}

std::vector<std::string_view> split_list(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (size_t begin = 0; begin < text.size();) {
        const size_t end = std::min(text.find_first_of(separators, begin), text.size());
        const std::string_view part = trimmed(text.substr(begin, end - begin));
        if (!part.empty()) parts.push_back(part);
        begin = end + 1;
    }
    return parts;
}

std::string as_id(std::string_view text) {
    std::string id;
    bool after_space = false;
    for (size_t end = 0; end < text.size();) {
        const size_t begin = end;
        UChar32 letter = 0;
        U8_NEXT(text, end, text.size(), letter);
        if (u_isUWhiteSpace(letter) || u_iscntrl(letter)) {
            after_space = !id.empty();
            continue;
        }
        if (std::exchange(after_space, false)) id += '_';
        id += text.substr(begin, end - begin);
    }
    return id;
}

}  // namespace fovea
