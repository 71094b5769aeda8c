#include "terminal.h"

#include <fmt/format.h>

namespace fovea::app {

std::string printable(std::string_view text) {
    std::string safe;
    for (size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        const bool is_c1_control =
            byte == 0xC2 && i + 1 < text.size() && static_cast<unsigned char>(text[i + 1]) < 0xA0;
        if (is_c1_control) ++i;
        safe += byte < ' ' || byte == 0x7F || is_c1_control ? ' ' : text[i];
    }
    return safe;
}

void print_error(std::string_view message) {
    fmt::print(stderr, "fovea: {}\n", printable(message));
}

void Refusals::add(std::string_view origin, std::string_view cause) {
    print_error(fmt::format("{}: {}", origin, cause));
    ++count_;
}

Status Refusals::sum_up() const {
    if (count_ == 0) return succeeded;
    fmt::print(stderr, "{} refused\n", count_);
    return some_items_failed;
}

}  // namespace fovea::app
