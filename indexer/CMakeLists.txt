fovea_library(indexer <fmt/format.h> <xapian.h> <pugixml.hpp>)
target_link_libraries(fovea_indexer
  PUBLIC fovea_plugin fovea_image
  PRIVATE PkgConfig::fovea_archive PkgConfig::fovea_curl PkgConfig::fovea_expat PkgConfig::fovea_icu PkgConfig::fovea_pugixml
          nlohmann_json::nlohmann_json TBB::tbb)
