#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

namespace fovea {

using Settings = nlohmann::json;

/// A JSON file of a model, or null if there is none. Throws Error if it is not JSON.
Settings read_settings(const std::filesystem::path& file);

/// Null unless `settings` is an object that has the key.
const Settings& setting(const Settings& settings, const char* key);

/// `otherwise` stands in for a setting that is absent or null.
template <class Value>
Value setting(const Settings& settings, const char* key, const Value& otherwise) {
    const Settings& found = setting(settings, key);
    return found.is_null() ? otherwise : found.get<Value>();
}

inline std::string text_setting(const Settings& settings, const char* key) {
    return setting(settings, key, std::string());
}

}  // namespace fovea
