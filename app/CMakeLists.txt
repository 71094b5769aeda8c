find_package(CLI11 REQUIRED)
fovea_find_modules(httplib cpp-httplib)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cc)
add_executable(fovea ${sources})
target_include_directories(fovea PRIVATE src)
target_compile_definitions(fovea PRIVATE FOVEA_VERSION="${PROJECT_VERSION}")
target_link_libraries(fovea PRIVATE
  fovea_indexer CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::fovea_httplib TBB::tbb)
fovea_embed(fovea web)
install(TARGETS fovea)
