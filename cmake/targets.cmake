# Parsing headers is most of the build's time. ARGN names those that TARGET uses beside the standard ones.
function(fovea_precompile target)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <cmath> <filesystem> <functional> <map> <memory> <optional> <set> <span> <string>
    <unordered_map> <unordered_set> <vector> ${ARGN})
endfunction()

# Optimises code that is not where a search or an analysis spends its time at LEVEL, such as -O1, in place of a
# release's -O3. That takes a quarter to a half off its compilation. At low levels GCC's flow warnings are false.
function(fovea_optimise_less level)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE
      $<$<CONFIG:Release>:${level}> $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  endforeach()
endfunction()

# Makes the library Fovea::NAME from the calling folder. Headers in include/ are installed, those in internal/
# are shared with Fovea's other targets only, and those in src/ are private. ARGN is for fovea_precompile.
function(fovea_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cc)
  add_library(fovea_${name} STATIC ${sources})
  add_library(Fovea::${name} ALIAS fovea_${name})
  set_target_properties(fovea_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(fovea_${name} PUBLIC cxx_std_20)
  target_include_directories(fovea_${name}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
           $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/internal>
    PRIVATE src)
  target_link_libraries(fovea_${name} PRIVATE fmt::fmt)
  fovea_embed(fovea_${name} models)
  if(ARGN)
    fovea_precompile(fovea_${name} ${ARGN})
  endif()
  if(PROJECT_IS_TOP_LEVEL)
    install(TARGETS fovea_${name} EXPORT Fovea)
    install(DIRECTORY include/ TYPE INCLUDE)
  endif()
endfunction()

# Builds each file of FOLDER into TARGET. For a file a-b.txt, "embedded/a_b_txt.h" declares
# std::string_view fovea::embedded::a_b_txt(), whose bytes are aligned to 64.
function(fovea_embed target folder)
  file(GLOB files CONFIGURE_DEPENDS LIST_DIRECTORIES false ${folder}/*)
  if(NOT files)
    return()
  endif()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cmake/embedded.cc.in)
  file(READ ${PROJECT_SOURCE_DIR}/cmake/embedded.cc.in template)
  set(definitions "")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    # The digest is in the source so that compiler caches see a changed file.
    file(MD5 ${file} digest)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.h.in embedded/${name}.h @ONLY)
    string(CONFIGURE "${template}" definition @ONLY)
    string(APPEND definitions "${definition}")
  endforeach()
  # One source for all the files, since each would parse <string_view> again.
  set(source ${CMAKE_CURRENT_BINARY_DIR}/embedded/${target}_${folder}.cc)
  file(CONFIGURE OUTPUT ${source} CONTENT "@definitions@" @ONLY)
  target_sources(${target} PRIVATE ${source})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
