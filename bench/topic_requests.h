#pragma once

#include "fovea/add_example.h"
#include "fovea/bytes.h"
#include "fovea/read_topics.h"

namespace fovea::bench {

/// What `fovea run` would search for, by topic id.
inline std::vector<std::pair<std::string, SearchRequest>> topic_requests(
    const std::filesystem::path& topics) {
    std::vector<std::pair<std::string, SearchRequest>> requests;
    for (const Topic& topic : read_topics(topics)) {
        SearchRequest request{.text = topic.text, .details = false};
        for (const auto& [image, box] : topic.examples) add_example(request, read_file(image), {box});
        requests.emplace_back(topic.id, std::move(request));
    }
    return requests;
}

}  // namespace fovea::bench
