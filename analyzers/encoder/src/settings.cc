#include "settings.h"

#include "fovea/bytes.h"

namespace fovea {

Settings read_settings(const std::filesystem::path& file) {
    if (!std::filesystem::exists(file)) return {};
    constexpr std::uint64_t most_bytes = 200'000'000;
    Settings settings = Settings::parse(read_file(file, most_bytes), nullptr, false);
    if (settings.is_discarded()) throw Error(file.string() + " is not valid JSON");
    return settings;
}

const Settings& setting(const Settings& settings, const char* key) {
    static const Settings absent;
    const auto found = settings.find(key);
    return found == settings.end() ? absent : *found;
}

}  // namespace fovea
