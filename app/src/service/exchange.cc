#include "service/exchange.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "fovea/image_file.h"
#include "fovea/url_text.h"

namespace fovea::app {

// The parser of cpp-httplib 0.11 cuts a value at a second "=", which queries and ids may hold.
void Parameters::add_encoded(std::string_view query) {
    constexpr size_t most_parameters = 1000;
    for (size_t count = 0; !query.empty(); ++count) {
        if (count == most_parameters) throw RequestError("the request has over 1000 parameters");
        const std::string_view pair = query.substr(0, query.find('&'));
        query.remove_prefix(std::min(pair.size() + 1, query.size()));
        const size_t equals = std::min(pair.find('='), pair.size());
        if (!pair.empty())
            add(url_decoded(pair.substr(0, equals)),
                url_decoded(pair.substr(std::min(equals + 1, pair.size()))));
    }
}

std::vector<std::string> Parameters::take_all(const std::string& name) {
    auto entry = values_.extract(name);
    if (!entry) return {};
    // A form sends the fields that were left blank.
    std::erase(entry.mapped(), "");
    return std::move(entry.mapped());
}

std::optional<std::string> Parameters::take(const std::string& name) {
    std::vector<std::string> all = take_all(name);
    if (all.size() > 1) throw RequestError(fmt::format("the parameter '{}' is given more than once", name));
    return all.empty() ? std::nullopt : std::optional(std::move(all[0]));
}

std::string Parameters::take_required(const std::string& name) {
    std::optional<std::string> value = take(name);
    if (!value) throw RequestError(fmt::format("the parameter '{}' is needed", name));
    return std::move(*value);
}

bool Parameters::take_flag(const std::string& name, bool usual) {
    const std::optional<std::string> value = take(name);
    if (!value) return usual;
    if (*value == "true" || *value == "True" || *value == "1") return true;
    if (*value == "false" || *value == "False" || *value == "0") return false;
    throw RequestError(fmt::format("'{}' is true or false, not '{:.40}'", name, *value));
}

std::optional<unsigned> Parameters::take_count(const std::string& name, unsigned least, unsigned most) {
    const std::optional<std::string> value = take(name);
    if (!value) return {};
    unsigned count = 0;
    const auto [end, failure] = std::from_chars(value->data(), value->data() + value->size(), count);
    if (failure != std::errc() || end != value->data() + value->size() || count < least || count > most)
        throw RequestError(
            fmt::format("'{}' is a whole number from {} to {}, not '{:.40}'", name, least, most, *value));
    return count;
}

std::vector<float> Parameters::take_numbers(const std::string& name) {
    constexpr size_t most_numbers = 2000;
    constexpr float largest = 1e7F;
    const std::string text = take(name).value_or("");
    std::vector<float> numbers;
    for (size_t at = 0; (at = text.find_first_not_of(", ", at)) != std::string::npos;) {
        const char* const end = text.data() + std::min(text.find_first_of(", ", at), text.size());
        const auto read = std::from_chars(&text[at], end, numbers.emplace_back());
        if (read.ec != std::errc() || read.ptr != end || !(std::abs(numbers.back()) < largest) ||
            numbers.size() > most_numbers)
            throw RequestError(fmt::format("'{}' is up to {} numbers parted by commas, not '{:.40}'", name,
                                           most_numbers, text));
        at = end - text.data();
    }
    return numbers;
}

std::vector<std::string> Parameters::take_images() {
    std::vector<std::string> images = take_all("image");
    if (!std::ranges::all_of(images,
                             [](const std::string& bytes) { return image_media_type(bytes).has_value(); }))
        throw RequestError(
            "'image' must be the bytes of an image file, such as a JPEG or a PNG, sent by POST");
    return images;
}

void Parameters::refuse_the_rest() const {
    if (!values_.empty())
        throw RequestError(fmt::format("unknown parameter '{:.40}'", values_.begin()->first));
}

}  // namespace fovea::app
