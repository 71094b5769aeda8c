#pragma once

#include <cstdint>
#include <span>

namespace fovea {

/// products[r] = the dot product of `query` and row r of `rows`, whose rows have the query's length.
void dot_products(std::span<const std::int8_t> query, const std::int8_t* rows,
                  std::span<std::int32_t> products);

}  // namespace fovea
