#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace fovea {

constexpr bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}
constexpr bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}
constexpr bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}
constexpr bool is_letter(char c) {
    return is_upper(c) || is_lower(c);
}

bool is_number(std::string_view text);
bool is_utf8(std::string_view text);
/// Without the white space, no-break spaces included, at either end.
std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
/// Its letters and digits in lower case, so that "Article Type" and "article_type" agree.
std::string name_key(std::string_view name);
/// The trimmed parts between any of `separators`, without the empty ones.
std::vector<std::string_view> split_list(std::string_view text, std::string_view separators);
/// With an underscore for each run of white space, since ids go into TREC runs.
std::string as_id(std::string_view text);

}  // namespace fovea
