fovea_library(encoder <fmt/format.h> <nlohmann/json.hpp>)
target_link_libraries(fovea_encoder
  PUBLIC fovea_scorer
  PRIVATE PkgConfig::fovea_icu nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
