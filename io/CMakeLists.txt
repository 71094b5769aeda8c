fovea_library(io)
target_link_libraries(fovea_io PRIVATE PkgConfig::fovea_xxhash)
