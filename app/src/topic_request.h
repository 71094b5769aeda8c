#pragma once

#include "example_file.h"
#include "fovea/read_topics.h"

namespace fovea::app {

/// `settings` with the topic's text and, unless the ranking ignores them, its examples.
inline SearchRequest topic_request(const Topic& topic, SearchRequest settings) {
    settings.text = topic.text;
    check_example_count(topic.examples.size());
    if (settings.image.ranking == Ranking::text) return settings;
    if (settings.image.ranking == Ranking::fused || (topic.text.empty() && topic.examples.empty()))
        settings.embedding = topic.embedding;
    for (const auto& [image, box] : topic.examples) add_example_file(settings, image, box);
    return settings;
}

}  // namespace fovea::app
