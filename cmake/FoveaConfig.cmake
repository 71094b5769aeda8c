# find_package(Fovea) gives Fovea::plugin, which searches, and Fovea::indexer, which also reads images and articles.
# With COMPONENTS plugin, only the plugin's dependencies need to be installed.
if(Fovea_FIND_COMPONENTS STREQUAL "plugin")
  set(FOVEA_PLUGIN_ONLY ON)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/FoveaTargets.cmake)
