fovea_library(scorer)
target_link_libraries(fovea_scorer PUBLIC fovea_io PRIVATE PkgConfig::fovea_highway)
