#pragma once

#include <nlohmann/json.hpp>

#include "support/process.h"

namespace fovea::test {

/// The synthetic collection and an index of it, made once. Tests must not change them.
struct ExampleIndex {
    static const ExampleIndex& get() {
        static const ExampleIndex made;
        return made;
    }

    ExampleIndex() {
        BOOST_REQUIRE(run({"fovea", "example", collection}).status == 0);
        BOOST_REQUIRE(run({"fovea", "index", index, figures}).status == 0);
    }

    ScratchFolder folder;
    std::filesystem::path collection = folder / "example", figures = collection / "figures.jsonl",
                          index = folder / "index";
};

inline bool has(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

/// The output of a command that must succeed.
inline std::string output_of(const std::vector<std::string>& words) {
    const Outcome outcome = run(words);
    BOOST_REQUIRE_MESSAGE(outcome.status == 0,
                          words.at(0) << ' ' << words.at(1) << ": " << outcome.out << outcome.err);
    return outcome.out;
}

inline unsigned figure_count(const std::filesystem::path& index) {
    return nlohmann::json::parse(output_of({"fovea", "info", index, "--json"}))["figures"];
}

}  // namespace fovea::test
