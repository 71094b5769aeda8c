fovea_library(scorer)
target_link_libraries(fovea_scorer PRIVATE PkgConfig::fovea_highway PkgConfig::fovea_xxhash)
