#include "fovea/url_text.h"

#include <curl/curl.h>

#include <algorithm>
#include <memory>

#include "fovea/error.h"

namespace fovea {
namespace {

auto owned(char* text) {
    if (text == nullptr) throw Error("the text is too long for an address");
    return std::unique_ptr<char, decltype(&curl_free)>(text, curl_free);
}

}  // namespace

std::string url_encoded(std::string_view text) {
    // Given a length of 0, libcurl looks for the text's end itself.
    const std::string ended(text);
    return owned(curl_easy_escape(nullptr, ended.c_str(), static_cast<int>(ended.size()))).get();
}

std::string url_decoded(std::string_view text) {
    std::string spaced(text);
    std::ranges::replace(spaced, '+', ' ');
    int size = 0;
    const auto decoded =
        owned(curl_easy_unescape(nullptr, spaced.c_str(), static_cast<int>(spaced.size()), &size));
    return {decoded.get(), static_cast<size_t>(size)};
}

}  // namespace fovea
