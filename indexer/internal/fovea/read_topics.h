#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "fovea/geometry.h"

namespace fovea {

struct TopicExample {
    std::filesystem::path image;
    std::optional<Box> box;
};

struct Topic {
    std::string id, text;
    std::vector<TopicExample> examples;
    std::vector<float> embedding;
};

/// Throws Error naming the file, the line and the cause: a run that lacks a topic would mislead.
std::vector<Topic> read_topics(const std::filesystem::path& file);

}  // namespace fovea
