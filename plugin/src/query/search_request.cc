#include "fovea/search_request.h"

#include <fmt/format.h>

#include <algorithm>

#include "fovea/error.h"
#include "fovea/limits.h"

namespace fovea {

Ranking ranking_named(std::string_view name) {
    const auto* found = std::ranges::find(ranking_names, name);
    if (found == ranking_names.end())
        throw RequestError("unknown ranking '" + std::string(name) + "': use fused, paper or text");
    return static_cast<Ranking>(found - ranking_names.begin());
}

Order order_named(std::string_view name) {
    const auto* found = std::ranges::find(order_names, name);
    if (found == order_names.end())
        throw RequestError("unknown order '" + std::string(name) + "': use relevance, newest or oldest");
    return static_cast<Order>(found - order_names.begin());
}

void EncodedQuery::add_example(const Analysis& analysis) {
    for (const auto& [name, rows] : analysis.vectors) {
        if (name == encoded_image_vectors && !rows.empty()) pictures.push_back({rows[0].vector});
        if (name == own_vectors && !rows.empty()) own.push_back({rows[0].vector});
    }
}

bool ImageQuery::uses_optional_descriptor() const {
    constexpr std::array always_stored{"", "lab", "gist", "phog", "gist+r", "phog+r"};
    return std::ranges::find(always_stored, descriptor) == always_stored.end();
}

void check_example_count(size_t count) {
    if (count > limits::query_examples) {
        throw RequestError(
            fmt::format("the query has {} examples, over the limit of {}", count, limits::query_examples));
    }
}

}  // namespace fovea
