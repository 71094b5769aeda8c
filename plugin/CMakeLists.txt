fovea_library(plugin <fmt/format.h> <xapian.h>)
target_link_libraries(fovea_plugin PUBLIC fovea_text fovea_encoder PkgConfig::fovea_xapian PRIVATE PkgConfig::fovea_zlib nlohmann_json::nlohmann_json)
