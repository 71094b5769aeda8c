find_package(CLI11 REQUIRED)
fovea_find_modules(httplib cpp-httplib)

set(json_sources src/analysis_json.cc src/hit_json.cc)
add_library(fovea_json STATIC ${json_sources})
target_include_directories(fovea_json PUBLIC src)
target_link_libraries(fovea_json PUBLIC fovea_plugin nlohmann_json::nlohmann_json)

# What both programs need to run `search`. front/main.cc says why there are two.
set(search_sources src/command.cc src/commands/search.cc src/program.cc src/result_text.cc src/terminal.cc)
add_library(fovea_search_command OBJECT ${search_sources})
target_compile_definitions(fovea_search_command PUBLIC FOVEA_VERSION="${PROJECT_VERSION}")
target_link_libraries(fovea_search_command
  PUBLIC fovea_json fmt::fmt PRIVATE CLI11::CLI11)

# Draws the collection of `fovea example`, with the image analyzer's own pointer shapes.
add_library(fovea_example STATIC example/example_collection.cc example/phantoms.cc)
target_include_directories(fovea_example PUBLIC example PRIVATE ${PROJECT_SOURCE_DIR}/analyzers/image/src)
target_link_libraries(fovea_example PRIVATE fovea_image fmt::fmt)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} src/*.cc)
list(REMOVE_ITEM sources ${json_sources} ${search_sources})
add_executable(fovea-full ${sources})
target_link_libraries(fovea-full PRIVATE fovea_search_command fovea_example fovea_indexer PkgConfig::fovea_httplib)
if(FOVEA_TRAINING)
  target_link_libraries(fovea-full PRIVATE fovea_training)
  set_source_files_properties(src/commands/train.cc PROPERTIES COMPILE_DEFINITIONS FOVEA_TRAINING)
endif()
fovea_embed(fovea-full web)
fovea_precompile(fovea-full <fmt/format.h> <nlohmann/json.hpp>)

# Highway's shared library calibrates a timer as it loads, which takes as long as all the rest of a search. So this
# program has its own build of the kernels, which needs no dispatch.
add_executable(fovea front/main.cc ${PROJECT_SOURCE_DIR}/scorer/src/kernels.cc)
target_compile_definitions(fovea PRIVATE HWY_COMPILE_ONLY_STATIC)
target_link_libraries(fovea PRIVATE fovea_search_command PkgConfig::fovea_highway)
target_link_options(fovea PRIVATE LINKER:--as-needed)
add_dependencies(fovea fovea-full)
install(TARGETS fovea fovea-full)

fovea_optimise_less(-O1 fovea_json fovea-full)
fovea_optimise_less(-Og fovea_example fovea_search_command)

if(FOVEA_PYTHON)
  add_subdirectory(python)
endif()
