fovea_library(text <fmt/format.h>)
target_link_libraries(fovea_text
  PUBLIC fovea_scorer
  PRIVATE PkgConfig::fovea_icu fovea_system::stemmer nlohmann_json::nlohmann_json)
