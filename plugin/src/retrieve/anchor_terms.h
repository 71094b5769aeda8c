#pragma once

#include "fovea/patches.h"
#include "fovea/schema.h"

namespace fovea {

/// The word as four printable digits in base 94, which sort as the words do.
inline std::string anchor_term(const Schema& schema, std::uint32_t word) {
    constexpr std::uint32_t base = 94;
    static_assert(1U << word_bits <= base * base * base * base);
    std::string term = schema.anchor;
    for (std::uint32_t unit = base * base * base; unit > 0; unit /= base)
        term += static_cast<char>('!' + word / unit % base);
    return term;
}

}  // namespace fovea
