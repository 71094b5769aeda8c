# Makes the library Fovea::NAME from src/, include/ and models/ of the calling folder.
function(fovea_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cc)
  add_library(fovea_${name} STATIC ${sources})
  add_library(Fovea::${name} ALIAS fovea_${name})
  set_target_properties(fovea_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(fovea_${name} PUBLIC cxx_std_20)
  target_include_directories(fovea_${name}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE src)
  target_link_libraries(fovea_${name} PRIVATE fmt::fmt)
  fovea_embed(fovea_${name} models)
  if(PROJECT_IS_TOP_LEVEL)
    install(TARGETS fovea_${name} EXPORT Fovea)
    install(DIRECTORY include/ TYPE INCLUDE)
  endif()
endfunction()

# Builds each file of FOLDER into TARGET. For a file a-b.txt, "embedded/a_b_txt.h" declares
# std::string_view fovea::embedded::a_b_txt(), whose bytes are aligned to 64.
function(fovea_embed target folder)
  file(GLOB files CONFIGURE_DEPENDS LIST_DIRECTORIES false ${folder}/*)
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    string(MAKE_C_IDENTIFIER ${name} name)
    # The digest is in the source so that compiler caches see a changed file.
    file(MD5 ${file} digest)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.h.in embedded/${name}.h @ONLY)
    configure_file(${PROJECT_SOURCE_DIR}/cmake/embedded.cc.in embedded/${name}.cc @ONLY)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.cc)
  endforeach()
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
